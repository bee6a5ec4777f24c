"""Marking a pyramid's SCUs in the peers, and settling two people's marks."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from django.db import transaction
from django.db.models import QuerySet

from annotation.campaigns.models import Campaign, Member
from annotation.errors import InputError
from annotation.formats.records import MarkRecord
from annotation.history.actions import record
from annotation.pyramids.content import FrozenPyramid, finished_items
from annotation.pyramids.edits import Edit, keep
from annotation.pyramids.items import check_peer_item
from annotation.pyramids.models import MarkingPlan, PeerAnnotation, Pyramid
from annotation.pyramids.queries import finished_annotations, peers_to_mark
from annotation.summaries.actions import note_marked
from annotation.summaries.models import Summarizer, Summary
from annotation.topics.models import Topic


def peers_for(member: Member, topic: Topic) -> QuerySet[Summary]:
    return peers_to_mark([topic.pk]).exclude(summarizer__member=member).select_related("topic__campaign")


@transaction.atomic
def edit_marks(pyramid: Pyramid, peer: Summary, edit: Edit, by: Member, *, has_spans: bool) -> str:
    """Applies the edit to the member's annotation of the peer, and returns the version that it had before.

    Marks that were made before the pyramid was unfrozen may arrive after. They are kept, and follow its changes.
    """
    if not pyramid.numbers:
        raise InputError("Peers can be marked once the pyramid is frozen.")
    note_marked([peer])
    annotation, _ = PeerAnnotation.objects.select_for_update().get_or_create(
        summary=peer,
        annotator=by,
        is_adjudication=False,
        defaults={"pyramid": pyramid, "text": peer.blind_text, "has_spans": has_spans and pyramid.has_spans},
    )
    for item_id, item in edit.written.items():
        check_peer_item(item_id, item, annotation, pyramid)
    earlier_version = annotation.version
    annotation.set_items(edit.applied_to(annotation.items))
    keep(annotation, edit, by)
    return earlier_version


@transaction.atomic
def set_marking_plan(campaign: Campaign, by: Member, *, is_checklist: bool, skipped: Collection[Summarizer]) -> None:
    plan, _ = MarkingPlan.objects.update_or_create(campaign=campaign, defaults={"is_checklist": is_checklist})
    plan.skipped_runs.set(skipped)
    record(campaign, by, "plan marking", is_checklist=is_checklist, skipped=sorted(run.code for run in skipped))


Sides = Sequence[tuple[MarkRecord, ...]]


@dataclass(frozen=True)
class Comparison:
    """The finished annotations of one peer, SCU by SCU."""

    annotations: list[PeerAnnotation]
    has_spans: bool  # only spans in one and the same text can be mixed
    marks: dict[int | None, Sides]  # by SCU number, with None for the non-matching units

    @classmethod
    def of(cls, pyramid: FrozenPyramid, peer: Summary) -> "Comparison":
        finished = finished_annotations().filter(summary=peer, is_adjudication=False)
        annotations = list(finished.select_related("annotator").order_by("pk"))
        if len(annotations) < 2:
            raise InputError("A peer can be adjudicated once two people have finished marking it.")
        has_spans = all(each.has_spans and each.text == annotations[0].text for each in annotations)
        sides = [pyramid.marks_of(each) for each in annotations]
        uids: list[int | None] = [scu.uid for scu in sorted(pyramid.record.scus, key=lambda scu: -scu.weight)]
        marks = {
            uid: [tuple(mark for mark in side if mark.scu == uid) for side in sides]
            for uid in uids + [None] * has_spans
        }
        return cls(annotations, has_spans, {uid: found for uid, found in marks.items() if any(found)})

    def is_disputed(self, uid: int | None) -> bool:
        """Marks that differ only in their edges give the same scores."""
        return len({len(side) if self.has_spans else bool(side) for side in self.marks[uid]}) > 1

    @property
    def digest(self) -> str:
        return "".join(each.digest[:12] for each in self.annotations)


@transaction.atomic
def adjudicate(
    pyramid: FrozenPyramid, peer: Summary, comparison: Comparison, choices: Mapping[int | None, int], by: Member
) -> None:
    """Keeps the chosen side's marks for each disputed SCU, and the first side's for the rest."""
    marks = [mark for uid, sides in comparison.marks.items() for mark in sides[choices.get(uid, 0)]]
    if not comparison.has_spans:
        marks = list(dict.fromkeys(MarkRecord(scu=mark.scu) for mark in marks))
    note_marked([peer])
    settled, _ = PeerAnnotation.objects.get_or_create(summary=peer, is_adjudication=True, pyramid=pyramid.row)
    settled.annotator, settled.text, settled.has_spans = by, comparison.annotations[0].text, comparison.has_spans
    settled.set_items(finished_items(marks, pyramid.row))
    settled.save()
    record(settled, by, "adjudicate", items=settled.items)


@transaction.atomic
def withdraw_adjudication(peer: Summary, by: Member) -> None:
    """The annotations count as their mean again. What was decided stays in the history."""
    for settled in PeerAnnotation.objects.filter(summary=peer, is_adjudication=True):
        record(peer, by, "withdraw adjudication", items=settled.items)
        settled.delete()
