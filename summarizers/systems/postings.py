"""Which sentence holds which stem, and how often: a sparse matrix that needs no SciPy, whose import is slow."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import chain, count

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

MOST_ROUNDS = 200
TOLERANCE = 1e-6


class Postings:
    """Parallel arrays with an entry for each stem of each sentence, ordered by stem and then by sentence."""

    def __init__(self, sentences: Sequence[Sequence[str]]) -> None:
        numbers: defaultdict[str, int] = defaultdict(count().__next__)
        stems = np.fromiter(map(numbers.__getitem__, chain.from_iterable(sentences)), np.intp)
        self.size, self.numbers = len(sentences), dict(numbers)
        rows = np.repeat(np.arange(self.size), list(map(len, sentences)))
        pairs, counts = np.unique(stems * self.size + rows, return_counts=True)
        self.counts: Floats = counts.astype(np.float64)
        self.stems, self.rows = np.divmod(pairs, self.size)

    def by_sentence(self, values: Floats) -> Floats:
        return np.bincount(self.rows, values, self.size).astype(np.float64)

    def by_stem(self, values: Floats) -> Floats:
        return np.bincount(self.stems, values, len(self.numbers)).astype(np.float64)

    def counts_in(self, stems: Iterable[str]) -> Floats:
        """How often each of the sentences' stems occurs in another text."""
        known = np.fromiter((self.numbers[stem] for stem in stems if stem in self.numbers), np.intp)
        return np.bincount(known, minlength=len(self.numbers)).astype(np.float64)


def ratio(above: Floats, below: Floats) -> Floats:
    """0 where there is nothing to divide by."""
    return np.divide(above, below, out=np.zeros_like(above), where=below > 0)


def settled(step: Callable[[Floats], Floats], size: int) -> Floats:
    """Repeats a step, from scores of 1, until they no longer change."""
    scores: Floats = np.ones(size)
    for _ in range(MOST_ROUNDS):
        scores, before = step(scores), scores
        if np.abs(scores - before).max() < TOLERANCE:
            break
    return scores
