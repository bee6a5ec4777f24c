"""The Python interface: one pair, a batch of pairs, or topics with shared references."""

import warnings
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import count, repeat
from typing import TypeVar

import numpy as np

from annotation.errors import InputError
from annotation.text.languages import language_code
from annotation.text.sentences import a_sentence_a_line
from annotation.text.stems import has_stemmer, stemmer
from annotation.text.tokens import UNSPACED_LANGUAGES, space_tokens
from annotation.text.words import cut_to_words
from evaluation.rouge import porter, scoring, wordlists
from evaluation.rouge.arrays import Floats
from evaluation.rouge.measures import parse_measure
from evaluation.rouge.pairing import Evaluation
from evaluation.rouge.results import BatchResult, PairResult, Score, Scores, Signature, TopicsResult
from evaluation.rouge.tokens import Tokenizer, dropped_share
from evaluation.rouge.topics import Topic

__all__ = ["BatchResult", "PairResult", "Rouge", "Score", "Signature", "Topic", "TopicsResult"]

T = TypeVar("T")
# High enough that one English sentence with a foreign name passes.
TEXTS_CHECKED, MOST_DROPPED_LETTERS = 100, 0.1
NOT_ENGLISH = "English ROUGE drops letters outside a-z, and these texts have many. Pass language=... to Rouge."


class Rouge:
    """A scorer. In English its scores are those of ROUGE-1.5.5; the defaults are NIST's.

    Texts have one sentence a line, which matters only to ROUGE-L and -W; `split_sentences` finds those within a line
    too, as a campaign does. `word_limit` cuts peers and references.
    Counts are pooled over references, unless `best_reference` picks the one with the highest recall.
    `alpha` is the weight of precision in F.
    """

    def __init__(
        self,
        measures: str | Iterable[str] = ("rouge-1", "rouge-2", "rouge-su4"),
        *,
        language: str = "en",
        stem: bool = True,
        word_limit: int | None = None,
        split_sentences: bool = False,
        remove_stop_words: bool = False,
        best_reference: bool = False,
        alpha: float = 0.5,
    ) -> None:
        names = [measures] if isinstance(measures, str) else as_list(measures, "measures")
        self._measures = {name: parse_measure(name) for name in names}
        language = language_code(str(language))
        check_settings(names, language, word_limit, remove_stop_words, alpha)
        self._tokenizer, tokens, stems = choose_tokenizer(language, stem, remove_stop_words)
        self._word_limit = word_limit
        needs_sentences = any(each.label.startswith(("ROUGE-L", "ROUGE-W")) for each in self._measures.values())
        self.signature = Signature(
            measures=tuple(measure.label.lower() for measure in self._measures.values()),
            language=language,
            tokens=tokens,
            stemmer=stems,
            stop_words="removed" if remove_stop_words else "kept",
            word_limit=word_limit,
            references="best" if best_reference else "pooled",
            alpha=float(alpha),
            sentences=("sentencex" if split_sentences else "lines") if needs_sentences else "",
        )

    def score(self, peer: str, references: str | Sequence[str]) -> PairResult:
        """One summary against one reference or several."""
        texts = [as_text(peer), *as_references(references)]
        [scores] = self._by_measure(self._evaluate(texts, [(0, tuple(range(1, len(texts))))]))
        return PairResult(scores, self.signature)

    def score_batch(self, peers: Iterable[str], references: Iterable[str | Sequence[str]]) -> BatchResult:
        """Each peer against the reference, or the references, at the same position."""
        peers, references = as_list(peers, "peers"), as_list(references, "references")
        if len(peers) != len(references):
            raise InputError(f"There are {len(peers)} peers but {len(references)} entries of references.")
        numbers: defaultdict[str, int] = defaultdict(count().__next__)
        number = numbers.__getitem__
        evaluations = [
            (number(as_text(peer)), tuple(map(number, as_references(models))))
            for peer, models in zip(peers, references, strict=True)
        ]
        return BatchResult(self._by_measure(self._evaluate(numbers, evaluations)), self.signature)

    def score_topics(self, topics: Iterable[Topic], jackknife: bool = True) -> TopicsResult:
        """Each topic's peers against its references. Jackknifing also scores each reference against the others."""
        topics = as_list(topics, "topics")
        if not all(isinstance(topic, Topic) for topic in topics):
            raise InputError("Each topic must be a Topic(references={...}, peers={...}).")
        texts: list[str] = []
        evaluations: list[Evaluation] = []
        numbers_by_topic = []
        for topic in topics:
            numbers = dict(zip(topic.texts, count(len(texts))))
            texts += topic.texts.values()
            numbers_by_topic.append(numbers)
            for _, models, peers in topic.rounds(jackknife):
                evaluations += zip(map(numbers.__getitem__, peers), repeat(tuple(numbers[code] for code in models)))

        authors = np.array([peer for peer, _ in evaluations], np.intp)
        totals = np.zeros((3, len(self._measures), len(texts)))
        np.add.at(totals.T, authors, self._evaluate(texts, evaluations).T)
        rounds = np.bincount(authors, minlength=len(texts))
        means = self._by_measure(totals / np.maximum(rounds, 1))
        return TopicsResult(
            [{code: means[text] for code, text in numbers.items() if rounds[text]} for numbers in numbers_by_topic],
            replace(self.signature, jackknife=jackknife),
        )

    def count_topics(self, topics: Sequence[Topic]) -> list[dict[str, Floats]]:
        """By topic and measure, the hits of each text in each reference: a row for each of `topic.texts`.

        A reference's hits in itself are its size. Recall against any set of references is the sum of the hits over
        the sum of the sizes, except in ROUGE-W.
        """
        texts: list[str] = []
        evaluations: list[Evaluation] = []
        for topic in topics:
            numbers = range(len(texts), len(texts) + len(topic.texts))
            texts += topic.texts.values()
            evaluations += [(text, (model,)) for text in numbers for model in numbers[len(topic.peers) :]]
        if not evaluations:
            return []
        hits = self._count(texts, evaluations)[2]
        ends = np.cumsum([len(topic.texts) * len(topic.references) for topic in topics])
        return [
            dict(zip(self._measures, part.reshape(len(hits), -1, len(topic.references)), strict=True))
            for topic, part in zip(topics, np.split(hits, ends[:-1], axis=1), strict=True)
        ]

    def tokens(self, text: str) -> list[str]:
        """The tokens that are scored: after cutting, stop words and stemming."""
        stem, stop_words, table = self._tokenizer
        words = self._prepare([as_text(text)])[0].translate(table).split()
        return [token.decode() for token in stem([word for word in words if word not in stop_words])]

    def _prepare(self, texts: Iterable[str]) -> list[bytes]:
        if limit := self._word_limit:
            texts = (cut_to_words(text, limit) for text in texts)
        if self.signature.sentences == "sentencex":
            texts = (a_sentence_a_line(text, self.signature.language) for text in texts)
        if (language := self.signature.language) != "en":
            texts = (space_tokens(text, language) for text in texts)
        return [text.encode("utf-8", "replace") for text in texts]

    def _evaluate(self, texts: Iterable[str], evaluations: Sequence[Evaluation]) -> Floats:
        measures = list(self._measures.values())
        if not evaluations:
            return np.zeros((3, len(measures), 0))
        return scoring.scores(measures, self._count(texts, evaluations), self.signature.alpha)

    def _count(self, texts: Iterable[str], evaluations: Sequence[Evaluation]) -> Floats:
        contents = self._prepare(texts)
        if self.signature.language == "en" and dropped_share(contents[:TEXTS_CHECKED]) > MOST_DROPPED_LETTERS:
            warnings.warn(NOT_ENGLISH, stacklevel=4)
        best = self.signature.references == "best"
        return scoring.count(list(self._measures.values()), contents, self._tokenizer, evaluations, best)

    def _by_measure(self, scores: Floats) -> list[Scores]:
        rows: list[Scores] = [{} for _ in range(scores.shape[2])]
        for name, *values in zip(self._measures, *scores.tolist(), strict=True):
            # Twice as fast as calling Score, which counts in a large batch.
            for row, score in zip(rows, map(tuple.__new__, repeat(Score), zip(*values, strict=True)), strict=True):
                row[name] = score
        return rows


