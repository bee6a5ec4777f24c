"""Assembles the best summary from candidates whose worth depends on what the summary already says."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from summarizers.systems.cluster import Cluster
from summarizers.systems.interface import Line, Sentence
from summarizers.systems.postings import Floats, Postings
from summarizers.systems.preparation.terms import Terms, length_of, terms_of
from summarizers.systems.selection import SAME_FROM
from summarizers.systems.simplification import simplify, tidy

Ints = NDArray[np.intp]
Choice = tuple[int, ...]

SHORTLIST_WORDS = 3000
LONGEST_SEARCH = 500  # words; a longer summary is filled greedily until this many are left


@dataclass(frozen=True, slots=True, eq=False)
class Candidate:
    """A sentence or a shorter form of it."""

    text: str
    source: Sentence
    words: int
    terms: Terms
    is_simplified: bool

    @property
    def line(self) -> Line:
        return Line(self.text, (self.source,))


def candidates_of(sentences: Iterable[Sentence], language: str, *, shorten: bool) -> list[Candidate]:
    """In a transcript each names its speaker, as "we should cut the price" says little otherwise."""
    found = []
    for sentence in sentences:
        label = f"{sentence.speaker}: " if sentence.speaker else ""
        forms = [(tidy(sentence.text, language), Terms(sentence.tokens, sentence.stems, sentence.content))]
        if shorten:
            forms += [(form, terms_of(form, language)) for form in simplify(sentence.text, language)]
        for index, (text, terms) in enumerate(forms):
            found.append(Candidate(label + text, sentence, length_of(label + text, language), terms, index > 0))
    return found


def shortlist(cluster: Cluster, rates: Floats) -> list[Sentence]:
    """The sentences with the highest rates, enough to fill the summary many times."""
    best = np.argsort(-rates.round(7), kind="stable")
    words = np.cumsum([cluster.sentences[index].words for index in best])
    enough = np.searchsorted(words, max(SHORTLIST_WORDS, 2 * cluster.word_limit)) + 1
    return [cluster.sentences[index] for index in sorted(best[:enough])]


class Coverage:
    """A candidate earns its fixed worth, and for each of its units `values[unit, uses of the unit so far]`.

    The last column of `values` holds for all later uses.
    """

    def __init__(self, units: Sequence[Ints], values: Floats, fixed: Floats) -> None:
        self.fixed, self.levels = fixed, values.shape[1]
        sizes = [len(each) for each in units]
        self.owner = np.repeat(np.arange(len(units)), sizes)
        known, self.unit = np.unique(np.concatenate(units), return_inverse=True)
        self.values = values[known]
        self.own = np.split(self.unit, np.cumsum(sizes)[:-1])
        # A unit that a candidate holds twice is already used when its second copy comes.
        keys = self.owner * len(known) + self.unit
        order = np.argsort(keys, kind="stable")
        self.earlier = np.empty_like(order)
        self.earlier[order] = np.arange(len(order)) - np.searchsorted(keys[order], keys[order])

    def gains(self, chosen: Choice) -> Floats:
        used = np.bincount(np.concatenate([self.unit[:0], *(self.own[i] for i in chosen)]), minlength=len(self.values))
        level = np.minimum(used[self.unit] + self.earlier, self.levels - 1)
        earned = self.values.ravel()[self.unit * self.levels + level]
        return self.fixed + np.bincount(self.owner, earned, len(self.fixed))


class Search:
    """At most one form of a sentence is chosen, and never two candidates that say nearly the same."""

    def __init__(self, candidates: Sequence[Candidate], coverage: Coverage) -> None:
        self.coverage, self.lengths = coverage, np.array([each.words for each in candidates])
        self.sentence = np.array([id(each.source) for each in candidates])
        self.bags = Postings([each.terms.content or each.terms.stems for each in candidates])
        self.sizes = np.bincount(self.bags.rows, minlength=len(candidates))
        self.excluded: dict[int, NDArray[np.bool_]] = {}

    def excluded_by(self, index: int) -> NDArray[np.bool_]:
        """`selection.says_the_same`, for all candidates at once."""
        if index not in self.excluded:
            bags, size = self.bags, self.sizes[index]
            holds = np.bincount(bags.stems[bags.rows == index], minlength=len(bags.numbers))
            shared = bags.by_sentence(holds[bags.stems].astype(float))
            is_close = (shared >= 3) & (shared > SAME_FROM * np.minimum(self.sizes, size))
            is_equal = shared == np.maximum(self.sizes, size)
            self.excluded[index] = is_close | is_equal | (self.sentence == self.sentence[index])
        return self.excluded[index]

    def gains(self, chosen: Choice) -> Floats:
        barred = np.any([self.excluded_by(index) for index in chosen], axis=0)
        # Rounded, so that the last bits of another machine's arithmetic do not break ties.
        return np.where(barred, -np.inf, self.coverage.gains(chosen).round(7))

    def room(self, chosen: Choice, limit: int) -> int:
        return limit - int(self.lengths[list(chosen)].sum())

    def best(self, limit: int, beam: int) -> Choice:
        """A beam of 0 is greedy. If nothing fits, the answer is the candidate that is worth most by the word."""
        chosen = self.greedy(limit, leave=LONGEST_SEARCH if beam else 0)
        if beam:
            chosen = self.by_length(chosen, min(self.room(chosen, limit), LONGEST_SEARCH), beam)
        return chosen or (int(np.argmax(self.gains(()) / self.lengths)),)

    def greedy(self, limit: int, leave: int) -> Choice:
        chosen: Choice = ()
        while (room := self.room(chosen, limit)) > leave:
            rates = np.where(self.lengths <= room, self.gains(chosen) / self.lengths, -np.inf)
            if rates.max() == -np.inf:
                break
            chosen = (*chosen, int(rates.argmax()))
        return chosen

    def by_length(self, start: Choice, room: int, beam: int) -> Choice:
        """Keeps the best partial summaries of each length, and extends each by every candidate (McDonald 2007)."""
        everyone = np.arange(len(self.lengths))
        kept: list[list[Choice]] = [[start]]
        # The score of each kept summary with each candidate added. The last row stands for lengths below zero.
        extended = np.full((room + 2, beam, len(everyone)), -np.inf, np.float32)
        extended[0, 0] = self.gains(start)
        best, best_score = start, -np.inf
        for length in range(1, room + 1):
            offers = extended[np.maximum(length - self.lengths, -1), :, everyone]
            found: dict[Choice, float] = {}
            while len(found) < beam:
                candidate, rank = divmod(int(offers.argmax()), beam)
                if (score := float(offers[candidate, rank])) == -np.inf:
                    break
                offers[candidate, rank] = -np.inf
                found.setdefault(tuple(sorted((*kept[length - self.lengths[candidate]][rank], candidate))), score)
            kept.append(list(found))
            for rank, (chosen, score) in enumerate(found.items()):
                extended[length, rank] = score + self.gains(chosen)
                if score > best_score:
                    best, best_score = chosen, score
        return best
