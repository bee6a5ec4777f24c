"""A pyramid's life: begun on its references, edited, reviewed, frozen."""

import secrets
from collections.abc import Collection

from django.db import transaction
from django.utils import timezone

from annotation.campaigns.models import Member, Role
from annotation.errors import InputError
from annotation.formats.names import is_letter
from annotation.history.actions import record
from annotation.pyramids.content import Scu, heirs, open_comment_count, scus_of
from annotation.pyramids.edits import Edit, StaleEditError, keep
from annotation.pyramids.headway import topics_with_all_references
from annotation.pyramids.items import LONGEST_TEXT, UNREADABLE, check_pyramid_item
from annotation.pyramids.models import Items, MarkingPlan, Pyramid, PyramidReference
from annotation.pyramids.suggesting.background import prepare_peers
from annotation.summaries.actions import note_marked
from annotation.summaries.models import Summary
from annotation.text.phrases import counted, listed
from annotation.topics.models import Task, Topic

Stage = Pyramid.Stage


def locked_pyramid(topic: Topic) -> Pyramid:
    pyramid = Pyramid.objects.select_for_update().filter(topic=topic).first()
    if pyramid is None:
        raise InputError(f"The pyramid of {topic.identifier} has not been begun.")
    return pyramid


def begin_pyramid(topic: Topic, by: Member) -> None:
    """Begins it on all the references, unless it has begun or an organizer has chosen some."""
    if Pyramid.objects.filter(topic=topic).exists():
        return
    if not topics_with_all_references({topic.pk}):
        raise InputError("The pyramid can begin once all of this topic's references have been submitted.")
    choose_references(topic, list(topic.summaries.current().filter(is_reference=True)), by)


@transaction.atomic
def choose_references(topic: Topic, summaries: Collection[Summary], by: Member) -> None:
    authors = [summary.summarizer_id for summary in summaries]
    if not authors or len(set(authors)) < len(authors):
        raise InputError("Choose at least one reference, and no more than one text by each writer.")
    pyramid, _ = Pyramid.objects.select_for_update().get_or_create(topic=topic)
    copies = list(pyramid.references.all())
    chosen = {summary.pk for summary in summaries}
    if chosen == {copy.summary_id for copy in copies if copy.is_used}:
        return
    if pyramid.is_frozen:
        raise InputError("The pyramid is frozen. Unfreeze it to change its references.")
    copied = {copy.summary_id for copy in copies}
    # In the order of their tokens, so that a reference's place says nothing of its writer.
    added = sorted((summary for summary in summaries if summary.pk not in copied), key=lambda summary: summary.token)
    note_marked(added)
    pyramid.references.update(is_used=False)
    pyramid.references.filter(summary__in=chosen).update(is_used=True)
    PyramidReference.objects.bulk_create(
        PyramidReference(pyramid=pyramid, summary=summary, place=place, text=summary.cut_text)
        for place, summary in enumerate(added, len(copies))
    )
    pyramid.scu_count = len(scus_of(pyramid))
    announce(pyramid, by, "choose references", summaries=sorted(chosen))


def signature_of(member: Member) -> str:
    """Under a comment. Participants may read it, and they never learn who is behind an assessor's letter."""
    if member.role != Role.ASSESSOR:
        return member.name
    return f"Assessor {member.code if is_letter(member.code) else member.pk}"


@transaction.atomic
def edit_pyramid(pyramid: Pyramid, edit: Edit, by: Member) -> str:
    """Applies the edit to a locked pyramid. If it comes too late, returns what to tell its author."""
    texts = {reference.place: reference.text for reference in pyramid.references.all()}
    for item_id, item in edit.written.items():
        check_pyramid_item(item, texts)
        earlier = edit.before[item_id] or {**item, "author": signature_of(by)}
        if item["kind"] != earlier.get("kind") or (item["kind"] == "comment" and item["author"] != earlier["author"]):
            raise InputError(UNREADABLE)
    if pyramid.is_frozen:
        return turn_down(pyramid, edit, by, "the pyramid had been frozen")
    try:
        items = edit.applied_to(pyramid.items)
        require_known_scus(items)
    except StaleEditError:
        return turn_down(pyramid, edit, by, "someone had changed the same thing")
    pyramid.set_items(items)
    pyramid.scu_count = len(scus_of(pyramid))
    keep(pyramid, edit, by)
    return ""


