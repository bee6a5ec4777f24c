"""Whether suggestions move the scores: the assisted peers against those that were held back by lot."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from django.db.models import Q

from annotation.campaigns.models import Campaign
from annotation.pyramids.content import FrozenPyramid, of_kind
from annotation.pyramids.queries import finished_annotations, frozen_pyramids, with_references
from evaluation.measures.pyramid import score_peer
from evaluation.pyramids.peers import reference_count, reference_counts

FEWEST_IN_AN_ARM = 5
FEWEST_DEGREES = 5
SMALL_BIAS = 0.03  # of the modified score


class MarkedPeer(NamedTuple):
    topic: int
    summarizer: int
    is_assisted: bool
    score: float  # modified, as the mean over those who marked it in this way
    scus: float


class Arm(NamedTuple):
    name: str
    peers: int
    score: float
    scus: float


class Effect(NamedTuple):
    difference: float  # assisted less unassisted
    low: float  # of the 95% interval
    high: float

    @property
    def is_clear(self) -> bool:
        return self.low > 0 or self.high < 0

    @property
    def verdict(self) -> str:
        if self.is_clear:
            return f"Suggestions {'raise' if self.difference > 0 else 'lower'} the scores."
        return "Any bias is small." if max(-self.low, self.high) <= SMALL_BIAS else "It is too early to tell."


def marked_peers(campaign: Campaign) -> list[MarkedPeer]:
    """By the assessors' own marks: an adjudicator sees no suggestions, and would blur the comparison."""
    in_trial = finished_annotations().filter(Q(is_held_back=True) | ~Q(assisted_by=""), is_adjudication=False)
    rows = frozen_pyramids(campaign).filter(pk__in=in_trial.values("pyramid"))
    pyramids, counts = {row.pk: FrozenPyramid(row) for row in with_references(rows)}, reference_counts(campaign)
    weights = {pk: {scu.uid: scu.weight for scu in pyramid.record.scus} for pk, pyramid in pyramids.items()}
    references = {pk: reference_count(pyramid, counts) for pk, pyramid in pyramids.items()}
    scores = defaultdict(list)
    annotations = in_trial.filter(pyramid__in=pyramids).order_by("pk")
    for pk, summarizer, matcher, items in annotations.values_list(
        "pyramid", "summary__summarizer", "assisted_by", "items"
    ):
        marks = [pyramids[pk].number_of.get(mark["scu"]) for mark in of_kind(items, "mark").values()]
        cell = pyramids[pk].row.topic_id, summarizer, bool(matcher)
        scores[cell].append(score_peer(weights[pk], references[pk], marks))
    return [
        MarkedPeer(*cell, fmean(each.modified for each in found), fmean(each.scus for each in found))
        for cell, found in scores.items()
    ]


def arms_of(peers: Sequence[MarkedPeer]) -> list[Arm]:
    names = {"Assisted": True, "Unassisted": False}
    arms = {name: [peer for peer in peers if peer.is_assisted == is_assisted] for name, is_assisted in names.items()}
    return [
        Arm(name, len(arm), fmean(peer.score for peer in arm), fmean(peer.scus for peer in arm))
        for name, arm in arms.items()
        if arm
    ]


def suggestion_effect(peers: Sequence[MarkedPeer]) -> Effect | None:
    """The coefficient of assistance in a least-squares fit with a term for each topic and each summarizer.

    Topics and systems differ far more than suggestions could, so plain means would hide a bias or feign one.
    Where few topics are marked, the summarizers' terms would use up the data, and are left out.
    """
    assisted = sum(peer.is_assisted for peer in peers)
    if min(assisted, len(peers) - assisted) < FEWEST_IN_AN_ARM:
        return None
    topics, summarizers = [peer.topic for peer in peers], [peer.summarizer for peer in peers]
    has_repeats = len(peers) >= 2 * len(set(summarizers))
    return (has_repeats and fit(peers, topics, summarizers)) or fit(peers, topics)


def fit(peers: Sequence[MarkedPeer], *factors: list[int]) -> Effect | None:
    import numpy as np
    from scipy import sparse
    from scipy.special import stdtrit

    levels = [np.unique(factor, return_inverse=True)[1] for factor in factors]
    design = sparse.hstack([sparse.identity(each.max() + 1, format="csr")[each] for each in levels])
    observed = np.array([(peer.is_assisted, peer.score) for peer in peers], dtype=float)
    terms, _, rank, _ = np.linalg.lstsq((design.T @ design).toarray(), design.T @ observed, rcond=1e-10)
    assistance, score = (observed - design @ terms).T
    spread, degrees = assistance @ assistance, len(peers) - rank - 1
    if degrees < FEWEST_DEGREES or spread < 1e-6:
        return None
    difference = assistance @ score / spread
    variance = np.sum((score - difference * assistance) ** 2) / degrees
    margin = stdtrit(degrees, 0.975) * np.sqrt(variance / spread)
    return Effect(float(difference), float(difference - margin), float(difference + margin))
