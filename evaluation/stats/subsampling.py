"""Evaluates the systems again and again on k of each topic's references and n of the topics, drawn without repeats."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from evaluation.rouge.arrays import Floats, ratio
from evaluation.stats.distributions import range_quantile
from evaluation.stats.reference_counts import ReferenceCounts

REFERENCE_STEPS = (*range(1, 11), 15, 20, 30, 50)
TOPIC_STEPS = (5, 10, 20, 50, 100, 200, 500)
PAIRS_AT_A_TIME = 1 << 18  # few enough to stay in the processor's cache
DRAWS_AT_A_TIME = 250


class Point(NamedTuple):
    """Means over the resamples. A tau is None where no resample could rank the systems."""

    references: int
    topics: int
    score: float  # of the average system
    score_range: tuple[float, float]  # of the middle 95% of the resamples
    gap: float  # between two systems
    tau_with_all: float | None  # Kendall's, with the ranking by all of these topics and all their references
    tau_on_repeat: float | None  # with a ranking by as many other topics, if there are so many
    significant: float  # the share of the pairs of systems that Tukey's HSD parts


def depths(references: Sequence[int], fewest_topics: int) -> list[int]:
    """The most references that three quarters of the topics have, and the most that a few have, if that is more.

    A curve must keep to the same topics, or it would show how topics differ and not what references do.
    """
    ordered = sorted(references, reverse=True)
    few = min(fewest_topics, len(ordered))
    return sorted({ordered[max((3 * len(ordered) + 3) // 4, few) - 1], ordered[few - 1]})


def reference_steps(depth: int) -> list[int]:
    return [*(step for step in REFERENCE_STEPS if step < depth), depth]


def topic_steps(topics: int) -> list[int]:
    half = max(topics // 2, 2)
    return sorted({*(step for step in TOPIC_STEPS if step < 0.9 * half), half, 3 * topics // 4, topics})


def subsample(topics: Sequence[ReferenceCounts], depth: int, resamples: int, seed: int) -> list[Point]:
    """Each topic has `depth` references or more. The sets of one resample are nested, which keeps the curves smooth."""
    random = np.random.default_rng(seed)
    steps = topic_steps(len(topics))
    turns = [drawn_turns(random, resamples, topic.references) for topic in topics]
    topic_turns = drawn_turns(random, resamples, len(topics))
    tester = Tester(np.mean([topic.full_scores() for topic in topics], axis=0), steps)
    points = []
    for references in reference_steps(depth):
        measured = []
        for start in range(0, resamples, DRAWS_AT_A_TIME):
            some = slice(start, start + DRAWS_AT_A_TIME)
            scores = [
                topic.scores((turn[some] < references).astype(float)) for topic, turn in zip(topics, turns, strict=True)
            ]
            measured.append(tester.measure(np.stack(scores, axis=1), topic_turns[some]))
        by_step = np.concatenate(measured, axis=1).transpose(2, 0, 1)
        points += [summed_up(references, *each, len(topics)) for each in zip(steps, by_step, strict=True)]
    return points


def drawn_turns(random: np.random.Generator, resamples: int, count: int) -> Floats:
    """By resample, the turn at which each of so many things is drawn."""
    return random.permuted(np.tile(np.arange(count, dtype=float), (resamples, 1)), axis=1)


def summed_up(references: int, topics: int, measured: Floats, all_topics: int) -> Point:
    score, gap, with_all, on_repeat, significant = measured.mean(axis=1).tolist()
    low, high = np.quantile(measured[0], [0.025, 0.975]).tolist()
    can_repeat = gap > 0 and 2 * topics <= all_topics
    taus = with_all if gap > 0 else None, on_repeat if can_repeat else None
    return Point(references, topics, score, (low, high), gap, *taus, significant)


class Tester:
    """Compares every pair of systems in many resamples at once."""

    def __init__(self, full_means: Floats, steps: list[int]) -> None:
        systems = len(full_means)
        self.steps = np.array(steps)
        self.freedom = (self.steps - 1) * (systems - 1)
        self.critical = np.array([range_quantile(systems, freedom) for freedom in self.freedom.tolist()])
        self.pairs = np.triu_indices(systems, 1)
        self.full_signs = np.sign(self.differences(full_means[None, None]))

    def measure(self, scores: Floats, turns: Floats) -> Floats:
        """From scores by resample, topic and system: a point's five figures, each by resample and number of topics."""
        first = (turns[:, None] < self.steps[:, None]).astype(float)
        last = (turns[:, None] >= turns.shape[1] - self.steps[:, None]).astype(float)
        means, others = (chosen @ scores / self.steps[:, None] for chosen in (first, last))
        systems = scores.shape[2]
        squares = (first @ scores.var(axis=2)[:, :, None])[:, :, 0] - self.steps * means.var(axis=2)
        least = self.critical * np.sqrt(np.maximum(squares, 0) * systems / self.freedom / self.steps)
        size = max(PAIRS_AT_A_TIME // (len(self.pairs[0]) * len(self.steps)), 1)
        parts = (slice(start, start + size) for start in range(0, len(scores), size))
        compared = np.concatenate([self.compare(means[part], others[part], least[part]) for part in parts], axis=1)
        return np.concatenate([means.mean(axis=2)[None], compared])

    def differences(self, means: Floats) -> Floats:
        """By pair first. Single precision is twice as fast, and evens out the last bits of sums that ought to tie."""
        by_system = np.ascontiguousarray(means.transpose(2, 0, 1), np.float32)
        return np.asarray(by_system[self.pairs[0]] - by_system[self.pairs[1]])

    def compare(self, means: Floats, others: Floats, least: Floats) -> Floats:
        differences = self.differences(means)
        gaps, signs = abs(differences), np.sign(differences)
        taus = (tau_of(signs, each) for each in (self.full_signs, np.sign(self.differences(others))))
        significant = (gaps > least.astype(np.float32)).mean(axis=0, dtype=np.float32)
        return np.array([gaps.mean(axis=0), *taus, significant], float)


def tau_of(signs: Floats, others: Floats) -> Floats:
    """Kendall's tau-b from the signs of the pairs. A ranking that is all ties agrees with none, and gives 0."""

    def dot(one: Floats, other: Floats) -> Floats:
        products: Floats = np.einsum("p...,p...->...", one, other).astype(float)
        return products

    return ratio(dot(signs, others), np.sqrt(dot(signs, signs) * dot(others, others)))
