"""BM25 over every match. The index gives bare lists of documents, which is fast even for common words."""

import math
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from annotation.corpus.catalogue import Catalogue, Mask
from annotation.corpus.index import Numbers
from annotation.corpus.query import Phrase, Query
from annotation.corpus.terms import REPEATS, repeat_term

Scores = NDArray[np.float64]
K1, B = 1.2, 0.75


@dataclass
class Ranking:
    scores: Scores  # 0 for a document that does not match
    phrases: list[Phrase] = field(default_factory=list)
    prefix: str = ""


def rank(catalogue: Catalogue, query: Query) -> Ranking:
    ranking = Ranking(np.zeros(len(catalogue)), [*query.required, *query.optional])
    has_required = np.ones(len(catalogue), dtype=bool)
    for phrase in dict.fromkeys(ranking.phrases):
        counts = counts_of(catalogue, phrase)
        if phrase in query.required:
            has_required &= counts > 0
        elif query.unfinished and phrase == query.unfinished[1] and not counts.any():
            ranking.prefix = query.unfinished[0]
            counts[catalogue.holding(ranking.prefix, is_prefix=True)] = 1
        add_weights(ranking.scores, catalogue, counts)
    ranking.scores *= has_required
    return ranking


def counts_of(catalogue: Catalogue, phrase: Phrase) -> Scores:
    counts = np.zeros(len(catalogue))
    counts[catalogue.holding(*phrase)] = 1
    if len(phrase) == 1 and counts.any():
        for repeats in REPEATS:
            counts[catalogue.holding(repeat_term(phrase[0], repeats))] = repeats
    return counts


def add_weights(scores: Scores, catalogue: Catalogue, counts: Scores) -> None:
    places = np.flatnonzero(counts)
    rarity = math.log(1 + (len(catalogue) - len(places) + 0.5) / (len(places) + 0.5))
    damping = K1 * (1 - B + B * catalogue.lengths[places] / max(catalogue.lengths.mean(), 1))
    scores[places] += rarity * counts[places] / (counts[places] + damping)


def best_first(scores: Scores, matches: Mask, count: int) -> Numbers:
    """The places of the best matches. Equals keep the order of import, so that pages never overlap."""
    places = np.flatnonzero(matches)
    if 0 < count < len(places):
        places = places[scores[places] >= np.partition(scores[places], -count)[-count]]
    return places[np.argsort(-scores[places], kind="stable")][:count]
