"""The terms of a set of wordings: how much each one says, and how far a sentence holds it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from annotation.text.matching.reading import is_unspaced
from annotation.text.matching.weights import TermWeights

Floats = NDArray[np.float64]
Terms = Sequence[str]
GRAM = 4
USUAL_LENGTH, LONGEST_LENGTH = 5, 7


class Vocabulary:
    """Needs no word list, so it serves any language: short words and words that many groups share say little."""

    def __init__(self, groups: Iterable[Iterable[str]], others: Iterable[str] = ()) -> None:
        counts = Counter(term for group in groups for term in dict.fromkeys(group))
        counts |= Counter(dict.fromkeys(others, 1))
        self.terms = numbered(counts)
        self.sharing = np.array(list(counts.values()), float)
        self.lengths = np.array([length_of(term) for term in counts], float)
        self.is_number = np.array([term.isdecimal() for term in counts], float)
        self.grams = numbered(chain.from_iterable(map(grams_of, counts)))
        self.spelling = incidence([grams_of(term) for term in counts], self.grams)

    def importance(self, weights: TermWeights) -> Floats:
        by_length = (self.lengths / USUAL_LENGTH) ** weights.length
        return np.asarray(self.sharing**weights.sharing * by_length * np.exp(weights.number * self.is_number))

    def found_in(self, sentences: Sequence[Terms]) -> Floats:
        """By sentence and term, from 0 to 1. Misspelt and related words count in part, by their runs of letters."""
        words = numbered(chain.from_iterable(sentences))
        grams = incidence(sentences, words) @ incidence([grams_of(word) for word in words], self.grams)
        return np.asarray(((grams.sign() @ self.spelling.T).toarray() / self.spelling.sum(axis=1)) ** 2)


def length_of(term: str) -> int:
    return USUAL_LENGTH if term.isdecimal() or is_unspaced(term) else min(len(term), LONGEST_LENGTH)


@lru_cache(1 << 16)
def grams_of(term: str) -> tuple[str, ...]:
    padded = f" {term} "
    if term.isdecimal():  # a number that is nearly the same is another number
        return (padded,)
    return tuple(padded[start : start + GRAM] for start in range(max(1, len(padded) - GRAM + 1)))


def numbered(items: Iterable[str]) -> dict[str, int]:
    return {item: place for place, item in enumerate(dict.fromkeys(items))}


def incidence(rows: Sequence[Iterable[str]], columns: dict[str, int]) -> csr_array:
    """1 where a row holds a column's item."""
    held = [sorted({columns[item] for item in row if item in columns}) for row in rows]
    places = np.fromiter(chain.from_iterable(held), np.int64)
    starts = np.cumsum([0, *map(len, held)])
    return csr_array((np.ones(len(places)), places, starts), shape=(len(rows), len(columns)))


def shares(rows: csr_array) -> csr_array:
    """Each row scaled to a sum of 1. An empty row stays empty."""
    return csr_array(rows.multiply(1 / np.maximum(rows.sum(axis=1), 1e-12)[:, None]))


def unit_rows(rows: csr_array) -> csr_array:
    """Each row scaled to a length of 1, so that products of rows are cosines."""
    return shares(rows.power(2)).sqrt()
