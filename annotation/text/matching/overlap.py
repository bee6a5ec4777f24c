"""How much of each SCU's wordings the sentences of some texts hold."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from annotation.text.matching.reading import sentences_of, terms_of
from annotation.text.matching.records import Scu
from annotation.text.matching.vocabulary import Floats, Vocabulary, incidence, shares
from annotation.text.matching.weights import Weights

NEARBY = 2  # sentences on each side, where a name or the rest of a fact may stand
SHORTEST_STATEMENT = 4  # terms; a shorter contributor, such as "its size", means little without its label
DECISIONS = 50  # the latest of each kind that count for an SCU
# Log-odds taken off, since each further wording is a further chance of a false match.
CONTRIBUTOR_DOUBT, ACCEPTED_DOUBT = 0.5, 1.2


class Wording(NamedTuple):
    text: str
    terms: tuple[str, ...]
    doubt: float


def own_wordings(scu: Scu, language: str) -> list[Wording]:
    label = Wording(scu.label, terms_of(scu.label, language), 0)
    contributors = [Wording(text, terms_of(text, language), CONTRIBUTOR_DOUBT) for text in scu.contributors]
    statements = [each for each in contributors if len(each.terms) >= SHORTEST_STATEMENT]
    if statements and len(label.terms) < SHORTEST_STATEMENT - 1:  # a heading, such as "the cost"
        return statements
    return [label, *(in_context(each, label) for each in contributors)]


def accepted_wordings(scu: Scu, language: str) -> Iterator[Wording]:
    """A text of several sentences is a whole peer, and nothing tells which of its words were meant."""
    label = Wording(scu.label, terms_of(scu.label, language), 0)
    for text in dict.fromkeys(scu.accepted[-DECISIONS:]):
        first, *more = sentences_of(text, language)
        if not more:
            yield in_context(Wording(text, first.terms, ACCEPTED_DOUBT), label)


def in_context(wording: Wording, label: Wording) -> Wording:
    if len(wording.terms) >= SHORTEST_STATEMENT:
        return wording
    return Wording(label.text, label.terms + wording.terms, wording.doubt)


class Wordings:
    """All the wordings of a pyramid's SCUs, in one list."""

    def __init__(self, scus: Sequence[Scu], language: str) -> None:
        own = [own_wordings(scu, language) for scu in scus]
        by_scu = [[*each, *accepted_wordings(scu, language)] for scu, each in zip(scus, own, strict=True)]
        self.scus, self.language = scus, language
        self.all = list(chain.from_iterable(by_scu))
        self.starts = np.cumsum([0, *map(len, by_scu)])
        self.doubts = np.array([each.doubt for each in self.all])
        self.vocabulary = Vocabulary(
            (chain.from_iterable(each.terms for each in wordings) for wordings in own),
            chain.from_iterable(each.terms for each in self.all),
        )
        self.terms = incidence([each.terms for each in self.all], self.vocabulary.terms)


class Holdings:
    """The sentences of some texts in one list, and which terms each holds."""

    def __init__(self, texts: Sequence[str], wordings: Wordings) -> None:
        by_text = [sentences_of(text, wordings.language) for text in texts]
        self.texts, self.wordings = texts, wordings
        self.sentences = list(chain.from_iterable(by_text))
        self.starts = np.cumsum([0, *map(len, by_text)])
        self.text_of = np.repeat(np.arange(len(texts)), np.diff(self.starts))
        self.alone = wordings.vocabulary.found_in([each.terms for each in self.sentences])
        self.nearby = self.alone.copy()
        for step in range(1, NEARBY + 1):
            same_text = (self.text_of[step:] == self.text_of[:-step])[:, None]
            np.maximum(self.nearby[step:], self.alone[:-step] * same_text, out=self.nearby[step:])
            np.maximum(self.nearby[:-step], self.alone[step:] * same_text, out=self.nearby[:-step])


class Overlap:
    """Log-odds that a sentence, and so a text, expresses a wording, and so an SCU."""

    def __init__(self, holdings: Holdings, weights: Weights) -> None:
        self.holdings, self.wordings = holdings, holdings.wordings
        self.importance = self.wordings.vocabulary.importance(weights.terms)
        self.shares = shares(self.wordings.terms * self.importance)
        held = weights.overlap.sentence * holdings.alone + weights.overlap.nearby * holdings.nearby
        self.by_wording: Floats = (self.shares @ held.T).T + weights.overlap.bias - self.wordings.doubts
        self.by_sentence: Floats = np.maximum.reduceat(self.by_wording, self.wordings.starts[:-1], axis=1)
        self.by_text: Floats = np.maximum.reduceat(self.by_sentence, holdings.starts[:-1])

    def best_sentences(self) -> NDArray[np.intp]:
        """By text and SCU; the first among equals."""
        count = len(self.by_sentence)
        places = np.where(self.by_sentence == self.by_text[self.holdings.text_of], np.arange(count)[:, None], count)
        return np.minimum.reduceat(places, self.holdings.starts[:-1])

    def best(self, text: int, scu: int) -> tuple[int, int]:
        """The places of the sentence and the wording that are most alike."""
        (top, bottom), (left, right) = self.holdings.starts[text : text + 2], self.wordings.starts[scu : scu + 2]
        sentence, wording = divmod(int(self.by_wording[top:bottom, left:right].argmax()), right - left)
        return int(top + sentence), int(left + wording)

    def shares_of(self, wording: int) -> tuple[NDArray[np.intp], Floats]:
        """Its terms' places in the vocabulary, and the share of each."""
        row = slice(*self.shares.indptr[wording : wording + 2])
        return self.shares.indices[row], self.shares.data[row]
