import numpy as np

from evaluation.rouge.arrays import Floats

TIE_DECIMALS = 10


def tied(values: Floats) -> Floats:
    """Means that are equal on paper can differ in their last bit."""
    return values.round(TIE_DECIMALS)


def mean_ranks(values: Floats) -> Floats:
    """Along the last axis, from 1 for the lowest. Ties share the mean of their ranks."""
    order = values.argsort(-1)
    ordered = tied(np.take_along_axis(values, order, -1))
    places = np.arange(values.shape[-1])
    starts = np.diff(ordered, prepend=-np.inf) > 0
    first = np.maximum.accumulate(places * starts, -1)
    last = np.minimum.accumulate(np.where(np.roll(starts, -1, -1), places, len(places))[..., ::-1], -1)[..., ::-1]
    ranks = np.empty(values.shape)
    np.put_along_axis(ranks, order, (first + last) / 2 + 1, -1)
    return ranks
