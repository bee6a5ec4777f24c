"""Fits the memory and the two networks."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from annotation.errors import InputError
from annotation.jobs.progress import Progress
from summarizers.systems.cluster import Cluster, Example, Source
from summarizers.systems.concepts.features import Signals, pair_features, word_features
from summarizers.systems.concepts.memory import BLANK, Evidence, Memory, cues_of, remember
from summarizers.systems.concepts.model import USES, Model
from summarizers.systems.concepts.network import Network, fit
from summarizers.systems.concepts.reading import Concepts, Reading, pairs_of, words_in
from summarizers.systems.fingerprints import fingerprint, folds_of
from summarizers.systems.genres import article_likeness
from summarizers.systems.postings import Floats

MEMORY_FOLDS = 16
WITHOUT_MEMORY = 0.12  # the share of lessons that prepare for a language that the memory lacks
MISSES_KEPT = 0.5  # most concepts reach no reference, and a sample of those tells enough


@dataclass(frozen=True)
class Lesson:
    signals: Signals
    document_set: int
    word_targets: Floats
    pair_targets: Floats
    written: frozenset[str]

    @property
    def language(self) -> str:
        return self.signals.reading.cluster.language


def train(examples: Sequence[Example], progress: Progress) -> dict[str, Any]:
    sets = folds_of([fingerprint(example.cluster) for example in examples], len(examples))
    set_of = {index: number for number, members in enumerate(sets) for index in members}
    real, made = [], []
    for index, example in enumerate(examples):
        progress("Reading the topics", index, len(examples))
        real.append(lesson_of(example, set_of[index]))
        made += [lesson_of(each, set_of[index]) for each in retellings(example, index) if each.cluster.sentences]
    if not any(len(lesson.pair_targets) for lesson in real):
        raise InputError("There is nothing to learn from: no sentence of the documents has two words.")
    progress("Counting words")
    evidence = [evidence_of(lesson) for lesson in real]

    def memory(language: str, without_fold: int | None = None) -> Memory:
        own = [each for each, lesson in zip(evidence, real, strict=True) if lesson.language == language]
        return remember([each for each in own if each.document_set % MEMORY_FOLDS != without_fold], cues_of(own))

    # A lesson sees only what other documents taught, as a new topic will.
    keys = [(lesson.language, lesson.document_set % MEMORY_FOLDS) for lesson in real + made]
    held_out = {key: memory(*key) for key in set(keys)}
    forgets = np.random.default_rng(0).random(len(keys)) < WITHOUT_MEMORY
    memories = [BLANK if blank else held_out[key] for key, blank in zip(keys, forgets, strict=True)]
    words, pairs = fit_networks(list(zip(real + made, memories, strict=True)), progress)
    length = np.mean([len(text.split()) for example in examples for text in example.references])
    languages = sorted({lesson.language for lesson in real})
    articles = round(float(np.mean([article_likeness(lesson.signals.reading.sentences) for lesson in real])), 2)
    return Model(words, pairs, {language: memory(language) for language in languages}, round(length), articles).data()


def retellings(example: Example, turn: int) -> Iterator[Example]:
    """The other references as the documents for one. They teach what several reports of one event look like."""
    references = list(example.references)
    if len(references) > 2:
        target = references.pop(turn % len(references))
        documents = [Source(str(number), None, text.split("\n")) for number, text in enumerate(references)]
        yield Example(Cluster(documents, example.cluster.language, example.cluster.word_limit), [target])


def lesson_of(example: Example, document_set: int) -> Lesson:
    reading = Reading(example.cluster)
    words = [words_in(text, example.cluster.language) for text in example.references]
    pairs = list(map(pairs_of, words))
    written = frozenset(name for each in words + pairs for name in each)
    return Lesson(Signals(reading), document_set, targets(reading.words, words), targets(reading.pairs, pairs), written)


def targets(concepts: Concepts, references: Sequence[Sequence[str]]) -> Floats:
    """The share of the references that hold each concept at least once, twice and so on."""
    return np.asarray(np.mean([concepts.counted(each)[:, None] > np.arange(USES) for each in references], axis=0))


def evidence_of(lesson: Lesson) -> Evidence:
    reading = lesson.signals.reading
    reached, expected = [], []
    for concepts, shares in ((reading.words, lesson.word_targets[:, 0]), (reading.pairs, lesson.pair_targets[:, 0])):
        band = np.log2(concepts.total(reading.copies)).astype(int)
        reached.append(shares)
        expected.append(np.bincount(band, shares)[band] / np.bincount(band)[band])
    names = [*reading.words.numbers, *reading.pairs.numbers]
    cues = frozenset(reading.query)
    return Evidence(lesson.document_set, cues, names, np.concatenate(reached), np.concatenate(expected), lesson.written)


def fit_networks(lessons: Sequence[tuple[Lesson, Memory]], progress: Progress) -> tuple[Network, Network]:
    def learn(message: str, rows_of: Callable[[Lesson, Memory], tuple[Floats, Floats]]) -> Network:
        random, samples = np.random.default_rng(0), []
        for index, (lesson, memory) in enumerate(lessons):
            progress(f"Measuring {message}", index, len(lessons))
            features, shares = rows_of(lesson, memory)
            chance = np.where(shares[:, 0] > 0, 1, max(MISSES_KEPT, min(200 / (len(shares) + 1), 1)))
            kept = random.random(len(shares)) < chance
            samples.append([each[kept].astype(np.float32) for each in (features, shares, 1 / chance)])
        inputs, outputs, weights = map(np.concatenate, zip(*samples, strict=True))
        return fit(inputs, outputs, weights, lambda done, total: progress(f"Learning {message}", done, total))

    words = learn("words", lambda lesson, memory: (word_features(lesson.signals, memory), lesson.word_targets))

    def pair_rows(lesson: Lesson, memory: Memory) -> tuple[Floats, Floats]:
        verdict = words.logits(word_features(lesson.signals, memory))[:, 0]
        return pair_features(lesson.signals, memory, verdict), lesson.pair_targets

    return words, learn("pairs of words", pair_rows)
