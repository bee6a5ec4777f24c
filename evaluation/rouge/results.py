"""What the API returns."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from math import fsum
from typing import NamedTuple

from annotation.errors import InputError
from annotation.version import __version__


class Score(NamedTuple):
    recall: float
    precision: float
    f: float


Scores = dict[str, Score]


@dataclass(frozen=True, slots=True)
class Signature:
    """Every setting behind a score. Report `str(signature)` with it."""

    measures: tuple[str, ...]
    language: str
    tokens: str
    stemmer: str
    stop_words: str
    word_limit: int | str | None
    references: str
    alpha: float
    sentences: str = ""  # only where a measure depends on them
    jackknife: bool = False
    version: str = __version__

    def __str__(self) -> str:
        return (
            f"{','.join(self.measures)}|lang:{self.language}|tok:{self.tokens}|stem:{self.stemmer}"
            f"|stop:{self.stop_words}|limit:{self.word_limit or 'none'}|refs:{self.references}|alpha:{self.alpha}"
            f"{self.sentences and f'|sents:{self.sentences}'}"
            f"|jackknife:{'yes' if self.jackknife else 'no'}|duclab:{self.version}"
        )


@dataclass(frozen=True, slots=True)
class PairResult(Mapping[str, Score]):
    """One peer's scores. `result["rouge-2"]` is short for `result.scores["rouge-2"]`."""

    scores: Scores
    signature: Signature

    def __getitem__(self, measure: str) -> Score:
        return self.scores[measure]

    def __iter__(self) -> Iterator[str]:
        return iter(self.scores)

    def __len__(self) -> int:
        return len(self.scores)


@dataclass(frozen=True, slots=True)
class BatchResult:
    scores: list[Scores]
    signature: Signature

    @property
    def mean(self) -> Scores:
        if not self.scores:
            raise InputError("An empty batch has no mean.")
        return mean_scores(self.scores)


@dataclass(frozen=True, slots=True)
class TopicsResult:
    topics: list[dict[str, Scores]]
    signature: Signature

    @property
    def means(self) -> dict[str, Scores]:
        """Each author's plain mean over the topics in which they have a score."""
        codes = dict.fromkeys(code for topic in self.topics for code in topic)
        return {code: mean_scores([topic[code] for topic in self.topics if code in topic]) for code in codes}


def mean_scores(rows: list[Scores]) -> Scores:
    return {
        measure: Score(*(fsum(values) / len(rows) for values in zip(*(row[measure] for row in rows), strict=True)))
        for measure in rows[0]
    }
