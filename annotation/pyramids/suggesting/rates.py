"""What became of the suggestions."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django.db.models import Count, QuerySet, Sum

from annotation.campaigns.models import Campaign
from annotation.formats.delimited import write_csv
from annotation.formats.names import code_order
from annotation.pyramids.content import FrozenPyramid, position
from annotation.pyramids.models import PeerAnnotation, Pyramid
from annotation.pyramids.queries import finished_annotations, frozen_pyramids, with_references
from annotation.pyramids.suggesting.wordings import words_at

TALLIES = {
    "boards": Count("pk"),
    "accepted": Sum("accepted_count"),
    "rejected": Sum("rejected_count"),
    "added": Sum("unsuggested_count"),
}
COLUMNS = ["topic", "summarizer", "assessor", "assistance", "scu", "outcome", "suggested_words", "marked_words"]


@dataclass(frozen=True)
class Rate:
    name: str
    boards: int
    accepted: int
    rejected: int
    added: int  # by hand, where nothing had been suggested

    @property
    def acceptance(self) -> str:
        return percent(self.accepted, self.accepted + self.rejected)

    @property
    def coverage(self) -> str:
        return percent(self.accepted, self.accepted + self.added)


def percent(part: int, whole: int) -> str:
    return f"{part / whole:.0%}" if whole else "–"


def finished_by_people(campaign: Campaign) -> QuerySet[PeerAnnotation]:
    return finished_annotations().filter(pyramid__topic__campaign=campaign, is_adjudication=False)


def rates(boards: QuerySet[Any], *by: str) -> list[Rate]:
    """Grouped by all these fields, and named by the last."""
    rows = boards.exclude(assisted_by="").values_list(*by).annotate(**TALLIES)
    return sorted((Rate(*row[len(by) - 1 :]) for row in rows), key=lambda rate: code_order(rate.name))


def rate_tables(campaign: Campaign) -> dict[str, list[Rate]]:
    annotations = finished_by_people(campaign)
    return {
        "by_matcher": rates(annotations, "assisted_by"),
        "by_assessor": rates(annotations, "annotator", "annotator__name"),
        "by_topic": rates(annotations, "pyramid__topic__identifier"),
        "drafts": rates(Pyramid.objects.filter(topic__campaign=campaign), "topic__identifier"),
    }


def decisions_csv(campaign: Campaign) -> str:
    """Every mark and rejection in the finished peers that were assisted or held back."""
    pyramids = {row.pk: FrozenPyramid(row) for row in with_references(frozen_pyramids(campaign))}
    annotations = finished_by_people(campaign).filter(pyramid__in=pyramids).exclude(assisted_by="", is_held_back=False)
    ordered = annotations.select_related("summary__summarizer", "annotator").order_by("pyramid__topic__key", "pk")
    return write_csv(COLUMNS, (row for each in ordered for row in decisions(each, pyramids[each.pyramid_id])))


def decisions(annotation: PeerAnnotation, pyramid: FrozenPyramid) -> Iterator[list[object]]:
    peer = [pyramid.record.topic, annotation.summary.summarizer.code]
    marker = [annotation.annotator and annotation.annotator.public_code, annotation.assisted_by or "unassisted"]
    items = ({"parts": []} | item for item in annotation.items.values() if item["kind"] in ("mark", "rejected"))
    for item in sorted(items, key=position):
        if item["scu"] in pyramid.number_of:
            outcome = "rejected" if item["kind"] == "rejected" else "accepted" if "suggested" in item else "added"
            words = [words_at(annotation.text, parts) for parts in (item.get("suggested", []), item["parts"])]
            yield [*peer, *marker, pyramid.number_of[item["scu"]], outcome, *words]
