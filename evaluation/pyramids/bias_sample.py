"""The peers that the test for bias compares. A topic's scores are kept until its pyramid or its marks change."""

from collections import defaultdict
from collections.abc import Iterator
from statistics import fmean
from typing import NamedTuple

from django.db.models import Q, QuerySet

from annotation.campaigns.models import Campaign
from annotation.history.snapshot import snapshot
from annotation.pyramids.content import FrozenPyramid, of_kind
from annotation.pyramids.models import PeerAnnotation, Pyramid, PyramidReference
from annotation.pyramids.queries import finished_annotations, frozen_pyramids, with_references
from annotation.summaries.models import digest_of
from annotation.version import __version__
from evaluation.automatic.analyses import keep_analyses
from evaluation.automatic.models import Analysis
from evaluation.measures.pyramid import score_peer
from evaluation.pyramids.peers import reference_count, reference_counts

FAMILY = "bias"
TOPICS_AT_A_STRETCH = 25


class MarkedPeer(NamedTuple):
    topic: int
    summarizer: int
    is_assisted: bool
    score: float  # modified, as the mean over those who marked it in this way
    scus: float


class Sample(NamedTuple):
    peers: list[MarkedPeer]  # none while topics are left
    topics_left: int


def sample_of(campaign: Campaign) -> Sample:
    """Scores a stretch of the topics that have changed. Ask again while any are left."""
    kept = Analysis.objects.filter(topic__campaign=campaign, family=FAMILY)
    with snapshot():
        counts = reference_counts(campaign)
        bases, known = bases_of(campaign, counts), dict(kept.values_list("topic", "basis"))
        due = [topic for topic, basis in bases.items() if known.get(topic) != basis]
        rows = with_references(frozen_pyramids(campaign).filter(topic__in=due[:TOPICS_AT_A_STRETCH]))
        new = {row.topic_id: list(scored_peers(row, counts)) for row in rows}
        left = len(due) - len(new)
        results = {} if left else dict(kept.values_list("topic", "results")) | new
    keep_analyses([Analysis(topic_id=topic, family=FAMILY, basis=bases[topic], results=new[topic]) for topic in new])
    return Sample([MarkedPeer(topic, *peer) for topic in bases for peer in results.get(topic, [])], left)


def in_trial() -> QuerySet[PeerAnnotation]:
    """The assessors' own marks: an adjudicator sees no suggestions, and would blur the comparison."""
    return finished_annotations().filter(Q(is_held_back=True) | ~Q(assisted_by=""), is_adjudication=False)


def bases_of(campaign: Campaign, counts: dict[int, int]) -> dict[int, str]:
    """By topic, the digest of all that its scores depend on."""
    pyramids = frozen_pyramids(campaign)
    marks, places = defaultdict(list), defaultdict(list)
    for row in in_trial().filter(pyramid__in=pyramids).values_list("pyramid", "pk", "digest", "assisted_by"):
        marks[row[0]].append(row)
    used = PyramidReference.objects.filter(pyramid__in=pyramids, is_used=True)
    for pk, place in used.values_list("pyramid", "place"):
        places[pk].append(place)
    return {
        topic: digest_of(repr((__version__, digest, places[pk], counts.get(topic), sorted(marks[pk]))))
        for pk, topic, digest in pyramids.values_list("pk", "topic", "digest")
        if pk in marks
    }


def scored_peers(row: Pyramid, counts: dict[int, int]) -> Iterator[tuple[int, bool, float, float]]:
    pyramid = FrozenPyramid(row)
    weights = {scu.uid: scu.weight for scu in pyramid.record.scus}
    references = reference_count(row, weights.values(), counts)
    scores = defaultdict(list)
    annotations = in_trial().filter(pyramid=row).order_by("pk")
    for summarizer, matcher, items in annotations.values_list("summary__summarizer", "assisted_by", "items"):
        marks = [pyramid.number_of.get(mark["scu"]) for mark in of_kind(items, "mark").values()]
        scores[summarizer, bool(matcher)].append(score_peer(weights, references, marks))
    for cell, found in scores.items():
        yield *cell, fmean(each.modified for each in found), fmean(each.scus for each in found)
