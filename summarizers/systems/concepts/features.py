"""What the networks know of a word or a pair. The signals hold in any language; the memory is for one."""

import re
from functools import cached_property

import numpy as np
import regex

from summarizers.systems.concepts.memory import Memory
from summarizers.systems.concepts.reading import Concepts, Reading, pairs_of, words_in
from summarizers.systems.genres import exclamations
from summarizers.systems.postings import Floats

NAME = regex.compile(r"(?<=[\p{Ll},] )\p{Lu}\w*")
ACROSS_MARK = re.compile(r"\b(\w+)[,;:\"”—]+[ \"“]*(?=(\w+))")
QUOTE = re.compile('["“”«»„]')
STRETCHES = 20
QUERY_REACHES = (2, 8, 30)  # in sentences
TINY = 1e-9


def smoothed(values: Floats, reach: float) -> Floats:
    """A moving average whose weights fall by e with each `reach` sentences."""
    half = int(4 * reach)
    kernel = np.exp(-abs(np.arange(-half, half + 1)) / reach)
    total, weight = (np.convolve(each, kernel)[half : half + len(values)] for each in (values, np.ones(len(values))))
    return np.asarray(total / weight)


def scaled(values: Floats) -> Floats:
    return np.asarray(values / (values.max(initial=0) + TINY))


def standardized(values: Floats) -> Floats:
    return np.asarray(np.clip((values - values.mean()) / (values.std() + 1e-6), -3, 5))


def quoted_shares(reading: Reading) -> Floats:
    """How much of each sentence lies within quotation marks, which may have opened earlier in its paragraph."""
    shares, paragraph, inside = [], None, False
    for sentence in reading.sentences:
        if (sentence.document, sentence.paragraph) != paragraph:
            paragraph, inside = (sentence.document, sentence.paragraph), False
        parts = QUOTE.split(sentence.text)
        shares.append(sum(map(len, parts[not inside :: 2])) / len(sentence.text))
        inside ^= len(parts) % 2 == 0
    return np.array(shares)


