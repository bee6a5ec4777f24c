"""More topics or more references? A generalizability study of the differences between systems.

A system's score on a topic departs from its usual distance to the others for two reasons: the topic suits it, or the
references happen to. Only the second shrinks with more references. So over n topics with k references each, the error
of a system's mean has the variance (topic + reference / k) / n.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import exp, sqrt
from typing import Literal, NamedTuple

import numpy as np

from evaluation.rouge.arrays import Floats, ratio
from evaluation.stats.distributions import t_quantile
from evaluation.stats.reference_counts import ReferenceCounts

FEWEST_TOPICS = 10  # in all; below it the bootstrap is too sure of itself
FEWEST_WITH_TWO_REFERENCES = 5
MOST_REFERENCES = 20  # that a plan gives to a topic
SURE = 0.975  # of the resamples, so that a verdict is a two-sided test at 5%
LEAD = 1.1  # times the other plan's gain, since the model is an approximation and no resample can show its error
NORMAL_QUANTILE = 1.959964


class Budget(NamedTuple):
    hours: float  # to spend beyond the work that is done
    topic_hours: float  # for all that a topic takes but its references
    reference_hours: float

    def cost(self, topics: int, references: int) -> float:
        return topics * self.topic_hours + references * self.reference_hours


class Design(NamedTuple):
    """How many topics have each number of references."""

    topics_by_references: dict[int, int]

    @classmethod
    def of(cls, references: Sequence[int]) -> "Design":
        return cls({count: references.count(count) for count in sorted(set(references))})

    @property
    def topics(self) -> int:
        return sum(self.topics_by_references.values())

    @property
    def references(self) -> int:
        return sum(count * topics for count, topics in self.topics_by_references.items())

    @property
    def usual_references(self) -> int:
        return max(sorted(self.topics_by_references), key=self.topics_by_references.__getitem__)

    @property
    def mean_inverse(self) -> float:
        return sum(topics / count for count, topics in self.topics_by_references.items()) / self.topics

    def with_topics(self, added: int) -> "Design":
        usual = self.usual_references
        return Design(self.topics_by_references | {usual: self.topics_by_references[usual] + added})

    def with_references(self, added: int) -> "Design":
        """Each goes to a topic that has fewest, where it does most good."""
        counts = dict(self.topics_by_references)
        while added and (fewest := min(counts)) < MOST_REFERENCES:
            raised = min(added, counts[fewest])
            counts |= {fewest: counts[fewest] - raised, fewest + 1: counts.get(fewest + 1, 0) + raised}
            counts = {count: topics for count, topics in sorted(counts.items()) if topics}
            added -= raised
        return Design(counts)


@dataclass(frozen=True)
class Noise:
    """The two variances. The first of each array is the estimate, and the others come from resampling the topics."""

    topic: Floats
    reference: Floats
    topics: int  # that they were estimated on

    def variance(self, design: Design) -> Floats:
        return (self.topic + self.reference * design.mean_inverse) / design.topics

    def margin(self, design: Design) -> Floats:
        """Half the width of a 95% interval of the difference between two systems."""
        return NORMAL_QUANTILE * np.sqrt(2 * self.variance(design))

    def margin_with_interval(self, design: Design) -> tuple[float, float, float]:
        """The margin is itself an estimate. Its interval is even on a log scale, as suits a spread."""
        margins = self.margin(design)
        factor = exp(t_quantile(self.topics - 1) * margins[1:].std() / margins[0]) if margins[0] else 1
        return float(margins[0]), float(margins[0] / factor), float(margins[0] * factor)


def can_split_noise(design: Design) -> bool:
    with_two = design.topics - design.topics_by_references.get(1, 0)
    return design.topics >= FEWEST_TOPICS and with_two >= FEWEST_WITH_TWO_REFERENCES


def noise_of(topics: Sequence[ReferenceCounts], resamples: int, seed: int) -> Noise:
    """Needs two systems and two topics. Where no topic has two references, all the noise is put down to topics."""
    count = len(topics)
    draws = np.random.default_rng(seed).multinomial(count, np.full(count, 1 / count), resamples)
    weights = np.vstack([np.ones(count), draws])
    total = interaction(np.array([topic.full_scores() for topic in topics]), weights)
    total[1:] *= count / (count - 1)  # a resample repeats topics, and so varies this much less
    inverses = np.array([1 / topic.references for topic in topics])
    telling = weights * inverses * (inverses < 1)
    reference = ratio(telling @ np.array([topic.reference_variance() for topic in topics]), telling.sum(axis=1))
    mean_inverse = weights @ inverses / count
    reference = np.minimum(reference, total / mean_inverse)
    return Noise(np.maximum(total - reference * mean_inverse, 0), reference, count)


def interaction(scores: Floats, weights: Floats) -> Floats:
    """The residual mean square of topics by systems, with the topics repeated as often as each row of weights says."""
    topics, systems = scores.shape
    centred = scores - scores.mean(axis=1, keepdims=True)
    squares = weights @ (centred**2).sum(axis=1) - ((weights @ centred) ** 2).sum(axis=1) / topics
    mean_squares: Floats = np.maximum(squares, 0) / ((topics - 1) * (systems - 1))
    return mean_squares


@dataclass(frozen=True)
class Plans:
    """Ways to spend a budget. The first two build on the present design."""

    more_topics: Design
    more_references: Design
    afresh: Design  # the best even design for what the present one cost, and the budget too
    winner: Literal["topics", "references"] | None  # None where it is too close to call
    break_even: float  # the hours for a topic above which more references do better; 0 if they always do


def affordable(hours: float, each: float) -> int:
    return int(hours / each + 1e-9)  # 0.3 / 0.1 is just under 3


def spent_on_topics(present: Design, budget: Budget) -> Design:
    return present.with_topics(affordable(budget.hours, budget.cost(1, present.usual_references)))


def spent_on_references(present: Design, budget: Budget) -> Design:
    return present.with_references(affordable(budget.hours, budget.reference_hours))


def plans_for(noise: Noise, present: Design, budget: Budget) -> Plans:
    topics, references = spent_on_topics(present, budget), spent_on_references(present, budget)
    by_topics, by_references = (noise.variance(present) - noise.variance(each) for each in (topics, references))
    hours = budget.cost(present.topics, present.references) + budget.hours
    even = (Design({count: affordable(hours, budget.cost(1, count))}) for count in range(1, MOST_REFERENCES + 1))
    afresh = min((design for design in even if design.topics >= 2), key=lambda design: noise.variance(design)[0])
    return Plans(
        topics,
        references,
        afresh,
        "topics" if leads(by_topics, by_references) else "references" if leads(by_references, by_topics) else None,
        break_even(noise, present, references, budget),
    )


def leads(gains: Floats, others: Floats) -> bool:
    return bool((gains > LEAD * others)[1:].mean() >= SURE)


def break_even(noise: Noise, present: Design, rival: Design, budget: Budget) -> float:
    """Infinite where the rival design gains nothing."""
    now, target = float(noise.variance(present)[0]), float(noise.variance(rival)[0])
    if target >= now:
        return float("inf")
    # With t topics in all, the variance is (now * n² + (t - n) * each) / t². Solve that for the rival's variance.
    each = float(noise.variance(Design({present.usual_references: 1}))[0])
    rest = now * present.topics**2 - each * present.topics
    needed = (each + sqrt(max(each**2 + 4 * target * rest, 0))) / (2 * target) - present.topics
    return max(budget.hours / needed - present.usual_references * budget.reference_hours, 0)
