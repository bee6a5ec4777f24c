import hashlib
from collections.abc import Iterable

# Scores by measure, then by the ids of topic and summarizer.
Scores = dict[str, dict[tuple[int, int], float]]


def hash_of(rows: Iterable[tuple[object, ...]]) -> str:
    """The same for the same rows in any order, so that a campaign and the import of its export sign alike."""
    return hashlib.sha256("\n".join(sorted(map(repr, rows))).encode()).hexdigest()[:16]
