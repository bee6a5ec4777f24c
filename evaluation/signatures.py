import hashlib
from collections.abc import Iterable

# Scores by measure, then by the ids of topic and summarizer.
Scores = dict[str, dict[tuple[int, int], float]]


def hash_of(rows: Iterable[tuple[object, ...]]) -> str:
    """The same for the same rows in any order, so that a campaign and the import of its export sign alike."""
    return hashlib.sha256("\n".join(sorted(map(repr, rows))).encode()).hexdigest()[:16]


def as_rows(values: dict[tuple[int, int], float]) -> list[tuple[int, int, float]]:
    """One measure's scores as JSON can hold them."""
    return [(*cell, value) for cell, value in values.items()]


def from_rows(rows: Iterable[tuple[int, int, float]]) -> dict[tuple[int, int], float]:
    return {(topic, summarizer): value for topic, summarizer, value in rows}
