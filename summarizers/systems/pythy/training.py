"""Pairwise ranking: logistic regression on the differences between a better and a worse sentence's features."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from annotation.jobs.progress import Progress
from summarizers.systems.cluster import Example
from summarizers.systems.fingerprints import fingerprint, folds_of
from summarizers.systems.postings import Floats
from summarizers.systems.preparation.terms import terms_of
from summarizers.systems.pythy.assembly import assemble
from summarizers.systems.pythy.features import FEATURES, Background, Inventory
from summarizers.systems.pythy.targets import Grader
from summarizers.systems.search import candidates_of

LOSSES = {"oracle": Grader.oracle, "scu": Grader.scu, "frequency": Grader.frequency}
PAIRS = 600  # for each topic and loss
RIDGE = 1e-4
NEWTON_STEPS = 20
DISCOUNTS = (0.2, 0.35, 0.5, 0.65, 0.8)
FEWEST_SETS = 8  # of unrelated documents, for a word to enter the background
TOPICS_FOR_DISCOUNT = 40


def train(examples: Sequence[Example], progress: Progress) -> dict[str, Any]:
    random = np.random.default_rng(0)
    backgrounds = backgrounds_of(examples)
    differences: dict[str, list[Floats]] = {loss: [] for loss in LOSSES}
    for index, example in enumerate(examples):
        progress("Grading sentences", index, len(examples))
        inventory, cluster = Inventory(example.cluster, backgrounds), example.cluster
        grader = Grader(example, inventory, candidates_of(cluster.sentences, cluster.language, shorten=True))
        features = inventory.features(grader.candidates, grader.found)
        for loss, grade in LOSSES.items():
            differences[loss].append(sample_pairs(features, grade(grader), random))
    pairs = {loss: np.concatenate(each) for loss, each in differences.items()}
    # Each loss is fitted alone as well, for the ablations.
    weights = {loss: fit([each]) for loss, each in pairs.items() if len(each)}
    weights["all"] = fit([each for each in pairs.values() if len(each)])
    sample = examples[:: math.ceil(len(examples) / TOPICS_FOR_DISCOUNT)]
    return {
        "backgrounds": backgrounds,
        "weights": {loss: dict(zip(FEATURES, each.round(5).tolist(), strict=True)) for loss, each in weights.items()},
        "discount": best_discount(sample, backgrounds, weights["all"], progress),
    }


def backgrounds_of(examples: Sequence[Example]) -> dict[str, Background]:
    backgrounds: dict[str, Background] = {}
    for language in sorted({example.cluster.language for example in examples}):
        own = [example for example in examples if example.cluster.language == language]
        references: Counter[str] = Counter()
        sets = defaultdict(set)
        for number, members in enumerate(folds_of([fingerprint(example.cluster) for example in own], len(own))):
            for stems in (terms_of(text, language).stems for index in members for text in own[index].references):
                for entry in {*stems, *map(" ".join, pairwise(stems))}:
                    references[entry] += 1
                    sets[entry].add(number)
        total = sum(len(example.references) for example in own)
        common = sorted(entry for entry in sets if len(sets[entry]) >= FEWEST_SETS)
        backgrounds[language] = {entry: round(math.log1p(50 * references[entry] / total), 2) for entry in common}
    return backgrounds


def sample_pairs(features: Floats, grades: Floats, random: np.random.Generator) -> Floats:
    """A uniform sample of the pairs whose grades differ, as the better one's features less the worse one's."""
    ranked = np.argsort(grades, kind="stable")
    below = np.searchsorted(grades[ranked], grades)
    if not below.any():
        return features[:0]
    better = random.choice(len(grades), PAIRS, p=below / below.sum())
    return np.asarray(features[better] - features[ranked[random.integers(below[better])]])


def fit(losses: Sequence[Floats]) -> Floats:
    """Minimizes the sum of the losses' means of log(1 + e^-(w·difference)), by Newton's method."""
    weights = np.zeros(len(FEATURES))
    for _ in range(NEWTON_STEPS):
        gradient, hessian = RIDGE * weights, RIDGE * np.eye(len(weights))
        for pairs in losses:
            wrong = 0.5 - 0.5 * np.tanh(pairs @ weights / 2)
            gradient = gradient - wrong @ pairs / len(pairs)
            hessian = hessian + pairs.T * (wrong * (1 - wrong)) @ pairs / len(pairs)
        weights = weights - np.linalg.solve(hessian, gradient)
    return weights


def best_discount(
    examples: Sequence[Example], backgrounds: Mapping[str, Background], weights: Floats, progress: Progress
) -> float:
    """The one whose summaries match the references best."""
    totals = np.zeros(len(DISCOUNTS))
    for index, example in enumerate(examples):
        progress("Choosing the discount", index, len(examples))
        inventory = Inventory(example.cluster, backgrounds)
        for place, discount in enumerate(DISCOUNTS):
            summary = assemble(inventory, weights, discount=discount, shorten=True, beam=0)
            hits = Grader(example, inventory, summary).hits()
            totals[place] += sum(hits.gains(tuple(range(line)))[line] for line in range(len(summary)))
    return DISCOUNTS[int(totals.argmax())]
