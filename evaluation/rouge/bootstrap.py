"""The script's averages and confidence intervals, which come from resampling evaluations with drand48."""

from collections.abc import Iterator

import numpy as np

from evaluation.rouge.arrays import Floats, Ints, round5

MULTIPLIER, INCREMENT, SEED_LOW_BITS, STATE_BITS = 0x5DEECE66D, 11, 0x330E, 48
BLOCK_DRAWS = 1 << 18
BLOCK_SUMS = 1 << 15  # few enough to stay in the processor's cache


def draws(size: int, samples: int) -> Iterator[Ints]:
    """The evaluations drawn, by draw and sample, some draws at a time. Sample i is seeded with i."""
    mask = (1 << STATE_BITS) - 1
    seeds = np.arange(samples, dtype=np.uint64) << np.uint64(16) | np.uint64(SEED_LOW_BITS)
    # After k steps the state is factor[k] * seed + term[k].
    steps = [(MULTIPLIER, INCREMENT)]
    while len(steps) < size:
        factor, term = steps[-1]
        steps.append((factor * MULTIPLIER & mask, (term * MULTIPLIER + INCREMENT) & mask))
    at_once = BLOCK_DRAWS // samples + 1
    for first in range(0, size, at_once):
        factors, terms = np.array(steps[first : first + at_once], np.uint64).T[:, :, None]
        states = (factors * seeds + terms & np.uint64(mask)).view(np.int64)
        yield (states * (size / 2**STATE_BITS)).astype(np.intp)


def sample_sums(values: Floats, samples: int) -> Floats:
    """Resamples the rows. Returns each sample's column sums, added in the order drawn."""
    sums = np.zeros((samples, values.shape[1]))
    at_once = BLOCK_SUMS // values.shape[1] + 1
    for block in draws(len(values), samples):
        for first in range(0, samples, at_once):
            part = sums[first : first + at_once]
            for drawn in block[:, first : first + at_once]:
                part += values.take(drawn, axis=0)
    return sums


def estimates(samples: Floats, confidence: float) -> Floats:
    """The average and the two bounds of the samples, which lie along the first axis."""
    count = len(samples)
    ordered: Floats = np.sort(samples, axis=0)
    average: Floats = ordered.cumsum(axis=0)[-1] / count
    tail = count * ((100 - confidence) / 2) / 100
    low, high = int(tail), int(count - tail - 1)
    fraction = count - tail - 1 - high  # the script uses the upper bound's fraction for both

    def at(index: int) -> Floats:
        return ordered[index, ...] if index < count else np.zeros_like(average)

    return round5(np.array([average, *(at(k) + (at(k + 1) - at(k)) * fraction for k in (low, high))]))