def require_known_scus(items: Items) -> None:
    known = heirs(items)
    named = (item_id if item["kind"] == "scu" else item.get("scu") for item_id, item in items.items())
    if any(scu is not None and scu not in known for scu in named):
        raise StaleEditError


def turn_down(pyramid: Pyramid, edit: Edit, by: Member, reason: str) -> str:
    """What was attempted becomes an open comment, so that the two people see both versions and settle it."""
    if edit.step != "edit":
        return f"This cannot be {edit.step}ne, since {reason}: {edit.says}."
    text = f"Not applied, since {reason}: {edit.says}"[:LONGEST_TEXT]
    at = int(timezone.now().timestamp() * 1000)
    comment = {"kind": "comment", "scu": None, "text": text, "author": signature_of(by), "at": at, "settled": False}
    pyramid.set_items(pyramid.items | {secrets.token_hex(8): comment})
    announce(pyramid, by, "conflict", says=edit.says)
    return f"{text}. It is kept as a comment on the pyramid."


def next_stages(pyramid: Pyramid, member: Member) -> dict[str, str]:
    """The stages to which this member may move the pyramid, each with the name of its button."""
    assignments = pyramid.topic.assignments.filter(member__removed_at=None, task__in=[Task.PYRAMID, Task.REVIEW])
    tasks = {each.task for each in assignments if each.member_id == member.pk}
    has_reviewer = any(each.task == Task.REVIEW and each.member_id != member.pk for each in assignments)
    if pyramid.is_frozen:
        may_unfreeze = member.is_organizer or (tasks and not pyramid.annotations.exists())
        return {Stage.BUILDING: "Unfreeze"} if may_unfreeze and pyramid.has_spans else {}
    if member.is_organizer or (Task.PYRAMID in tasks and not has_reviewer):
        return {Stage.FROZEN: "Freeze"}
    if pyramid.stage == Stage.BUILDING:
        return {Stage.REVIEW: "Send for review"} if Task.PYRAMID in tasks else {}
    return {Stage.BUILDING: "Send back", Stage.FROZEN: "Approve and freeze"} if Task.REVIEW in tasks else {}


@transaction.atomic
def move_to_stage(topic: Topic, stage: str, by: Member) -> None:
    pyramid = locked_pyramid(topic)
    if stage == pyramid.stage:
        return
    if stage not in next_stages(pyramid, by):
        raise InputError(f"That step is not open to you while the pyramid is {pyramid.get_stage_display().lower()}.")
    scus = scus_of(pyramid)
    if stage != Stage.BUILDING and not scus:
        raise InputError("The pyramid has no SCUs yet.")
    if stage == Stage.FROZEN:
        if not by.is_organizer and (count := open_comment_count(pyramid)):
            raise InputError(f"Settle the {counted(count, 'open comment')} first.")
        require_contributors(pyramid, scus)
        unnumbered = [scu.id for scu in scus if scu.id not in pyramid.numbers]
        pyramid.numbers |= {scu_id: number for number, scu_id in enumerate(unnumbered, pyramid.last_number + 1)}
    pyramid.stage = stage
    announce(pyramid, by, "stage", stage=stage)
    if pyramid.is_frozen and MarkingPlan.of(by.campaign).suggests:
        prepare_peers.enqueue(pyramid.pk)


def require_contributors(pyramid: Pyramid, scus: Collection[Scu]) -> None:
    """A reference without any would give its writer 0, and lower the average that every peer is held to."""
    places = {contributor["reference"] for scu in scus for contributor in scu.contributors}
    if bare := [str(number) for number, each in enumerate(pyramid.used_references, 1) if each.place not in places]:
        raise InputError(
            f"No SCU has a passage from reference{'s' * (len(bare) > 1)} {listed(bare)}. "
            "Add the passages before freezing, or have an organizer choose other references."
        )


def announce(pyramid: Pyramid, by: Member, action: str, **details: object) -> None:
    """Saves a change that is no edit under a new version, which open pages notice."""
    pyramid.version = secrets.token_hex(16)
    pyramid.save()
    record(pyramid, by, action, **details)
