"""How often the findings' tests reject a true null hypothesis, and how often their intervals cover the truth.

Run it as `python -m benchmarks.findings_simulation`.
"""

import argparse
from collections.abc import Callable
from math import comb

import numpy as np

from benchmarks.timing import print_row
from evaluation.stats import correlation, paired
from evaluation.stats.distributions import ALPHA
from evaluation.stats.groups import friedman, tukey
from evaluation.stats.means import mean_of

SIZES = [(32, 50), (25, 20), (5, 10)]  # systems and topics
Model = Callable[[np.random.Generator, int, int], np.ndarray]


def skewed(random: np.random.Generator, systems: int, topics: int) -> np.ndarray:
    """Like ROUGE-2: a long upper tail, and more spread on easy topics."""
    return random.gamma(6, 0.015, topics) * random.gamma(8, 1 / 8, (systems, topics))


def unequal(random: np.random.Generator, systems: int, topics: int) -> np.ndarray:
    """The same means, but the most erratic system has twice the spread of the steadiest."""
    shapes = np.linspace(0.25, 0.5, systems)[:, None] ** -2
    return random.gamma(6, 0.015, topics) * random.gamma(shapes, 1 / shapes, (systems, topics))


def grades(random: np.random.Generator, systems: int, topics: int) -> np.ndarray:
    return (random.normal(2.6, 0.6, topics) + random.normal(0, 0.9, (systems, topics))).round().clip(1, 5)


def rejections(block: np.ndarray, is_grade: bool) -> list[bool]:
    """By the groups, by each test of one pair, and by each corrected test of the pair that is furthest apart."""
    first, second = np.triu_indices(len(block), 1)
    differences = block[first] - block[second]
    furthest = differences[(differences.sum(1) ** 2 / np.maximum((differences**2).sum(1), 1e-12)).argmax()]
    found = [(friedman if is_grade else tukey)(block).differing_pairs > 0]
    for pair, comparisons in (block[0] - block[-1], 1), (furthest, comb(len(block), 2)):
        resamples = paired.resamples_for(comparisons)
        ps = paired.bootstrap_p(pair, resamples), paired.permutation_p(pair, resamples), paired.wilcoxon_p(pair)
        found += [paired.corrected(p, comparisons) <= ALPHA for p in ps]
    return found


def error_rates(model: Model, systems: int, topics: int, trials: int) -> np.ndarray:
    random = np.random.default_rng(0)
    return np.mean([rejections(model(random, systems, topics), model is grades) for _ in range(trials)], 0)


def mean_coverage(model: Model, topics: int, trials: int) -> float:
    random = np.random.default_rng(0)
    truth = model(random, 1, 1_000_000).mean()
    means = (mean_of(model(random, 1, topics)[0]) for _ in range(trials))
    return float(np.mean([each.low <= truth <= each.high for each in means]))


def two_measures(random: np.random.Generator, systems: int, topics: int) -> np.ndarray:
    """By measure, topic and system. The systems' true means correlate at 0.85, and the rest at 0.5."""

    def correlated(rho: float, *shape: int) -> np.ndarray:
        return np.moveaxis(random.multivariate_normal([0, 0], [[1, rho], [rho, 1]], shape), -1, 0)

    return 0.6 * correlated(0.85, 1, systems) + correlated(0.5, topics, 1) + correlated(0.5, topics, systems)


def correlation_coverage(systems: int, topics: int, trials: int, resamples: int = correlation.RESAMPLES) -> np.ndarray:
    """By level and coefficient. The truth is the value among endless systems and topics."""
    random = np.random.default_rng(0)
    rhos = np.array([0.85, (0.36 * 0.85 + 0.5) / 1.36])
    truth = np.stack([rhos, 6 / np.pi * np.arcsin(rhos / 2), 2 / np.pi * np.arcsin(rhos)], 1)
    covered = []
    for _ in range(trials):
        scores = two_measures(random, systems, topics)
        draws = correlation.draws(scores, resamples)
        levels = correlation.resampled_system_level, correlation.resampled_summary_level
        low, high = correlation.percentile_interval(np.stack([level(scores, *draws)[..., 0, 1] for level in levels], 1))
        covered.append((low <= truth) & (truth <= high))
    return np.mean(covered, 0)


def print_table(header: list[str], rows: list[list[str]]) -> None:
    for row in [header, ["---"] * len(header), *rows]:
        print_row(*row)
    print()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=1000)
    trials = parser.parse_args().trials
    tests = ["Bootstrap", "Permutation", "Wilcoxon"]
    rows = []
    for model in skewed, unequal, grades:
        for systems, topics in SIZES:
            rates = [*error_rates(model, systems, topics, trials), mean_coverage(model, topics, 10 * trials)]
            rows.append([model.__name__, f"{systems} × {topics}", *(f"{rate:.1%}" for rate in rates)])
    header = ["Scores", "Systems × topics", "Groups", *tests, *(f"{each}, corrected" for each in tests), "Coverage"]
    print_table(header, rows)
    rows = [
        [f"{systems} × {topics}", *(f"{rate:.1%}" for rate in correlation_coverage(systems, topics, trials).ravel())]
        for systems, topics in [*SIZES[:2], (10, 10), (5, 5)]
    ]
    levels = [f"{level}, {name}" for level in ("System", "Summary") for name in correlation.COEFFICIENTS]
    print_table(["Systems × topics", *levels], rows)


if __name__ == "__main__":
    main()
