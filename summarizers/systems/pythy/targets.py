"""The three ways to tell a better sentence from a worse one. Each gives every candidate a grade."""

from collections.abc import Sequence

import numpy as np

from summarizers.systems.cluster import Example
from summarizers.systems.postings import Floats
from summarizers.systems.preparation.terms import terms_of
from summarizers.systems.pythy.assembly import units_by_text
from summarizers.systems.pythy.features import BIGRAMS, SKIP_BIGRAMS, WORDS, Inventory, Occurrences
from summarizers.systems.search import Candidate, Coverage, Search

USES = 4
SCU_OVERLAP = 0.6  # the share of an SCU's content words that a sentence must hold


class Grader:
    def __init__(self, example: Example, inventory: Inventory, candidates: Sequence[Candidate]) -> None:
        self.example, self.inventory, self.candidates = example, inventory, candidates
        self.found = inventory.find([each.terms.stems for each in candidates])
        self.words = np.array([each.words for each in candidates])
        language = example.cluster.language
        self.in_references = np.array([inventory.counts_in([terms_of(text, language)]) for text in example.references])

    def hits(self) -> Coverage:
        """Clipped matches of bigrams, and of the words and skip bigrams that stand for ROUGE-SU4."""
        kind = self.inventory.is_of
        worth = kind(BIGRAMS) + (kind(WORDS) + kind(BIGRAMS) + kind(SKIP_BIGRAMS)) / 4
        values = (self.in_references[:, :, None] > np.arange(USES)).mean(axis=0) * worth[:, None]
        counted = Occurrences(*(each[values[self.found.unit, 0] > 0] for each in self.found))
        values = np.column_stack([values, np.zeros(len(values))])
        return Coverage(units_by_text(counted, len(self.words)), values, np.zeros(len(self.words)))

    def oracle(self) -> Floats:
        """1 for the sentences of the best extract, found greedily."""
        best = Search(self.candidates, self.hits()).best(self.example.cluster.word_limit, beam=0)
        return np.bincount(best, minlength=len(self.words)).astype(float)

    def scu(self) -> Floats:
        """The weight of the SCUs that a sentence expresses, by the word."""
        bags = [set(each.terms.content) for each in self.candidates]
        weights = np.zeros(len(bags))
        for scu in self.example.scus:
            texts = (scu.label, *scu.phrasings)
            wordings = {frozenset(terms_of(text, self.example.cluster.language).content) for text in texts}
            needs = [(each, max(SCU_OVERLAP * len(each), 2)) for each in wordings]
            weights += [scu.weight * any(len(bag & each) >= need for each, need in needs) for bag in bags]
        return np.asarray(weights / self.words)

    def frequency(self) -> Floats:
        """How often the references use a sentence's words and bigrams, by the word."""
        often = (self.in_references > 0).mean(axis=0) * (
            self.inventory.is_of(WORDS) / 4 + self.inventory.is_of(BIGRAMS)
        )
        return np.asarray(np.bincount(self.found.text, often[self.found.unit], len(self.words)) / self.words)
