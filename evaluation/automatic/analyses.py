"""Runs slow work on only those texts of a topic that it has not seen."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from annotation.summaries.models import digest_of
from annotation.topics.models import Topic
from evaluation.automatic.models import Analysis

Result = TypeVar("Result", float, str)


def analysed(
    topic: Topic, family: str, basis: object, texts: Iterable[str], analyse: Callable[[list[str]], Sequence[Result]]
) -> dict[str, Result]:
    """The result for each text. No text's result may depend on the other texts."""
    digests, basis_digest = {text: digest_of(text) for text in texts}, digest_of(repr(basis))
    stored = topic.analyses.filter(family=family, basis=basis_digest).first()
    known = stored.results if stored else {}
    if new := [text for text, digest in digests.items() if digest not in known]:
        known |= dict(zip(map(digests.__getitem__, new), analyse(new), strict=True))
        results = {digest: known[digest] for digest in digests.values()}
        keep_analyses([Analysis(topic=topic, family=family, basis=basis_digest, results=results)])
    return {text: known[digest] for text, digest in digests.items()}


def keep_analyses(rows: list[Analysis]) -> None:
    Analysis.objects.bulk_create(
        rows, update_conflicts=True, unique_fields=["topic", "family"], update_fields=["basis", "results"]
    )
