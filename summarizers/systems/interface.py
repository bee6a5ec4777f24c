"""What a built-in summarizer takes and gives."""

import datetime
from collections.abc import Callable, Sequence
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Source:
    number: str
    date: datetime.date | None
    paragraphs: Sequence[str]


@dataclass(frozen=True, slots=True)
class Cluster:
    documents: Sequence[Source]
    language: str
    word_limit: int


System = Callable[[Cluster], list[str]]  # gives the summary's sentences
