import hashlib
import struct
from base64 import b64decode, b64encode
from collections.abc import Iterable
from itertools import chain

# Scores by measure, then by the ids of topic and summarizer.
Scores = dict[str, dict[tuple[int, int], float]]


def hash_of(rows: Iterable[tuple[object, ...]]) -> str:
    """The same for the same rows in any order, so that a campaign and the import of its export sign alike."""
    return hashlib.sha256("\n".join(sorted(map(repr, rows))).encode()).hexdigest()[:16]


def packed(values: dict[tuple[int, int], float]) -> str:
    """One measure's scores as JSON can hold them. A list of rows would take five times as long to read."""
    count = len(values)
    return b64encode(struct.pack(f"<{2 * count}q{count}d", *chain.from_iterable(values), *values.values())).decode()


def unpacked(text: str) -> dict[tuple[int, int], float]:
    content = b64decode(text)
    count = len(content) // struct.calcsize("<qqd")
    cells = struct.iter_unpack("<qq", content[: count * struct.calcsize("<qq")])
    return dict(zip(cells, struct.unpack_from(f"<{count}d", content, count * struct.calcsize("<qq")), strict=True))
