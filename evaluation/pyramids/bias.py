"""Whether suggestions move the scores: the assisted peers against those that were held back by lot."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from evaluation.pyramids.bias_sample import MarkedPeer

FEWEST_IN_AN_ARM = 5
FEWEST_DEGREES = 5
SMALL_BIAS = 0.03  # of the modified score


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
    has_repeats = len(peers) >= 2 * len({peer.summarizer for peer in peers})
    return (has_repeats and fit(peers, by_summarizer=True)) or fit(peers, by_summarizer=False)


def fit(peers: Sequence[MarkedPeer], *, by_summarizer: bool) -> Effect | None:
    import numpy as np
    from scipy.special import stdtrit

    topics, summarizers, is_assisted, scores, _ = map(np.array, zip(*peers, strict=True))
    topic = np.unique(topics, return_inverse=True)[1]
    terms = [summarizers == each for each in np.unique(summarizers)] if by_summarizer else []
    # Taking out each topic's mean does the work of its term, and leaves a fit as narrow as the summarizers are few.
    sizes = np.bincount(topic)
    centred = np.array([each - (np.bincount(topic, each) / sizes)[topic] for each in (is_assisted, scores, *terms)])
    observed, design, rank = centred[:2], centred[2:], 0
    if by_summarizer:
        fitted, _, rank, _ = np.linalg.lstsq(design @ design.T, design @ observed.T, rcond=1e-10)
        observed = observed - fitted.T @ design
    assistance, score = observed
    spread, degrees = assistance @ assistance, len(peers) - len(sizes) - rank - 1
    # Scores that do not vary say nothing of the interval's width.
    if degrees < FEWEST_DEGREES or spread < 1e-6 or score @ score < 1e-12:
        return None
    difference = assistance @ score / spread
    variance = np.sum((score - difference * assistance) ** 2) / degrees
    margin = stdtrit(degrees, 0.975) * np.sqrt(variance / spread)
    return Effect(float(difference), float(difference - margin), float(difference + margin))
