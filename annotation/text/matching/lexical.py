"""The matcher that needs no download."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from scipy.special import expit

from annotation.text.matching import grouping
from annotation.text.matching.overlap import Holdings, Overlap, Wordings
from annotation.text.matching.precedents import decided_texts, precedents
from annotation.text.matching.records import DraftScu, Duplicate, Matcher, Matches, Scu, Span
from annotation.text.matching.spans import best_span
from annotation.text.matching.vocabulary import Floats
from annotation.text.matching.weights import Weights

BATCH = 64  # passages at a time, which bounds the memory


class LexicalMatcher(Matcher):
    def __init__(self, language: str, weights: Weights) -> None:
        self.language, self.weights = language, weights
        self.name, self.signature = "lexical", f"lexical-{weights.digest()}"
        self.precedent_weights = weights.lexical_precedents
        self.threshold = round(float(self.above_chance(0.5)), 2)

    def match(self, passages: Sequence[str], scus: Sequence[Scu]) -> Matches:
        wordings, decided = Wordings(scus, self.language), decided_texts(scus)

        @lru_cache(1)
        def overlap_of(batch: int) -> Overlap:
            return Overlap(Holdings([*passages[batch * BATCH :][:BATCH], *decided], wordings), self.weights)

        def span(passage: int, scu: int) -> Span:
            return best_span(overlap_of(passage // BATCH), passage % BATCH, scu)

        probabilities = []
        for first in range(0, len(passages), BATCH):
            count = min(BATCH, len(passages) - first)
            probabilities.extend(self.probabilities(overlap_of(first // BATCH), count).round(6).tolist())
        return Matches(probabilities, span, self.threshold)

    def probabilities(self, overlap: Overlap, count: int) -> Floats:
        odds = precedents(overlap, count).applied(
            self.odds(overlap, count), overlap.by_text[:count], self.precedent_weights
        )
        has_words = np.array(
            [bool(overlap.holdings.sentences[first].terms) for first in overlap.holdings.starts[:count]]
        )
        return np.asarray(self.above_chance(expit(odds)).clip(0) * has_words[:, None])

    def above_chance(self, probability: Any) -> Any:
        """The labels behind the weights give a passage with none of an SCU's words a chance, through slips.

        Summed over a large pyramid, that would be a fair score for an unrelated peer, so it counts as zero.
        """
        chance = expit(self.weights.overlap.bias)
        return (probability - chance) / (1 - chance)

    def odds(self, overlap: Overlap, count: int) -> Floats:
        """The log-odds of the first `count` texts, before people's decisions are heard."""
        return overlap.by_text[:count]

    def draft(self, references: Sequence[str]) -> list[DraftScu]:
        return grouping.draft(references, self.language, self.weights.terms)

    def duplicates(self, scus: Sequence[Scu]) -> list[Duplicate]:
        return grouping.duplicates(scus, self.language, self.weights.terms)
