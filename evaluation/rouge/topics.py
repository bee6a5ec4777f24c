"""A topic's summaries, and how NIST turns them into evaluations."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from annotation.errors import InputError


class Round(NamedTuple):
    """One evaluation of a topic: these summaries against the references with these codes."""

    left_out: str | None
    models: list[str]
    peers: list[str]


@dataclass(frozen=True, slots=True)
class Topic:
    """References and peers by their authors' codes. Texts have one sentence a line."""

    references: Mapping[str, str]
    peers: Mapping[str, str]

    def __post_init__(self) -> None:
        for name, texts in (("references", self.references), ("peers", self.peers)):
            if not isinstance(texts, Mapping) or not all(isinstance(text, str) for text in texts.values()):
                raise InputError(f"A topic's {name} must map each author's code to a text, as {{'A': 'The text.'}}.")
        if not self.references:
            raise InputError("A topic needs at least one reference.")
        if both := [code for code in self.peers if code in self.references]:
            raise InputError(f"{both[0]!r} is both a reference and a peer of one topic. Give the peer another code.")

    @property
    def texts(self) -> dict[str, str]:
        return {**self.peers, **self.references}

    def rounds(self, jackknife: bool = True) -> Iterator[Round]:
        """With jackknifing, each reference is left out in turn, and is scored with the peers against the others."""
        if not jackknife or len(self.references) == 1:
            yield Round(None, list(self.references), list(self.peers))
            return
        for left_out in self.references:
            yield Round(left_out, [code for code in self.references if code != left_out], [*self.peers, left_out])
