"""What a summarizer is. docs/summarizers.md shows how to add one."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from annotation.errors import InputError
from annotation.jobs.progress import Progress
from summarizers.systems.cluster import Cluster, Example, Scu, Source
from summarizers.systems.preparation.sentences import Sentence

__all__ = ["Cluster", "Example", "Learning", "Line", "Option", "Scu", "Sentence", "Setup", "Source", "System"]

Value = bool | int | float | str
SWITCH = {"yes": True, "true": True, "on": True, "1": True, "no": False, "false": False, "off": False, "0": False}


@dataclass(frozen=True, slots=True)
class Line:
    """A sentence of a summary, with the sentences that it was copied or shortened from."""

    text: str
    sources: Sequence[Sentence]


def extracted(sentences: Iterable[Sentence]) -> list[Line]:
    return [Line(sentence.text, (sentence,)) for sentence in sentences]


@dataclass(frozen=True, slots=True)
class Option:
    """Its type is that of its default. A text has `choices`, and a number lies from `low` to `high`."""

    name: str
    default: Value
    help: str
    choices: Sequence[str] = ()
    low: float = 0
    high: float = 1

    @property
    def allowed(self) -> str:
        if isinstance(self.default, bool):
            return "yes or no"
        if isinstance(self.default, str):
            return f"one of {', '.join(self.choices)}"
        return f"a {'whole ' * isinstance(self.default, int)}number from {self.low:g} to {self.high:g}"

    @staticmethod
    def shown(value: Value) -> str:
        return ("yes" if value else "no") if isinstance(value, bool) else str(value)

    def parse(self, given: Value) -> Value:
        text = str(given).strip().lower()
        try:
            if isinstance(self.default, bool):
                return SWITCH[text]
            if isinstance(self.default, str):
                return {choice.lower(): choice for choice in self.choices}[text]
            if self.low <= (number := type(self.default)(text)) <= self.high:
                return number
        except (KeyError, ValueError):
            pass
        raise InputError(f"The option {self.name} must be {self.allowed}, not {given!r}.")


@dataclass(frozen=True, slots=True)
class Setup:
    options: Mapping[str, Any] = field(default_factory=dict)  # a value for each of the system's options
    model: Any = None  # what `Learning.load` gave
    references: Sequence[str] = ()  # only for a system that `reads_references`


@dataclass(frozen=True, slots=True)
class Learning:
    train: Callable[[Sequence[Example], Progress], Any]  # gives plain JSON data: the system's part of a weights file
    load: Callable[[Any], Any]  # that data to a model. Any lookup, type or value error means a damaged file


@dataclass(frozen=True, slots=True)
class System:
    summarize: Callable[[Cluster, Setup], list[Line]]
    description: str
    options: Sequence[Option] = ()
    learning: Learning | None = None
    reads_references: bool = False

    def settle(self, given: Mapping[str, Value]) -> dict[str, Value]:
        """A checked value for each option."""
        names = [option.name for option in self.options]
        if unknown := sorted(set(given) - set(names)):
            known = f"Its options are {', '.join(names)}" if names else "It has none"
            raise InputError(f"This system has no option {unknown[0]!r}. {known}.")
        return {option.name: option.parse(given.get(option.name, option.default)) for option in self.options}
