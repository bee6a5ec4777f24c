"""Checks the reference study's forecasts and the assessors' intervals where the truth is known.

Run it as `python -m benchmarks.study_simulation`.
"""

import argparse
from collections.abc import Callable, Iterator
from itertools import product

import numpy as np

from benchmarks.simulated_world import Said, World, graded
from benchmarks.timing import print_row
from evaluation.stats.agreement import grade_alpha
from evaluation.stats.budget import Budget, Design, noise_of, plans_for
from evaluation.stats.harshness import leanings
from evaluation.stats.reference_counts import ReferenceCounts

TOPICS_FOR_TRUTH, RESAMPLES = 20_000, 1000
MEASURES = {"Recall": Said.as_recall, "Pyramid": Said.as_pyramid}
CAMPAIGNS = [(32, 50, 4), (32, 20, 2), (2, 50, 4), (5, 10, 2)]  # systems, topics and references


def true_variances(
    world: World, counted: Callable[[Said], ReferenceCounts], references: int, topics: int
) -> tuple[float, float]:
    """Of the difference between two systems on one topic, by brute force: with so many references, and twice as many.

    Pyramid scores grow with the references, and the gaps with them, so the second is put on the scale of the first.
    """
    random = np.random.default_rng(0)
    chosen = (np.arange(2 * references) < [[references], [2 * references]]).astype(float)
    scores = np.array([counted(world.topic(random, 2 * references)).scores(chosen) for _ in range(topics)])
    means = scores.mean(axis=0)
    now, doubled = 2 * (scores - means).var(axis=2, ddof=1).mean(axis=0)
    return now, doubled * means[0].var() / means[1].var()


def forecasts(systems: int, topics: int, references: int, measure: str, trials: int) -> Iterator[str]:
    """The budget doubles the references. A topic's cost makes the two plans tie, or one of them buy twice as much."""
    world, counted = World(tuple(np.linspace(0.2, 0.8, systems))), MEASURES[measure]
    now, doubled = true_variances(world, counted, references, TOPICS_FOR_TRUTH)
    present, tying = Design({references: topics}), topics * (now / doubled - 1)
    budgets = [Budget(topics * references, topics * references / round(tying * f) - references, 1) for f in (2, 1, 0.5)]
    random, rows = np.random.default_rng(1), []
    for _ in range(trials):
        noise = noise_of([counted(world.topic(random, references)) for _ in range(topics)], RESAMPLES, 0)
        plans = [plans_for(noise, present, budget) for budget in budgets]
        row = []
        for design, variance in (plans[1].more_topics, now), (plans[1].more_references, doubled):
            margin, low, high = np.array(noise.margin_with_interval(design)) / 1.96 / (variance / design.topics) ** 0.5
            row += [margin, low <= 1 <= high]
        cheap, even, dear = (each.winner for each in plans)
        right, wrong = (cheap == "topics") + (dear == "references"), (cheap == "references") + (dear == "topics")
        rows.append([*row, even is not None, right / 2, wrong / 2])
    means = np.mean(rows, axis=0)
    yield from (f"{means[place]:.2f}×, {means[place + 1]:.0%}" for place in (0, 2))
    yield from (f"{share:.1%}" for share in means[4:])


def coverage(topics: int, assessors: int, trials: int) -> tuple[float, float]:
    """Of the intervals of alpha, and of the leanings."""
    random, true = np.random.default_rng(2), np.linspace(-0.5, 0.5, assessors)
    true_alpha = 1 - (0.5 + true.var(ddof=1)) / (1.5 + true.var())
    alphas, habits = [], []
    for _ in range(trials):
        ratings = graded(random, topics, true)
        low, high = grade_alpha(ratings, is_ordinal=False).interval
        alphas.append(low <= true_alpha <= high)
        found = leanings(ratings)
        centre = true[list(found)].mean()
        habits += [abs(each.estimate - true[who] + centre) <= each.margin for who, each in found.items() if each.margin]
    return float(np.mean(alphas)), float(np.mean(habits))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=400)
    trials = parser.parse_args().trials
    forecast = ["More topics: forecast, coverage", "More references: forecast, coverage"]
    print_row("Systems, topics, references", "Measure", *forecast, "Verdict on a tie", "Right verdict", "Wrong verdict")
    print_row(*["---"] * 7)
    for sizes, measure in product(CAMPAIGNS, MEASURES):
        print_row(", ".join(map(str, sizes)), measure, *forecasts(*sizes, measure, trials))
    print()
    print_row("Topics", "Assessors", "Alpha’s interval covers", "A leaning’s interval covers")
    print_row(*["---"] * 4)
    for topics, assessors in (5, 2), (10, 3), (50, 10):
        print_row(str(topics), str(assessors), *(f"{share:.1%}" for share in coverage(topics, assessors, trials)))


if __name__ == "__main__":
    main()
