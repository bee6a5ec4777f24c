"""Learns from what people decided: a passage is likely to be judged as similar ones were.

For each SCU, a Gaussian process spreads the overlap's errors on the decided texts to texts that resemble them.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.special import expit

from annotation.text.matching.overlap import DECISIONS, Overlap
from annotation.text.matching.records import Scu
from annotation.text.matching.vocabulary import Floats, Vocabulary, incidence
from annotation.text.matching.weights import PrecedentWeights

NOISE = 1.5  # how much people differ on the same text, against 1 for how much texts differ
FOCUS = 0.7  # how far the likeliest sentence of a text outweighs its others
HALF_TRUSTED = 3  # decisions
SAME = 0.8  # the likeness from which a repeated sentence stands in much the same context
SETTLED = 0.5  # the least log-odds, for or against, where the same sentence was always decided alike


class Precedents(NamedTuple):
    """Each by passage and SCU."""

    experience: Floats  # from 0, without decisions, towards 1
    surprise: Floats
    verdict: Floats  # 1 if the same sentence was always accepted, -1 if always rejected, else 0

    def features(self, odds: Floats, overlap: Floats) -> Floats:
        return np.dstack([self.experience, self.experience * odds, self.surprise, self.experience * overlap])

    def applied(self, odds: Floats, overlap: Floats, weights: PrecedentWeights) -> Floats:
        odds = odds + self.features(odds, overlap) @ np.array(weights)
        return np.asarray(np.where(self.verdict, self.verdict * np.maximum(self.verdict * odds, SETTLED), odds))


def decisions(scu: Scu) -> list[tuple[str, bool]]:
    return [(text, True) for text in scu.accepted[-DECISIONS:]] + [(text, False) for text in scu.rejected[-DECISIONS:]]


def decided_texts(scus: Sequence[Scu]) -> list[str]:
    return list(dict.fromkeys(text for scu in scus for text, _ in decisions(scu)))


def precedents(overlap: Overlap, count: int) -> Precedents:
    """The overlap is that of `count` passages followed by the decided texts."""
    scus = overlap.wordings.scus
    found = Precedents(*np.zeros((3, count, len(scus))))
    places = {text: place for place, text in enumerate(overlap.holdings.texts[count:], count)}
    if not places:
        return found
    likeness = Likeness(overlap)
    for scu, decided in enumerate(map(decisions, scus)):
        if not decided:
            continue
        texts = np.array([*range(count), *(places[text] for text, _ in decided)])
        accepted = np.array([answer for _, answer in decided])
        to_passages, among_decided = np.split(likeness.between(texts, scu)[:, count:], [count])
        errors = accepted - expit(overlap.by_text[texts[count:], scu])
        found.experience[:, scu] = len(decided) / (len(decided) + HALF_TRUSTED)
        found.surprise[:, scu] = to_passages @ np.linalg.solve(among_decided + NOISE * np.eye(len(decided)), errors)
        sentences = likeness.sentence_numbers[likeness.best[texts, scu]]
        same = (sentences[:count, None] == sentences[count:]) & (to_passages >= SAME)
        found.verdict[:, scu] = (same & accepted).any(axis=1).astype(float) - (same & ~accepted).any(axis=1)
    return found


class Likeness:
    """How alike texts are where they touch on an SCU: in which of its terms they hold, and in their own words."""

    def __init__(self, overlap: Overlap) -> None:
        self.overlap, self.best = overlap, overlap.best_sentences()
        sentences = [each.terms for each in overlap.holdings.sentences]
        numbers: dict[tuple[str, ...], int] = {}
        self.sentence_numbers = np.array([numbers.setdefault(terms, len(numbers)) for terms in sentences])
        vocabulary = Vocabulary(sentences)
        self.words = csr_array(incidence(sentences, vocabulary.terms) * vocabulary.lengths**0.75)

    def between(self, texts: NDArray[np.intp], scu: int) -> Floats:
        return (self.by_terms(texts, scu) + self.by_words(texts, scu)) / 2

    def by_terms(self, texts: NDArray[np.intp], scu: int) -> Floats:
        terms, shares = self.overlap.shares_of(self.overlap.wordings.starts[scu])
        cells = np.ix_(self.best[texts, scu], terms)
        held = np.hstack([self.overlap.holdings.alone[cells] * shares, self.overlap.holdings.nearby[cells] * shares])
        return np.asarray(np.exp(-2 * np.abs(held[:, None] - held).sum(axis=2)))

    def by_words(self, texts: NDArray[np.intp], scu: int) -> Floats:
        starts = self.overlap.holdings.starts
        focus = csr_array((np.exp(FOCUS * self.overlap.by_sentence[:, scu]), np.arange(starts[-1]), starts))
        words = focus[texts] @ self.words
        products = (words @ words.T).toarray() ** 2
        lengths = np.sqrt(products.diagonal()) + 1e-12
        return np.asarray(products / np.outer(lengths, lengths))
