"""Pyramids and marks as the matcher takes them."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from django.db.models import QuerySet

from annotation.pyramids.content import heirs, of_kind, scus_of
from annotation.pyramids.models import PeerAnnotation, Pyramid
from annotation.pyramids.queries import with_references
from annotation.text import matching


class WordedPyramid(NamedTuple):
    """The SCUs that stand, heaviest first, by label and contributors alone. The three lists run in step."""

    row: Pyramid
    ids: list[str]
    weights: list[int]
    scus: list[matching.Scu]

    @classmethod
    def of(cls, pyramid: Pyramid) -> "WordedPyramid":
        texts = {reference.place: reference.text for reference in pyramid.used_references}
        scus = scus_of(pyramid)
        passages = ([words_at(texts[each["reference"]], each["parts"]) for each in scu.contributors] for scu in scus)
        # A contributor from a file may have lost its place, and with it its words.
        worded = [matching.Scu(scu.label, list(filter(None, each))) for scu, each in zip(scus, passages, strict=True)]
        return cls(pyramid, [scu.id for scu in scus], [scu.weight for scu in scus], worded)

    def taught_by(self, annotations: Iterable[PeerAnnotation]) -> list[matching.Scu]:
        """The SCUs, with the passages that these annotations found to express them and not to."""
        heir = heirs(self.row.items)
        accepted: dict[str | None, list[str]] = {}
        rejected: dict[str | None, list[str]] = {}
        for annotation in annotations:
            marks = of_kind(annotation.items, "mark").values()
            for mark in marks:
                wording = words_at(annotation.text, mark["parts"]) or annotation.text
                accepted.setdefault(heir.get(mark["scu"]), []).append(wording)
            marked = {heir.get(mark["scu"]) for mark in marks}
            for scu, wording in self.refusals(annotation):
                if heir.get(scu) not in marked:
                    rejected.setdefault(heir.get(scu), []).append(wording)
        return [
            replace(scu, accepted=accepted.get(scu_id, []), rejected=rejected.get(scu_id, []))
            for scu_id, scu in zip(self.ids, self.scus, strict=True)
        ]

    def refusals(self, annotation: PeerAnnotation) -> list[tuple[str, str]]:
        """A finished peer lacks every unmarked SCU that it was checked for. Until then only rejections tell."""
        if (last := annotation.checked_up_to) is not None:
            return [(scu, annotation.text) for scu in self.ids if self.row.numbers.get(scu, last + 1) <= last]
        rejections = of_kind(annotation.items, "rejected").values()
        return [(each["scu"], words_at(annotation.text, each["suggested"])) for each in rejections]


def worded_pyramids(pyramids: QuerySet[Pyramid]) -> dict[int, WordedPyramid]:
    """By topic, in two queries."""
    return {pyramid.topic_id: WordedPyramid.of(pyramid) for pyramid in with_references(pyramids)}


def words_at(text: str, parts: Iterable[Sequence[int]]) -> str:
    return " ".join(text[start:end] for start, end in parts)
