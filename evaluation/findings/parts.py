"""A finding as plain data. Its page, its downloads and its section of the report all derive from it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, ClassVar, NamedTuple

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Link(NamedTuple):
    text: str
    url: str


class Interval(NamedTuple):
    low: float
    high: float


# None and NaN are missing: a dash in a page, and an empty field in a file.
Value = str | float | Link | Interval | None


class Heading(NamedTuple):
    label: str
    spec: str = ""  # how `format` shows its numbers, as ".3f", or P_VALUE. Empty for text
    is_interval: bool = False  # two columns in a file


P_VALUE = "p"


@dataclass(frozen=True)
class Table:
    kind: ClassVar = "table"
    key: str  # a slug, unique among the finding's tables, that names its file
    title: str
    caption: str
    headings: Sequence[Heading]
    rows: Sequence[Sequence[Value]]  # the first value names the row


@dataclass(frozen=True)
class Plot:
    kind: ClassVar = "plot"
    key: str  # a slug, unique among the finding's plots, that names its files
    title: str
    caption: str
    draw: Callable[["Figure"], None]  # called only when the picture is asked for
    inches: tuple[float, float] = (6.5, 3.2)  # the text width of a paper


@dataclass(frozen=True)
class Note:
    kind: ClassVar = "note"
    text: str
    title: str = ""
    is_caution: bool = False


class Passage(NamedTuple):
    author: Link
    pieces: list[tuple[str, bool]]  # the whole text, and whether each piece is lit


@dataclass(frozen=True)
class SideBySide:
    kind: ClassVar = "texts"
    title: str
    caption: str
    passages: Sequence[Passage]


@dataclass(frozen=True)
class Inset:
    """A form, which the report leaves out."""

    kind: ClassVar = "inset"
    template: str
    context: dict[str, object]  # which the template knows as `inset`


Part = Table | Plot | Note | SideBySide | Inset


class Choice(NamedTuple):
    name: str
    label: str
    options: dict[str, str]  # the label of each value
    chosen: str


@dataclass
class Finding:
    meaning: str  # one sentence that says what the figures mean
    parts: list[Part]
    subject: str = ""  # such as the measure, shown beside the page's title
    unfinished: Sequence[str] = ()  # the keys of tables whose slow figures were put off
    choices: list[Choice] = field(default_factory=list)  # filled in from the inquiry