def choose_tokenizer(language: str, stem: bool, remove_stop_words: bool) -> tuple[Tokenizer, str, str]:
    """The tokenizer, and what the signature calls its tokens and its stemmer."""
    if language == "en":
        stop_words = wordlists.stop_words() if remove_stop_words else frozenset()
        return Tokenizer(porter.stem_words if stem else list, stop_words), "1.5.5", "1.5.5" if stem else "none"
    tokens = "characters" if language in UNSPACED_LANGUAGES else "unicode"
    if not stem or not has_stemmer(language):
        return Tokenizer(table=None), tokens, "none"
    return Tokenizer(partial(snowball_stems, language), table=None), tokens, "snowball"


def snowball_stems(language: str, words: list[bytes]) -> list[bytes]:
    stem = stemmer(language)
    return [stem(word.decode()).encode() for word in words]


def check_settings(names: list[str], language: str, word_limit: object, remove_stop_words: bool, alpha: object) -> None:
    if not names:
        raise InputError("Name at least one measure, such as rouge-2.")
    if word_limit is not None and (type(word_limit) is not int or word_limit < 1):
        raise InputError(f"word_limit must be a whole number above 0, or None, not {word_limit!r}.")
    if not isinstance(alpha, int | float) or not 0 <= alpha <= 1:
        raise InputError(f"alpha must be a number from 0 to 1, not {alpha!r}.")
    if remove_stop_words and language != "en":
        raise InputError("Stop words can be removed only in English.")


def as_list(values: Iterable[T], name: str) -> list[T]:
    # A text would be read letter by letter, a mapping by its keys, and a set in any order.
    if isinstance(values, str | bytes | Mapping | set | frozenset) or not isinstance(values, Iterable):
        raise InputError(f"{name} must be a list, not {type(values).__name__}.")
    return list(values)


def as_text(text: object) -> str:
    if not isinstance(text, str):
        raise InputError(f"A summary must be a str with one sentence a line, not {type(text).__name__}.")
    return text


def as_references(references: str | Sequence[str]) -> list[str]:
    if isinstance(references, str):
        return [references]
    if not (texts := as_list(references, "Each peer's references")):
        raise InputError("Each peer needs at least one reference.")
    return [as_text(text) for text in texts]
