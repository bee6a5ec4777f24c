"""How far above or below the others each assessor grades, on the items that they share.

A grade is taken as the item's worth plus the assessor's leaning, and both are fitted by least squares. So an assessor
does not look harsh for having had poor summaries, or a generous partner.
"""

from typing import NamedTuple

import numpy as np

from evaluation.rouge.arrays import Floats, Ints
from evaluation.stats.agreement import FEWEST_TOPICS, Ratings, jackknife_margin

# Only differences between leanings are known. This centres them on 0, in each group that shared items link.
RIDGE = 1e-6


class Leaning(NamedTuple):
    items: int
    estimate: float  # below 0 is harsh
    margin: float | None  # half its 95% interval over topics

    @property
    def interval(self) -> tuple[float, float] | None:
        return (self.estimate - self.margin, self.estimate + self.margin) if self.margin else None


def leanings(paired: Ratings) -> dict[int, Leaning]:
    """By assessor."""
    if not len(paired.values):
        return {}
    names, numbers = np.unique(paired.assessors, return_inverse=True)
    topics = list(map(paired._replace(assessors=numbers).only, topic_rows(paired)))
    whole = sum((equations(topic, len(names)) for topic in topics), np.zeros((len(names), len(names) + 1)))
    without_each = np.array([solved(whole - equations(topic, len(names))) for topic in topics])
    topic_counts = np.bincount(np.concatenate([np.unique(topic.assessors) for topic in topics])).tolist()
    return {
        name: Leaning(items, estimate, jackknife_margin(others, count) if count >= FEWEST_TOPICS else None)
        for name, items, estimate, others, count in zip(
            names.tolist(),
            np.bincount(numbers).tolist(),
            solved(whole).tolist(),
            without_each.T,
            topic_counts,
            strict=True,
        )
    }


def topic_rows(ratings: Ratings) -> list[Ints]:
    order = ratings.topics.argsort(kind="stable")
    return np.split(order, np.flatnonzero(np.diff(ratings.topics[order])) + 1)


def equations(topic: Ratings, assessors: int) -> Floats:
    """The normal equations of the leanings, with the items eliminated. The last column is their right side."""
    items = np.unique(topic.items, return_inverse=True)[1]
    rated, grades = np.zeros((2, items.max() + 1, assessors))
    rated[items, topic.assessors], grades[items, topic.assessors] = 1, topic.values
    shares = rated / rated.sum(axis=1, keepdims=True)
    right = grades.sum(axis=0) - grades.sum(axis=1) @ shares
    return np.column_stack([np.diag(rated.sum(axis=0)) - rated.T @ shares, right])


def solved(equations: Floats) -> Floats:
    return np.asarray(np.linalg.solve(equations[:, :-1] + RIDGE * np.eye(len(equations)), equations[:, -1]))
