"""Averages over evaluations, printed as the script prints them."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

import numpy as np

from evaluation.rouge.arrays import Floats, Strings, ratio
from evaluation.rouge.bootstrap import estimates, sample_sums
from evaluation.rouge.measures import Measure
from evaluation.rouge.scoring import f_measure, scores

MOST_SAMPLE_SUMS = 1 << 21  # in memory at a time


class Averaging(NamedTuple):
    unit: Literal["evaluation", "token", "totals"] = "evaluation"
    alpha: float = 0.5
    samples: int = 1000
    confidence: str = "95"  # printed as it was typed


class Report:
    """`counts` is what `scoring.count` gave. `columns` maps each peer and evaluation ID to its place in them."""

    def __init__(
        self,
        measures: Sequence[Measure],
        counts: Floats,
        columns: Mapping[str, Mapping[str, int]],
        averaging: Averaging,
    ) -> None:
        self.measures, self.averaging = measures, averaging
        self.values = scores(measures, counts, averaging.alpha) if averaging.unit == "evaluation" else counts
        # The script resamples in the byte order of these keys.
        self.columns = {
            peer: dict(sorted((f"{evaluation}.{peer}", column) for evaluation, column in columns[peer].items()))
            for peer in sorted(columns)
        }
        self.estimates = {} if averaging.unit == "totals" else self.estimate()

    def of_peer(self, peer: str) -> Floats:
        return self.values[:, :, list(self.columns[peer].values())]

    def estimate(self) -> dict[str, Floats]:
        """For each peer: by measure, then recall, precision and F, the average and its bounds."""
        # Peers with as many evaluations get the same draws.
        by_size = defaultdict(list)
        for peer, columns in self.columns.items():
            by_size[len(columns)].append(peer)
        found: dict[str, Floats] = {}
        at_once = MOST_SAMPLE_SUMS // (self.averaging.samples * 3 * len(self.measures)) + 1
        for peers in by_size.values():
            for first in range(0, len(peers), at_once):
                batch = peers[first : first + at_once]
                found.update(zip(batch, self.resample(batch), strict=True))
        return found

    def resample(self, peers: list[str]) -> Floats:
        values = np.ascontiguousarray(np.array([self.of_peer(peer) for peer in peers]).transpose(3, 1, 2, 0))
        size, *shape = values.shape
        sums = sample_sums(values.reshape(size, -1), self.averaging.samples).reshape(-1, *shape)
        return estimates(self.sample_scores(sums, size), float(self.averaging.confidence)).T

    def sample_scores(self, sums: Floats, size: int) -> Floats:
        if self.averaging.unit == "evaluation":
            return sums / size
        recall, precision = ratio(sums[:, 2], sums[:, 0]), ratio(sums[:, 2], sums[:, 1])
        return np.stack([recall, precision, f_measure(recall, precision, self.averaging.alpha)], axis=1)

    def interval(self, average: float, low: float, high: float) -> str:
        return f"{average:7.5f} ({self.averaging.confidence}%-conf.int. {low:7.5f} - {high:7.5f})"

    def text(self, details: bool) -> str:
        fields = self.fields() if details else None
        return "".join([block for peer in self.columns for block in self.blocks(peer, fields)])

    def fields(self) -> Strings:
        """The values as they are printed. Most occur many times, so each is formatted once."""
        distinct, places = np.unique(self.values, return_inverse=True)
        pattern = "%7.5f" if self.averaging.unit == "evaluation" else "%.15g"
        return np.array([pattern % value for value in distinct.tolist()], object)[places]

    def blocks(self, peer: str, fields: "Strings | None") -> Iterator[str]:
        keys = printing_order(list(self.columns[peer]))
        columns = np.array([self.columns[peer][key] for key in keys])
        for row, measure in enumerate(self.measures):
            name = f"{peer} {measure.label}"
            yield "-" * 45 + "\n"
            yield from (f"{name} {line}\n" for line in self.summary(peer, row))
            if fields is not None:
                yield "." * 45 + "\n"
                lines = zip(keys, *fields[:, row, columns].tolist(), strict=True)
                yield "".join([f"{name} Eval {key} R:{r} P:{p} F:{f}\n" for key, r, p, f in lines])

    def summary(self, peer: str, row: int) -> list[str]:
        if self.averaging.unit == "totals":
            model, own, hits = map(int, self.of_peer(peer)[:, row].cumsum(axis=1)[:, -1])
            return [f"M_count: {model} P_count: {own} H_count: {hits}"]
        averages = zip("RPF", self.estimates[peer][row].tolist(), strict=True)
        return [f"Average_{letter}: {self.interval(*estimate)}" for letter, estimate in averages]


def printing_order(keys: list[str]) -> list[str]:
    """From byte order to the script's, in which keys that start with digits go by that number."""
    numbered = [key for key in keys if "0" <= key < ":"]
    if not numbered:
        return keys
    first = keys.index(numbered[0])
    numbered.sort(key=lambda key: int(key[: len(key) - len(key.lstrip("0123456789"))]))
    return [*keys[:first], *numbered, *keys[first + len(numbered) :]]
