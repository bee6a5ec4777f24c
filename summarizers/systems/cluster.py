"""What a summarizer reads: one topic's statement and documents."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from summarizers.systems.preparation.sentences import Sentence, prepare
from summarizers.systems.preparation.terms import Terms, terms_of


@dataclass(frozen=True, slots=True)
class Source:
    number: str
    date: datetime.date | None
    paragraphs: Sequence[str]
    headline: str = ""


@dataclass(frozen=True)
class Cluster:
    documents: Sequence[Source]
    language: str
    word_limit: int
    topic: str = ""  # its identifier, for messages
    title: str = ""
    narrative: str = ""
    granularity: str = ""  # general, specific or empty

    @cached_property
    def sentences(self) -> list[Sentence]:
        """Those fit for a summary, in the documents' order."""
        return prepare(self.documents, self.language)

    @cached_property
    def query(self) -> Terms:
        parts = [self.narrative] if self.title in self.narrative else [self.title, self.narrative]
        return terms_of(" ".join(parts), self.language)


@dataclass(frozen=True, slots=True)
class Scu:
    weight: int
    label: str
    phrasings: Sequence[str] = ()  # the words of its contributors and of the peers' marks, where there are spans


@dataclass(frozen=True, slots=True)
class Example:
    """A topic to learn from. The references are cut to the word limit."""

    cluster: Cluster
    references: Sequence[str]
    scus: Sequence[Scu] = ()
