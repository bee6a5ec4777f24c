"""How much a topic's references differ from each other, and how many SCUs each further one brings."""

from collections.abc import Sequence
from math import comb

import numpy as np

from evaluation.rouge.arrays import Floats, ratio
from evaluation.stats.reference_counts import ReferenceCounts


def overlaps(topic: ReferenceCounts) -> Floats:
    """For each of two or more references, its mean F with each other one: twice the shared units over both sizes."""
    pairs = ratio(2 * topic.shared, np.add.outer(topic.sizes, topic.sizes))
    means: Floats = (pairs.sum(axis=1) - pairs.diagonal()) / (topic.references - 1)
    return means


def recalls(topic: ReferenceCounts) -> Floats:
    """For each reference, the share of the other references' units that it holds."""
    return ratio(topic.shared.sum(axis=1) - topic.sizes, topic.sizes.sum() - topic.sizes)


def expected_scus(weights: Sequence[int], references: int, chosen: int) -> float:
    """The distinct SCUs in so many of a pyramid's references, as the exact mean over all ways to choose them."""
    return sum(1 - comb(references - weight, chosen) / comb(references, chosen) for weight in weights)
