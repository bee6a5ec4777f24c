"""BM25 over every match. Computing it on arrays is what keeps common words fast."""

import math
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from annotation.corpus.catalogue import Catalogue, Mask
from annotation.corpus.counts import Counts, counts_of
from annotation.corpus.index import Numbers
from annotation.corpus.query import Query

Scores = NDArray[np.float64]
K1, B = 1.2, 0.75
SHORTEST_STEM, LONGEST_ENDING = 5, 4


@dataclass
class Ranking:
    scores: Scores  # 0 for a document that does not match
    prefix: str = ""  # what stood in for an unfinished word
    unknown: list[str] = field(default_factory=list)  # words that no document has


def rank(catalogue: Catalogue, query: Query) -> Ranking:
    ranking = Ranking(np.zeros(len(catalogue)))
    has_required = np.ones(len(catalogue), dtype=bool)
    for phrase, words in (query.required | query.optional).items():
        counts = counts_of(catalogue, phrase)
        if phrase in query.required:
            has_required &= counts > 0
        elif words == (query.unfinished,) and not counts.any():
            ranking.prefix, counts = completed(catalogue, query.unfinished)
        if len(words) == 1 and not counts.any():
            ranking.unknown += words
        add_weights(ranking.scores, catalogue, counts)
    ranking.scores *= has_required
    return ranking


def completed(catalogue: Catalogue, word: str) -> tuple[str, Counts]:
    """A word that is half typed may stop short of its stem (`elec`) or run past it (`electio`)."""
    counts = np.zeros(len(catalogue), dtype=np.uint8)
    counts[catalogue.holding([(word,)], is_prefix=True)[0]] = 1
    if counts.any():
        return word, counts
    for length in reversed(range(max(SHORTEST_STEM, len(word) - LONGEST_ENDING), len(word))):
        if (stem_counts := counts_of(catalogue, (word[:length],))).any():
            return word[:length], stem_counts
    return "", counts


def add_weights(scores: Scores, catalogue: Catalogue, counts: Counts) -> None:
    places = np.flatnonzero(counts > 0)
    rarity = math.log(1 + (len(catalogue) - len(places) + 0.5) / (len(places) + 0.5))
    found = counts[places]
    scores[places] += rarity * found / (found + K1 * (1 - B + B * catalogue.relative_lengths[places]))


def best_first(scores: Scores, matches: Mask, count: int) -> Numbers:
    """The places of the best matches. Equals keep the order of import, so that pages never overlap."""
    places = np.flatnonzero(matches)
    if 0 < count < len(places):
        places = places[scores[places] >= np.partition(scores[places], -count)[-count]]
    return places[np.argsort(-scores[places], kind="stable")][:count]
