"""Two-sided tests of one system against another, on their differences by topic."""

import math

import numpy as np

from evaluation.rouge.arrays import Floats
from evaluation.stats.ranks import mean_ranks, tied

SEED = 2005
FEWEST_RESAMPLES, MOST_RESAMPLES = 10_000, 1_000_000
ENOUGH_EXTREMES = 400
FEWEST_TO_BOOTSTRAP = 8
MOST_FOR_EXACT_RANKS = 50
DRAWS_AT_ONCE = 1 << 17
SLACK = 1 - 1e-9  # so that rounding cannot hide a resample that is exactly as extreme


def resamples_for(comparisons: int) -> int:
    """Enough for a corrected p to reach 0.01."""
    return min(max(FEWEST_RESAMPLES, 100 * comparisons), MOST_RESAMPLES)


def corrected(p: float, comparisons: int) -> float:
    """Bonferroni's correction, which needs no other pair's p."""
    return float(np.minimum(1, p * comparisons))


def bootstrap_p(differences: Floats, resamples: int = FEWEST_RESAMPLES) -> float:
    """Studentized, since the plain bootstrap rejects too often. NaN on too few topics or equal differences."""
    count = len(differences)
    centred = tied(differences - differences.mean())
    if not tied(differences).any():
        return 1.0
    if count < FEWEST_TO_BOOTSTRAP or not centred.any():
        return math.nan
    # The squared sum over the sum of squares rises with |t|, and needs no division in a resample.
    observed = differences.sum() ** 2 / (differences @ differences) * SLACK
    random, extreme, done = np.random.default_rng(SEED), 0, 0
    # Only a small p needs them all.
    while done < (resamples if extreme < ENOUGH_EXTREMES else min(resamples, FEWEST_RESAMPLES)):
        drawn = centred.take(random.integers(count, size=(min(DRAWS_AT_ONCE // count + 1, resamples - done), count)))
        extreme += int((np.einsum("rt->r", drawn) ** 2 >= observed * np.einsum("rt,rt->r", drawn, drawn)).sum())
        done += len(drawn)
    return (extreme + 1) / (done + 1)


def permutation_p(differences: Floats, resamples: int = FEWEST_RESAMPLES) -> float:
    """Swaps the two systems within topics: in every way if there are no more ways than resamples."""
    differing = differences[tied(differences) != 0]
    observed = abs(differing.sum()) - 1e-9
    if 2 ** len(differing) <= resamples:
        return float((abs(signed_sums(differing)) >= observed).mean())
    random, sums = np.random.default_rng(SEED), np.zeros(resamples)
    for start in range(0, len(differing), 10):
        sums += random.choice(signed_sums(differing[start : start + 10]), resamples)
    return (int((abs(sums) >= observed).sum()) + 1) / (resamples + 1)


def signed_sums(values: Floats) -> Floats:
    sums = np.zeros(1)
    for value in values:
        sums = np.concatenate([sums + value, sums - value])
    return sums


def signed_ranks(differences: Floats) -> Floats:
    """Without the topics that tie."""
    differing = differences[tied(differences) != 0]
    return np.asarray(np.sign(differing) * mean_ranks(abs(differing)))


def wilcoxon_p(differences: Floats) -> float:
    """Exact, tied ranks included, on up to 50 topics that differ."""
    signed = signed_ranks(differences)
    ranks = abs(signed)
    if len(ranks) > MOST_FOR_EXACT_RANKS:
        return math.erfc(abs(signed.sum()) / math.sqrt(2 * ranks @ ranks))
    chances = np.ones(1)  # of each sum of the doubled ranks on one side
    for rank in (2 * ranks).astype(int):
        chances = (np.pad(chances, (0, rank)) + np.pad(chances, (rank, 0))) / 2
    smaller = int(ranks.sum() - abs(signed.sum()))
    return min(1.0, 2 * float(chances[: smaller + 1].sum()))
