"""Settling what two people marked in one peer."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from django.db import transaction

from annotation.campaigns.models import Member
from annotation.errors import InputError
from annotation.formats.records import MarkRecord
from annotation.history.actions import record
from annotation.pyramids.content import FrozenPyramid, finished_items
from annotation.pyramids.lapsing import check_adjudications, marks_digest
from annotation.pyramids.models import PeerAnnotation
from annotation.pyramids.queries import finished_annotations
from annotation.summaries.actions import note_marked
from annotation.summaries.models import Summary

Sides = Sequence[tuple[MarkRecord, ...]]


def offsets(mark: MarkRecord) -> set[int]:
    return {offset for start, end in mark.parts for offset in range(start, end)}


def is_mostly_outside(mark: MarkRecord, taken: set[int]) -> bool:
    return 2 * len(offsets(mark) & taken) <= len(offsets(mark))


@dataclass(frozen=True)
class Comparison:
    """The finished annotations of one peer, SCU by SCU."""

    annotations: list[PeerAnnotation]
    has_spans: bool  # only spans in one and the same text can be mixed
    has_all_units: bool  # so that a rejected mark is still a unit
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
        has_all_units = has_spans and (
            any(marks[None]) or all(pyramid.are_all_units(side, annotations[0].text) for side in sides)
        )
        return cls(annotations, has_spans, has_all_units, {uid: found for uid, found in marks.items() if any(found)})

    def times(self, side: Sequence[MarkRecord]) -> int:
        return len(side) if self.has_spans else int(bool(side))

    def is_disputed(self, uid: int | None) -> bool:
        """Marks that differ only in their edges give the same scores."""
        return len({self.times(side) for side in self.marks[uid]}) > 1

    def settled(self, choices: Mapping[int | None, int | None]) -> list[MarkRecord]:
        """The chosen side's marks for each disputed SCU, and the first side's for the rest."""
        if any(self.is_disputed(uid) and choices.get(uid) is None for uid in self.marks):
            raise InputError("Choose a side for each SCU in dispute.")
        kept = [mark for uid, sides in self.marks.items() if uid is not None for mark in sides[choices.get(uid) or 0]]
        if not self.has_spans:
            return list(dict.fromkeys(MarkRecord(scu=mark.scu) for mark in kept))
        if not self.has_all_units:
            return kept
        # Each unit of one side counts once: as non-matching, unless it has now been given to an SCU.
        units = [mark for sides in self.marks.values() for mark in sides[choices.get(None) or 0]]
        matched = set().union(*map(offsets, kept))
        rest = [unit for unit in units if unit not in kept and is_mostly_outside(unit, matched)]
        # So does a rejected mark of another side, on words that this side left unmarked.
        taken = matched.union(*map(offsets, rest))
        disputed = (sides for uid, sides in self.marks.items() if uid is not None and self.is_disputed(uid))
        for mark in (mark for sides in disputed for side in sides for mark in side):
            if mark.parts and is_mostly_outside(mark, taken):
                rest.append(mark)
                taken |= offsets(mark)
        return kept + [replace(unit, scu=None) for unit in rest]

    @property
    def digest(self) -> str:
        return "".join(each.digest[:12] for each in self.annotations)


@transaction.atomic
def adjudicate(
    pyramid: FrozenPyramid, peer: Summary, comparison: Comparison, choices: Mapping[int | None, int | None], by: Member
) -> None:
    note_marked([peer])
    settled, _ = PeerAnnotation.objects.get_or_create(summary=peer, is_adjudication=True, pyramid=pyramid.row)
    settled.annotator, settled.text, settled.has_spans = by, comparison.annotations[0].text, comparison.has_spans
    settled.set_items(finished_items(comparison.settled(choices), pyramid.row))
    settled.settles = marks_digest(comparison.annotations)
    settled.save()
    check_adjudications([peer.pk])
    record(settled, by, "adjudicate", items=settled.items)


@transaction.atomic
def withdraw_adjudication(peer: Summary, by: Member) -> None:
    """The annotations count as their mean again. What was decided stays in the history."""
    for settled in PeerAnnotation.objects.filter(summary=peer, is_adjudication=True):
        record(peer, by, "withdraw adjudication", items=settled.items)
        settled.delete()
