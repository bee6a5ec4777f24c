"""An edit replaces some items of a board, and names what each was before. Undoing it swaps the two.

The page composes edits, so that they show at once. Here they are checked and kept. Two people can work on one board,
since an edit is stale only if one of its own items has changed.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from annotation.campaigns.models import Member
from annotation.errors import InputError
from annotation.history.actions import record, subject_name
from annotation.history.models import Revision
from annotation.history.saving import Write
from annotation.pyramids.items import UNREADABLE, is_id
from annotation.pyramids.models import Board, Item, Items, MarkingPlan

MOST_ITEMS = 20_000
STEPS = ("edit", "undo", "redo")


class StaleEditError(Exception):
    """The edit builds on something that has changed since."""


@dataclass(frozen=True)
class Edit:
    version: str  # the one that it gives the board
    step: str
    id: str  # of the edit itself, or of the one that is undone or redone
    says: str  # what it does, in words
    before: dict[str, Item | None]
    after: dict[str, Item | None]
    is_assisted: bool  # made with suggestions in view

    @classmethod
    def read(cls, write: Write) -> "Edit":
        data: dict[str, Any] = {name: write.data.get(name) for name in ("step", "id", "says", "before", "after")}
        edit = cls(version=write.id, is_assisted=write.data.get("isAssisted") is True, **data)
        is_whole = edit.step in STEPS and is_id(edit.id) and isinstance(edit.says, str)
        if not (is_whole and is_side(edit.before) and is_side(edit.after) and edit.before.keys() == edit.after.keys()):
            raise InputError(UNREADABLE)
        return edit

    @property
    def written(self) -> Items:
        return {item_id: item for item_id, item in self.after.items() if item is not None}

    def applied_to(self, items: Items) -> Items:
        if any(items.get(item_id) != item for item_id, item in self.before.items()):
            raise StaleEditError
        changed = {item_id: item for item_id, item in (items | self.after).items() if item is not None}
        if len(changed) > max(MOST_ITEMS, len(items)):
            raise InputError(f"There is room for {MOST_ITEMS:,} SCUs, passages and comments, and no more.")
        return changed


def is_side(side: Any) -> bool:
    return isinstance(side, dict) and all(is_id(key) and isinstance(item, dict | None) for key, item in side.items())


def keep(board: Board, edit: Edit, by: Member) -> None:
    # Going by the page and not by the switch, which may have been turned since the page was loaded.
    if not board.assisted_by and (edit.is_assisted or board.accepted_count or board.rejected_count):
        board.assisted_by = MarkingPlan.of(by.campaign).matcher
    board.version = edit.version
    board.save()
    record(board, by, edit.step, id=edit.id, says=edit.says, before=edit.before, after=edit.after)


def histories(boards: Iterable[Board], member: Member) -> dict[int, dict[str, list[Item]]]:
    """By board, the edits that the member can undo and redo, the next one last."""
    pk_of = {subject_name(board): board.pk for board in boards}
    stacks: dict[int, tuple[Items, Items]] = {pk: ({}, {}) for pk in pk_of.values()}
    revisions = Revision.objects.filter(subject__in=pk_of, author=member, action__in=STEPS).order_by("pk")
    for subject, step, edit in revisions.values_list("subject", "action", "data"):
        done, undone = stacks[pk_of[subject]]
        source, target = (done, undone) if step == "undo" else (undone, done)
        if step == "edit":
            undone.clear()
            done[edit["id"]] = edit
        elif edit["id"] in source:
            target[edit["id"]] = source.pop(edit["id"])
    return {pk: {"done": [*done.values()], "undone": [*undone.values()]} for pk, (done, undone) in stacks.items()}
