"""Pearson's r, Spearman's rho and Kendall's tau-b between measures, with bootstrap intervals.

Scores are indexed by measure, topic and system. Results are indexed by coefficient, measure and measure, and are NaN
where a measure does not vary.
"""

from itertools import combinations

import numpy as np

from evaluation.rouge.arrays import Floats
from evaluation.stats.means import known_mean
from evaluation.stats.ranks import mean_ranks, tied

COEFFICIENTS = ("Pearson", "Spearman", "Kendall")
SEED, RESAMPLES = 2005, 1000
NUMBERS_AT_ONCE = 1 << 18  # of one measure, few enough to stay in the processor's cache


def cosines(vectors: Floats) -> Floats:
    products = (vectors @ vectors.swapaxes(-1, -2)).astype(float)
    lengths = np.sqrt(np.diagonal(products, 0, -1, -2))
    with np.errstate(invalid="ignore"):
        return np.asarray(products / lengths[..., None] / lengths[..., None, :]).clip(-1, 1)


def centred(values: Floats) -> Floats:
    return tied(values - values.mean(-1, keepdims=True))


def orderings(ranks: Floats) -> Floats:
    """For each pair along the last axis, which is the higher."""
    first, second = np.triu_indices(ranks.shape[-1], 1)
    small = ranks.astype(np.float32)
    return np.asarray((small.take(first, -1) - small.take(second, -1)).clip(-1, 1))  # unequal ranks are 1 or more apart


def correlations(samples: Floats) -> Floats:
    """Across the last axis of scores by measure, sample and item. A result for each sample."""
    found, step = [], NUMBERS_AT_ONCE // samples.shape[-1] ** 2 + 1
    for start in range(0, samples.shape[1], step):
        values = samples[:, start : start + step].swapaxes(0, 1)
        ranks = mean_ranks(values)
        found.append(np.stack([cosines(centred(values)), cosines(centred(ranks)), cosines(orderings(ranks))], 1))
    return np.concatenate(found)


def system_level(scores: Floats) -> Floats:
    """Between the systems' means."""
    return np.asarray(correlations(scores.mean(1, keepdims=True))[0])


def summary_level(scores: Floats) -> Floats:
    """The mean over topics of the correlation across systems, without topics on which a measure does not vary."""
    return known_mean(correlations(scores), 0)


def pooled_level(scores: Floats) -> Floats:
    """Across all summaries of all topics."""
    return np.asarray(correlations(scores.reshape(len(scores), 1, -1))[0])


def draws(scores: Floats, resamples: int) -> tuple[Floats, Floats]:
    """How often each topic, and each system, is drawn in each resample."""
    random = np.random.default_rng(SEED)

    def counts(size: int) -> Floats:
        drawn = random.integers(size, size=(resamples, size)) + size * np.arange(resamples)[:, None]
        return np.bincount(drawn.ravel(), minlength=drawn.size).reshape(drawn.shape).astype(float)

    return counts(scores.shape[1]), counts(scores.shape[2])


def resampled_system_level(scores: Floats, topics: Floats, systems: Floats) -> Floats:
    drawn = np.repeat(np.indices(systems.shape)[1], systems.astype(int).ravel()).reshape(systems.shape)
    return correlations(np.take_along_axis(topics @ scores / scores.shape[1], drawn[None], -1))


def resampled_summary_level(scores: Floats, topics: Floats, systems: Floats) -> Floats:
    """No resample is built: with the counts as weights, a few matrix products serve all resamples at once."""
    measures, topic_count, size = scores.shape
    sums = np.zeros((3, measures, measures, len(topics)))
    counts = np.zeros(sums.shape[1:])
    step = NUMBERS_AT_ONCE // (size * max(size, len(topics))) + 1
    for start in range(0, topic_count, step):
        weighted = WeightedTopics(scores[:, start : start + step], systems)
        own = [weighted.products(each, each) for each in range(measures)]
        # Kendall's products are whole numbers, so they tell exactly where a measure does not vary.
        scales = [np.where(each[2] > 0, 1 / np.sqrt(np.maximum(each, 1e-300)), 0) for each in own]
        for a, b in combinations(range(measures), 2):
            drawn = topics.T[start : start + step] * (own[a][2] > 0) * (own[b][2] > 0)
            sums[:, a, b] += (weighted.products(a, b) * scales[a] * scales[b] * drawn).sum(1)
            counts[a, b] += drawn.sum(0)
    with np.errstate(invalid="ignore"):
        means: Floats = (sums + sums.swapaxes(1, 2)) / (counts + counts.swapaxes(0, 1))
    return np.moveaxis(means, -1, 0).clip(-1, 1)


def resampled_pooled_level(scores: Floats, topics: Floats, systems: Floats) -> Floats:
    """The systems stay as they are."""
    summaries = np.repeat(topics, systems.shape[1], 1)
    return resampled_summary_level(scores.reshape(len(scores), 1, -1), np.ones((len(topics), 1)), summaries)


class WeightedTopics:
    def __init__(self, scores: Floats, systems: Floats) -> None:
        self.weights, self.small_weights = systems.T, np.ascontiguousarray(systems.T, np.float32)
        self.values = centred(scores)
        self.sums = self.values @ self.weights
        ranks = mean_ranks(scores).astype(np.float32)
        self.orderings = (ranks[..., None] - ranks[..., None, :]).clip(-1, 1)
        # How many drawn systems lie below one, less how many lie above, is twice its centred rank in that resample.
        self.ranks = self.weighed(self.orderings)
        self.ranks *= np.sqrt(self.small_weights)

    def weighed(self, orderings: Floats) -> Floats:
        flat = orderings.reshape(-1, orderings.shape[-1]) @ self.small_weights
        return np.asarray(flat.reshape(*orderings.shape[:-1], -1))

    def products(self, a: int, b: int) -> Floats:
        """Two measures' covariance but for a factor, by coefficient, topic and resample."""
        pearson = (self.values[a] * self.values[b]) @ self.weights - self.sums[a] * self.sums[b] / len(self.weights)
        spearman = np.einsum("tsr,tsr->tr", self.ranks[a], self.ranks[b])
        kendall = np.einsum("tsr,sr->tr", self.weighed(self.orderings[a] * self.orderings[b]), self.small_weights)
        return np.stack([pearson, spearman, kendall])


def percentile_interval(resampled: Floats) -> tuple[Floats, Floats]:
    """The middle 95% of the resamples that have a value. NaN unless most have."""
    ordered = np.sort(resampled, 0)
    known = (~np.isnan(ordered)).sum(0)
    outside = (0.025 * known).astype(int)
    low, high = (np.take_along_axis(ordered, place[None], 0)[0] for place in (outside, known - 1 - outside))
    is_sound = known > len(ordered) / 2
    return np.where(is_sound, low, np.nan), np.where(is_sound, high, np.nan)
