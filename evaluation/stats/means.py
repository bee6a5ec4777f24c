"""Means over topics. A matrix has a row for each summarizer and a column for each topic, with NaN for no score."""

from statistics import fmean
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from evaluation.rouge.arrays import Floats
from evaluation.stats.distributions import t_quantile
from evaluation.stats.ranks import tied

Mask = NDArray[np.bool_]
FEWEST_TOPICS = 3
LEAST_SHARED = 0.2


class Mean(NamedTuple):
    value: float
    low: float  # NaN on too few topics, or without variation
    high: float
    topics: int


def mean_of(scores: Floats) -> Mean:
    """With Student's 95% interval. Scores that are all the same say nothing of its width."""
    known = scores[~np.isnan(scores)]
    count = len(known)
    value = fmean(known.tolist()) if count else np.nan
    has_spread = count >= FEWEST_TOPICS and tied(known - value).any()
    margin = t_quantile(count - 1) * float(known.std(ddof=1)) / count**0.5 if has_spread else np.nan
    return Mean(value, value - margin, value + margin, count)


def known_mean(values: Floats, axis: int) -> Floats:
    """NaN where nothing is known, without numpy's warning."""
    with np.errstate(invalid="ignore"):
        return np.asarray(np.nansum(values, axis) / (~np.isnan(values)).sum(axis))


def shared_block(matrix: Floats) -> tuple[Mask, Mask]:
    """The systems that can be compared, and the topics on which all of them have a score.

    That is every system with a score, but for one that would leave the others under a fifth of their topics.
    """
    known = ~np.isnan(matrix)
    counts = known.sum(1)
    systems, topics = np.zeros(len(matrix), bool), np.asarray(known.any(0))
    most = counts.max(initial=0)
    fewest = max(min(FEWEST_TOPICS, most), LEAST_SHARED * most, 1)
    for system in np.argsort(-counts, kind="stable"):
        if (topics & known[system]).sum() >= fewest:
            systems[system] = True
            topics = topics & known[system]
    return systems, topics
