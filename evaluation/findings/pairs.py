"""Every pair of measures, on the systems and topics that both cover, correlated at each level."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import combinations
from typing import NamedTuple

import numpy as np

from evaluation.findings.grids import Grid
from evaluation.rouge.arrays import Floats
from evaluation.stats import correlation
from evaluation.stats.means import Mask, shared_block

FEWEST_SYSTEMS = 3
FEWEST_POOLED = 10
FEWEST_TO_RESAMPLE = 5  # topics, and systems where they are resampled too


class Level(NamedTuple):
    key: str
    title: str
    caption: str
    correlate: Callable[[Floats], Floats]
    resample: Callable[[Floats, Floats, Floats], Floats]


SYSTEM = Level(
    "system",
    "System level",
    "Between the systems' means.",
    correlation.system_level,
    correlation.resampled_system_level,
)
SUMMARY = Level(
    "summary",
    "Summary level",
    "Across the systems within one topic, averaged over the topics on which both measures vary.",
    correlation.summary_level,
    correlation.resampled_summary_level,
)
POOLED = Level(
    "pooled",
    "All summaries pooled",
    "Across all summaries, for pairs with too few systems. Differences between topics count here too.",
    correlation.pooled_level,
    correlation.resampled_pooled_level,
)


@dataclass(eq=False)
class Pair:
    first: Grid
    second: Grid
    systems: Mask
    topics: Mask
    values: dict[Level, Floats] = field(default_factory=dict)  # by coefficient
    intervals: dict[Level, tuple[Floats, Floats]] = field(default_factory=dict)

    @property
    def size(self) -> tuple[int, int]:
        return int(self.systems.sum()), int(self.topics.sum())

    @property
    def levels(self) -> list[Level]:
        systems, topics = self.size
        return [SYSTEM, SUMMARY] if systems >= FEWEST_SYSTEMS else [POOLED] * (systems * topics >= FEWEST_POOLED)

    @property
    def can_resample(self) -> bool:
        systems, topics = self.size
        return topics >= FEWEST_TO_RESAMPLE and not FEWEST_SYSTEMS <= systems < FEWEST_TO_RESAMPLE

    def sides(self, last: str) -> tuple[Grid, Grid]:
        """With that measure second, if it is one of them."""
        return (self.second, self.first) if self.first.measure.key == last else (self.first, self.second)

    def scores(self, grid: Grid) -> Floats:
        """By topic and system."""
        return grid.values[self.systems][:, self.topics].T


def pairs_of(grids: list[Grid]) -> list[Pair]:
    """Those that share enough scores to correlate."""
    systems = grids[0].systems[:, None]
    blocks: dict[bytes, tuple[Mask, Mask]] = {}
    pairs = []
    for first, second in combinations(grids, 2):
        both = systems & first.known & second.known
        if (key := both.tobytes()) not in blocks:
            blocks[key] = shared_block(np.where(both, 0, np.nan))
        pairs.append(Pair(first, second, *blocks[key]))
    return [pair for pair in pairs if pair.levels]


def batches(pairs: list[Pair]) -> list[tuple[Floats, list[tuple[Pair, int, int]]]]:
    """Pairs on the same systems and topics are worked out together: their scores, and each one's places in them."""
    alike = defaultdict(list)
    for pair in pairs:
        alike[pair.systems.tobytes(), pair.topics.tobytes()].append(pair)
    found = []
    for batch in alike.values():
        grids = {grid.measure: grid for pair in batch for grid in (pair.first, pair.second)}
        place = list(grids).index
        places = [(pair, place(pair.first.measure), place(pair.second.measure)) for pair in batch]
        found.append((np.stack([batch[0].scores(grid) for grid in grids.values()]), places))
    return found


def correlate(pairs: list[Pair]) -> None:
    for scores, places in batches(pairs):
        for level in places[0][0].levels:
            values = level.correlate(scores)
            for pair, a, b in places:
                pair.values[level] = values[:, a, b]


def add_intervals(pairs: list[Pair]) -> None:
    for scores, places in batches([pair for pair in pairs if pair.can_resample]):
        draws = correlation.draws(scores, correlation.RESAMPLES)
        for level in places[0][0].levels:
            low, high = correlation.percentile_interval(level.resample(scores, *draws))
            for pair, a, b in places:
                pair.intervals[level] = around(pair.values[level], low[:, a, b], high[:, a, b])


def around(values: Floats, low: Floats, high: Floats) -> tuple[Floats, Floats]:
    """Resampling is biased on few systems, so its interval is stretched to the estimate. NaN where it has no width."""
    has_width = high - low > 1e-9
    return np.where(has_width, np.minimum(low, values), np.nan), np.where(has_width, np.maximum(high, values), np.nan)
