"""Runs a system, and holds it to the rules that all of them share."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from annotation.errors import InputError
from annotation.formats.errors import FormatError, Origin
from annotation.text.phrases import listed
from annotation.text.words import normalize_whitespace
from summarizers.systems.fingerprints import are_same, fingerprint
from summarizers.systems.interface import Cluster, Line, Setup, Value
from summarizers.systems.preparation.terms import cut_to_length, length_of
from summarizers.systems.registry import system_named
from summarizers.systems.weights_file import DAMAGE, HALVES, Part, shipped_part


class Runner:
    """A system with its options and weights. A learned one that is given no weights takes those that ship."""

    def __init__(self, name: str, options: Mapping[str, Value] | None = None, part: Part | None = None) -> None:
        self.name, self.system = name, system_named(name)
        self.setup = Setup(self.system.settle(options or {}))
        self.part, self.has_default_weights = Part(None, ()), part is None
        self.spared: list[str] = []
        if learning := self.system.learning:
            self.part = part or shipped_part(name)
            try:
                self.setup = replace(self.setup, model=learning.load(self.part.data))
            except DAMAGE as error:
                raise FormatError(Origin(self.part.origin), f"the weights for {name} are damaged") from error

    def has_seen(self, cluster: Cluster) -> bool:
        if not self.part.trained_on:
            return False
        mark = fingerprint(cluster)
        return any(are_same(mark, trained) for trained in self.part.trained_on)

    @cached_property
    def spares(self) -> list["Runner"]:
        """For the topics that the default weights were trained on."""
        halves = HALVES if self.has_default_weights else ()
        return [Runner(self.name, self.setup.options, shipped_part(self.name, half)) for half in halves]

    def unbiased(self, cluster: Cluster) -> "Runner | None":
        """This runner or a spare, whichever was not trained on the topic."""
        if not self.has_seen(cluster):
            return self
        return next((each for each in self.spares if not each.has_seen(cluster)), None)

    def require_unseen(self, clusters: Iterable[Cluster]) -> None:
        if seen := [cluster.topic for cluster in clusters if not self.unbiased(cluster)]:
            raise self.refusal(seen)

    def refusal(self, topics: Sequence[str]) -> InputError:
        return InputError(
            f"{self.name} cannot summarize {listed(topics, 3)} with {self.part.origin or 'these weights'}: it was "
            "trained on the same documents, so its scores would be too high. Use weights trained on other topics."
        )

    def summarize(self, cluster: Cluster, references: Sequence[str] = ()) -> list[Line]:
        if not (runner := self.unbiased(cluster)):
            raise self.refusal([cluster.topic])
        if runner is not self:
            self.spared.append(cluster.topic)
        setup = replace(runner.setup, references=references) if self.system.reads_references else runner.setup
        return within_limit(self.system.summarize(cluster, setup), cluster.word_limit, cluster.language)

    def remarks(self) -> list[str]:
        """What the user should know of the summaries so far."""
        if not self.spared:
            return []
        return [
            f"The default weights were trained on the documents of {listed(self.spared, 3)}, so weights from the "
            "other half of the training set were used there."
        ]


def within_limit(lines: Iterable[Line], room: int, language: str) -> list[Line]:
    """The lines up to the first that does not fit, which is cut only if the summary would otherwise be empty."""
    kept: list[Line] = []
    for line in lines:
        text = normalize_whitespace(line.text)
        if length_of(text, language) > room:
            return kept or [replace(line, text=cut_to_length(text, room, language))]
        if text:
            kept.append(replace(line, text=text))
            room -= length_of(text, language)
    return kept


def text_of(lines: Iterable[Line]) -> str:
    return "\n".join(line.text for line in lines)


def trace_of(lines: Iterable[Line]) -> list[dict[str, Any]]:
    """Where each line came from, as plain data. Paragraphs count from 1."""
    return [
        {
            "text": line.text,
            "sources": [
                {"document": each.number, "paragraph": each.paragraph + 1, "sentence": each.original}
                for each in line.sources
            ],
        }
        for line in lines
    ]
