"""Which systems differ. A block has a row for each system, a column for each topic, and no gaps."""

import math
from string import ascii_uppercase
from typing import NamedTuple

import numpy as np

from evaluation.rouge.arrays import Floats
from evaluation.stats.distributions import chi_square_tail, f_tail, range_quantile
from evaluation.stats.errors import TooLittleData
from evaluation.stats.means import FEWEST_TOPICS
from evaluation.stats.ranks import mean_ranks, tied


class Grouping(NamedTuple):
    centres: Floats  # each system's mean, or its mean rank
    least_difference: float  # between two centres, to be significant among all pairs
    statistic: float
    degrees: tuple[int, ...]
    p: float  # that no system differs

    @property
    def differing_pairs(self) -> int:
        return int((self.centres[:, None] - self.centres > self.least_difference).sum())

    def groups(self) -> list[list[int]]:
        """For each system, the numbers of its groups. Two systems share one exactly if they do not differ."""
        order = np.argsort(-self.centres, kind="stable")
        ordered = self.centres[order]
        ends = (ordered[:, None] - ordered <= self.least_difference).sum(1)
        groups: list[list[int]] = [[] for _ in order]
        for number, start in enumerate(np.flatnonzero(np.diff(ends, prepend=0))):
            for system in order[start : ends[start]]:
                groups[system].append(number)
        return groups


def letter(number: int) -> str:
    """A to Z, and then AA."""
    return (letter(number // 26 - 1) if number >= 26 else "") + ascii_uppercase[number % 26]


def require_block(block: Floats) -> None:
    if len(block) < 2:
        raise TooLittleData("Testing for differences takes two systems with scores on the same topics.")
    if block.shape[1] < FEWEST_TOPICS:
        raise TooLittleData(f"Intervals and tests take scores on at least {FEWEST_TOPICS} topics.")


def tukey(block: Floats) -> Grouping:
    """Two-way ANOVA by system and topic, then Tukey's honestly significant difference."""
    require_block(block)
    systems, topics = block.shape
    means = block.mean(1)
    residuals = block - means[:, None] - block.mean(0) + block.mean()
    if not tied(residuals).any():
        raise TooLittleData("The gaps between the systems are the same on every topic, so chance cannot be estimated.")
    df = (systems - 1) * (topics - 1)
    variance = float((residuals**2).sum()) / df / topics
    f = float(means.var(ddof=1)) / variance
    least = range_quantile(systems, df) * math.sqrt(variance)
    return Grouping(means, least, f, (systems - 1, df), f_tail(f, systems - 1, df))


def variance_shares(block: Floats) -> tuple[float, float, float]:
    """The shares of the sum of squares that lie between systems, between topics, and in the rest."""
    systems, topics = (float(block.mean(axis).var() / block.var()) for axis in (1, 0))
    return systems, topics, max(0.0, 1 - systems - topics)


def friedman(block: Floats) -> Grouping:
    """Friedman's test on the ranks within each topic, then Tukey's difference of mean ranks. Both allow for ties."""
    require_block(block)
    systems, topics = block.shape
    ranks = mean_ranks(block.T)
    variance = float(ranks.var(1, ddof=1).mean()) / topics
    if not variance:
        raise TooLittleData("The systems have the same grade on every topic, so there is nothing to test.")
    means = ranks.mean(0)
    chi_square = (systems - 1) * float(means.var(ddof=1)) / variance
    least = range_quantile(systems, math.inf) * math.sqrt(variance)
    return Grouping(means, least, chi_square, (systems - 1,), float(chi_square_tail(chi_square, systems - 1)))
