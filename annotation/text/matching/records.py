"""What goes into a matcher and what comes out. Offsets count code points, and an end is exclusive."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

Span = tuple[int, int]


@dataclass(frozen=True)
class Scu:
    label: str
    contributors: Sequence[str] = ()
    # What people decided on other peers: the marked words, or the whole peer where marks have no spans.
    accepted: Sequence[str] = ()
    # Whole finished peers that lack this SCU, or the words of a rejected suggestion.
    rejected: Sequence[str] = ()


class Suggestion(NamedTuple):
    scu: int  # its place among the SCUs that were given
    probability: float
    start: int
    end: int


@dataclass(frozen=True)
class Matches:
    probabilities: list[list[float]]  # by passage, then by SCU
    span: Callable[[int, int], Span]  # of a passage and an SCU; worked out when asked for
    threshold: float

    def suggestions(self, passage: int) -> list[Suggestion]:
        """The SCUs that are likely enough to propose, in reading order."""
        likely = [(scu, chance) for scu, chance in enumerate(self.probabilities[passage]) if chance >= self.threshold]
        found = [Suggestion(scu, chance, *self.span(passage, scu)) for scu, chance in likely]
        return sorted(found, key=lambda each: (each.start, each.end))


class Unit(NamedTuple):
    reference: int  # its place among the references that were given
    start: int
    end: int


class DraftScu(NamedTuple):
    label: str
    units: tuple[Unit, ...]  # at most one of each reference


class Duplicate(NamedTuple):
    first: int
    second: int
    similarity: float


class Matcher(ABC):
    name: str
    signature: str  # changes with the weights and the model
    threshold: float  # from here up, a suggestion saves more corrections than it causes

    @abstractmethod
    def match(self, passages: Sequence[str], scus: Sequence[Scu]) -> Matches:
        """Each passage against all the SCUs of one pyramid. No passage affects the result of another."""

    @abstractmethod
    def draft(self, references: Sequence[str]) -> list[DraftScu]:
        """The references' clauses, grouped by what they say; the heaviest group first."""

    @abstractmethod
    def duplicates(self, scus: Sequence[Scu]) -> list[Duplicate]:
        """The pairs of SCUs that seem to say the same; the most alike first."""
