"""A cluster as arrays of its words and of its pairs of neighbouring words: the concepts that a summary can cover."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

import numpy as np

from evaluation.rouge.porter import stem_words
from summarizers.systems.cluster import Cluster
from summarizers.systems.postings import Floats
from summarizers.systems.preparation.terms import Terms, stop_words, terms_of
from summarizers.systems.search import Ints

# These say how to answer, not what about.
REQUEST_WORDS = (
    "summarize summarise summary describe explain discuss discussion talk mention opinion thought whole entire overall "
    "meeting group team story decide decision conclude conclusion agree disagree suggest propose recommend"
)


@lru_cache(1 << 16)
def english_word(token: str) -> str:
    """ROUGE's stem, by which "told" in a story and "tells" in its summary are one word."""
    return stem_words([token.encode()])[0].decode() if token.isascii() else token


def words_of(terms: Terms, language: str) -> list[str]:
    return list(map(english_word, terms.tokens) if language == "en" else terms.stems)


def words_in(text: str, language: str) -> list[str]:
    return words_of(terms_of(text, language), language)


def pairs_of(words: Sequence[str]) -> list[str]:
    return list(map(" ".join, pairwise(words)))


@dataclass(frozen=True)
class Concepts:
    """The concepts of one kind, and where they occur."""

    numbers: dict[str, int]
    concept: Ints  # of each occurrence
    sentence: Ints  # of each occurrence, ascending
    sentences: int

    @classmethod
    def of(cls, by_sentence: Sequence[Sequence[str]]) -> "Concepts":
        numbers: dict[str, int] = {}
        concept = np.array([numbers.setdefault(name, len(numbers)) for each in by_sentence for name in each], np.intp)
        sentence = np.repeat(np.arange(len(by_sentence)), [len(each) for each in by_sentence])
        return cls(numbers, concept, sentence, len(by_sentence))

    def __len__(self) -> int:
        return len(self.numbers)

    def total(self, by_sentence: Floats) -> Floats:
        """For each concept, the sum over its occurrences."""
        return np.bincount(self.concept, by_sentence[self.sentence], len(self)).astype(float)

    def highest(self, by_sentence: Floats) -> Floats:
        highest = np.full(len(self), -np.inf)
        np.maximum.at(highest, self.concept, by_sentence[self.sentence])
        return highest

    def in_sentences(self, by_concept: Floats) -> Floats:
        """For each sentence, the sum over its concepts."""
        return np.bincount(self.sentence, by_concept[self.concept], self.sentences).astype(float)

    def spread(self, part_of_sentence: Ints) -> Floats:
        """In how many parts of the text each concept occurs."""
        parts = int(part_of_sentence.max()) + 1
        distinct = np.unique(self.concept * parts + part_of_sentence[self.sentence])
        return np.bincount(distinct // parts, minlength=len(self)).astype(float)

    def counted(self, names: Iterable[str]) -> Floats:
        return np.bincount(np.array(self.known(names), np.intp), minlength=len(self)).astype(float)

    def known(self, names: Iterable[str]) -> list[int]:
        return [self.numbers[name] for name in names if name in self.numbers]


def is_named(label: Sequence[str], query: Sequence[str]) -> bool:
    """A statement may leave out a speaker's title."""
    return sum(word in query for word in label) > len(label) / 2


class Reading:
    """A speaker's name counts among the words of each of their sentences."""

    def __init__(self, cluster: Cluster) -> None:
        self.cluster, self.sentences, language = cluster, cluster.sentences, cluster.language
        self.labels = {name: words_in(name, language) for name in {sentence.speaker for sentence in self.sentences}}
        said = [words_of(Terms(each.tokens, each.stems, each.content), language) for each in self.sentences]
        runs = [(self.labels[sentence.speaker], words) for sentence, words in zip(self.sentences, said, strict=True)]
        self.words = Concepts.of([label + words for label, words in runs])
        self.pairs = Concepts.of([pairs_of(label) + pairs_of(words) for label, words in runs])
        halves = [self.words.numbers[word] for pair in self.pairs.numbers for word in pair.split(" ")]
        self.first, self.second = np.array(halves, np.intp).reshape(-1, 2).T
        self.query = words_of(cluster.query, language)
        request = words_in(REQUEST_WORDS, language) if language == "en" else []
        self.asked_about = {name for name, label in self.labels.items() if is_named(label, self.query)}
        names = {word for name in self.asked_about for word in self.labels[name]}
        self.subject = [word for word in self.query if word not in request and word not in names]
        self.copies = np.array([1.0 + len(sentence.repeated_in) for sentence in self.sentences])
        self.lengths = self.words.in_sentences(np.ones(len(self.words)))
        self.document = np.array([sentence.document for sentence in self.sentences])
        stops = stop_words(language).intersection(token for each in self.sentences for token in each.tokens)
        self.is_content: Floats = np.where(self.words.counted(words_in(" ".join(stops), language)), 0.0, 1.0)