class Signals:
    """The features that do not depend on what was learned."""

    def __init__(self, reading: Reading) -> None:
        self.reading, words = reading, reading.words
        self.counts = words.total(reading.copies)
        self.size = float(reading.lengths @ reading.copies)
        self.middle = (np.cumsum(reading.lengths) - reading.lengths / 2) / reading.lengths.sum()
        self.rarity = np.log((len(reading.sentences) + 1) / words.spread(np.arange(len(reading.sentences))))
        self.text = "\n".join(sentence.text for sentence in reading.sentences)
        names = words.counted(words_in(" ".join(NAME.findall(self.text)), reading.cluster.language))
        self.is_name = np.minimum(names / self.counts * 1.5, 1) * reading.is_content
        self.is_number = np.array([word[0].isdigit() for word in words.numbers], float)
        self.is_asked = (words.counted(reading.subject) > 0) * reading.is_content
        self.quoted = quoted_shares(reading)
        self.exclaimed = exclamations(reading.sentences)

    def density(self, by_word: Floats) -> Floats:
        return np.asarray(self.reading.words.in_sentences(by_word) / (self.reading.lengths + 3))

    @cached_property
    def nearness(self) -> list[Floats]:
        """How near each sentence is to the statement's words, at several reaches."""
        words, asked = self.reading.words, self.is_asked * self.rarity
        match = words.in_sentences(asked)
        weighty = words.in_sentences(self.is_asked * np.sqrt(self.rarity) * (1 - np.exp(-self.counts / 4)))
        return [scaled(match), scaled(weighty), *(scaled(smoothed(weighty, reach)) for reach in QUERY_REACHES)]

    @cached_property
    def context(self) -> list[Floats]:
        """Of each sentence."""
        reading, words = self.reading, self.reading.words
        position = np.array([sentence.position for sentence in reading.sentences])
        paragraph = np.array([sentence.paragraph for sentence in reading.sentences])
        topical = reading.is_content * np.log(self.counts) * self.rarity
        first_seen = (-words.highest(-np.arange(len(position), dtype=float))).astype(int)
        introduced = np.bincount(first_seen, topical, len(position)) / (reading.lengths + 3)
        return [
            *self.nearness,
            self.middle,
            np.exp(-self.middle * 10),
            np.exp((self.middle - 1) * 15),
            np.exp(-position / 3),
            (np.diff(paragraph, prepend=-1) != 0).astype(float),
            np.log(np.minimum(reading.lengths, 60)),
            1 - self.quoted,
            self.exclaimed,
            standardized(self.density(topical)),
            standardized(introduced),
            standardized(self.density(self.is_name)),
        ]

    def shared(self, concepts: Concepts, asked: Floats, titled: Floats) -> list[Floats]:
        """What is measured alike for words and for pairs."""
        reading, counts = self.reading, concepts.total(self.reading.copies)
        near = [concepts.total(each**2 * reading.copies) for each in self.nearness[1:]]
        whole = [np.log(np.clip(self.size, 300, 8000)), np.log1p(min(float(self.is_asked @ self.counts), 200))]
        return [
            np.log(counts),
            (counts == 1).astype(float),
            np.log(concepts.spread((self.middle * STRETCHES).astype(np.intp))),
            np.log(concepts.spread(reading.document)),
            np.log1p(concepts.total(1 - self.quoted)),
            (asked > 0).astype(float),
            np.log1p(titled),
            *map(np.log1p, near),
            *pooled(concepts, self.context),
            *(np.full(len(concepts), each) for each in (*whole, self.nearness[-1].mean())),
        ]

    @cached_property
    def headlines(self) -> list[list[str]]:
        cluster = self.reading.cluster
        return [words_in(document.headline, cluster.language) for document in cluster.documents]

    @cached_property
    def word_kinds(self) -> list[Floats]:
        letters = np.array([min(len(word), 10) for word in self.reading.words.numbers], float)
        return [self.reading.is_content, self.is_name, self.is_number, self.is_asked, letters, np.log(self.counts)]

    @cached_property
    def of_words(self) -> list[Floats]:
        words = self.reading.words
        titled = words.counted(word for headline in self.headlines for word in headline)
        return [*self.shared(words, words.counted(self.reading.query), titled), *self.word_kinds[:-1]]

    @cached_property
    def of_pairs(self) -> list[Floats]:
        reading, pairs = self.reading, self.reading.pairs
        titled = pairs.counted(pair for headline in self.headlines for pair in pairs_of(headline))
        parted = words_in(" ".join(map(" ".join, ACROSS_MARK.findall(self.text))), reading.cluster.language)
        return [
            *self.shared(pairs, pairs.counted(pairs_of(reading.query)), titled),
            np.minimum(pairs.counted(pairs_of(parted)[::2]) / pairs.total(np.ones(pairs.sentences)), 1),
            *(kind[half] for kind in self.word_kinds for half in (reading.first, reading.second)),
        ]


def pooled(concepts: Concepts, by_sentence: list[Floats]) -> list[Floats]:
    """The mean and the highest of each, over the sentences that hold a concept."""
    counts = concepts.total(np.ones(concepts.sentences))
    return [pool for each in by_sentence for pool in (concepts.total(each) / counts, concepts.highest(each))]


def word_features(signals: Signals, memory: Memory) -> Floats:
    reading = signals.reading
    recalled = memory.recall(reading.words, reading.query)
    style = [signals.density(recalled[:, 0]), signals.density(recalled[:, -1])]
    around = pooled(reading.words, [*style, *(smoothed(each, 3) for each in style)])
    question = np.tile(memory.kind_of_question(reading.query), (len(recalled), 1))
    return np.column_stack([*signals.of_words, recalled, *around, question])


def pair_features(signals: Signals, memory: Memory, word_logits: Floats) -> Floats:
    """`word_logits` is the word network's verdict on whether each word reaches a reference."""
    reading = signals.reading
    of_words = np.column_stack([memory.recall(reading.words, reading.query), word_logits])
    chance = 1 / (1 + np.exp(-word_logits))
    worth = standardized(signals.density(chance * reading.is_content))
    surprise = standardized(signals.density(chance * reading.is_content / signals.counts))
    context = [worth, surprise, smoothed(surprise, 3), signals.density(of_words[:, 0]), signals.density(of_words[:, 3])]
    return np.column_stack([
        *signals.of_pairs,
        memory.recall(reading.pairs, reading.query),
        of_words[reading.first],
        of_words[reading.second],
        *pooled(reading.pairs, context),
        np.log1p(reading.pairs.total(np.exp(surprise / 2))),
        np.tile(memory.kind_of_question(reading.query), (len(reading.pairs), 1)),
    ])  # fmt: skip
