"""What the readers give and the writers take. Topics and summarizers are spelled as the file spelled them."""

import datetime
from dataclasses import dataclass, field

from annotation.formats.errors import Origin

Span = tuple[int, int]


@dataclass(frozen=True, slots=True, kw_only=True)
class Record:
    origin: Origin = field(default=Origin(""), compare=False)


@dataclass(frozen=True, slots=True, kw_only=True)
class Skipped(Record):
    reason: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Notice(Record):
    """Something that was read, but repaired or left out on the way."""

    message: str


@dataclass(frozen=True, slots=True, kw_only=True)
class QuestionRecord:
    key: str
    text: str
    low: int = 1
    high: int = 5
    guidance: str = ""
    labels: tuple[str, ...] = ()  # one for each grade from low to high, or none
    shows_topic: bool = True
    relative: bool = False  # graded against the topic's other summaries


@dataclass(frozen=True, slots=True, kw_only=True)
class SettingsRecord(Record):
    """`campaign.toml`. None stands for a key that the file leaves out."""

    name: str | None = None
    language: str | None = None
    word_limit: int | None = None
    extra_rouge: tuple[str, ...] | None = None
    practice_topics: tuple[str, ...] | None = None
    suggestions: str | None = None  # the matcher, if they are on
    unassisted_percent: int | None = None
    assisted_by: tuple[str, ...] | None = None  # the matchers that helped with its pyramids and marks
    questions: tuple[QuestionRecord, ...] | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class DocumentRecord(Record):
    number: str
    text: str  # paragraphs, parted by one blank line
    headline: str = ""
    date: datetime.date | None = None
    source: str = ""
    folder: str = field(default="", compare=False)  # the folder that holds its file, which may name a topic
    named_after_file: bool = field(default=False, compare=False)


@dataclass(frozen=True, slots=True, kw_only=True)
class TopicRecord(Record):
    identifier: str
    title: str
    narrative: str = ""
    granularity: str = ""  # general, specific or empty
    documents: tuple[str, ...] = ()
    word_limit: int | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class TrecTopicRecord(Record):
    number: str
    title: str
    description: str = ""
    narrative: str = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class RelevanceRecord(Record):
    topic: str
    document: str
    relevance: int


@dataclass(frozen=True, slots=True, kw_only=True)
class SummarizerRecord(Record):
    code: str
    name: str


@dataclass(frozen=True, slots=True, kw_only=True)
class SummaryRecord(Record):
    topic: str
    summarizer: str  # empty where a run's file does not name its system
    text: str
    is_reference: bool = False
    # From a NIST-style file name, where there is one.
    kind: str = ""
    word_limit: int | None = None
    selector: str = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class JudgmentRecord(Record):
    topic: str
    summarizer: str
    assessor: str
    question: str
    score: float


@dataclass(frozen=True, slots=True, kw_only=True)
class PyramidText:
    summarizer: str  # empty where the file does not name the author
    text: str


@dataclass(frozen=True, slots=True, kw_only=True)
class ContributorRecord:
    reference: int  # an index into the pyramid's references
    parts: tuple[Span, ...]  # within that reference's own text
    comment: str = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class ScuRecord:
    uid: int
    label: str
    weight: int  # the number of references among its contributors, if it has any
    comment: str = ""
    contributors: tuple[ContributorRecord, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class PyramidRecord(Record):
    topic: str
    scus: tuple[ScuRecord, ...]
    references: tuple[PyramidText, ...] = ()  # none in a pyramid without spans


@dataclass(frozen=True, slots=True, kw_only=True)
class MarkRecord:
    scu: int | None  # an SCU's uid; None for a non-matching unit
    parts: tuple[Span, ...] = ()  # within the peer's text
    comment: str = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class PeerMarksRecord(Record):
    """One peer marked against one pyramid. Without spans it has no text and no pyramid of its own."""

    topic: str
    summarizer: str
    marks: tuple[MarkRecord, ...]
    annotator: str = ""
    text: str | None = None
    pyramid: PyramidRecord | None = None
