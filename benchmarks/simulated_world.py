"""Writers, systems and assessors whose true qualities are known, to check what the statistics estimate of them."""

from typing import NamedTuple

import numpy as np

from evaluation.stats.agreement import Ratings
from evaluation.stats.reference_counts import PyramidCounts, ReferenceCounts

FACTS = 120


class Said(NamedTuple):
    """Which of a topic's facts each reference and each system states."""

    references: np.ndarray
    systems: np.ndarray

    def as_pyramid(self) -> PyramidCounts:
        in_pyramid = self.references.any(axis=0)
        return PyramidCounts.of(self.references[:, in_pyramid], self.systems[:, in_pyramid].astype(float))

    def as_recall(self) -> ReferenceCounts:
        pyramid = self.as_pyramid()
        return ReferenceCounts(pyramid.hits, pyramid.shared)


class World(NamedTuple):
    """Everyone picks facts at random, the important ones more often. A better system minds importance more."""

    skills: tuple[float, ...] = tuple(np.linspace(0.2, 0.8, 32))
    topic_luck: float = 0.1  # how much a system's skill varies from topic to topic
    consensus: float = 1.2  # the writers' skill

    def topic(self, random: np.random.Generator, references: int) -> Said:
        skills = random.normal(self.skills, self.topic_luck)
        writers = picked(random, np.full(references, self.consensus), random.integers(12, 21, references))
        return Said(writers, picked(random, skills, np.full(len(skills), 18)))


def picked(random: np.random.Generator, skills: np.ndarray, counts: np.ndarray) -> np.ndarray:
    keys = skills[:, None] * np.log(np.arange(1, FACTS + 1)) - random.gumbel(size=(len(skills), FACTS))
    return keys.argsort().argsort() < counts[:, None]


def graded(random: np.random.Generator, topics: int, leanings: np.ndarray, items: int = 8) -> Ratings:
    """Two of the assessors grade each topic. Worth has the variance 1, and the rest of a grade 0.5 and the leaning."""
    topic = np.arange(topics).repeat(2 * items)
    item = np.arange(topics * items).repeat(2)
    pairs = np.array([random.choice(len(leanings), 2, replace=False) for _ in range(topics)])
    side = np.tile([0, 1], topics * items)
    worth = random.normal(0, 0.3**0.5, topics)[topic] + random.normal(0, 0.7**0.5, topics * items)[item]
    mood = random.normal(0, 0.1**0.5, (topics, 2))[topic, side]
    values = worth + leanings[pairs[topic, side]] + mood + random.normal(0, 0.4**0.5, len(item))
    return Ratings(topic, item, pairs[topic, side], values)
