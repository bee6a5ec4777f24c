"""An export in its four editions, and the form in which a release keeps it."""

import json
import lzma
from collections.abc import Callable
from itertools import accumulate, pairwise
from typing import NamedTuple, Self

Files = dict[str, str | bytes]

# Most texts occur in several files, far apart. A wide window finds them, and the quick search is enough for that.
PACKING = [{"id": lzma.FILTER_LZMA2, "preset": 1, "dict_size": 32 << 20}]


class Edition(NamedTuple):
    names: bool
    documents: bool


EDITIONS = [Edition(names, documents) for names in (True, False) for documents in (True, False)]


class Export:
    """One moment of a campaign. Nothing here reads the database."""

    def __init__(self, files_of: Callable[[Edition], Files]) -> None:
        self._files_of = files_of

    def files(self, *, names: bool = True, documents: bool = True) -> Files:
        """Contents by path, the manifest first so that a reader of an archive meets it first."""
        return self._files_of(Edition(names, documents))

    def to_bytes(self) -> bytes:
        """An xz of one line of JSON and then each distinct content.

        It holds the finished files of every edition, so a later version of duclab hands out the same bytes.
        """
        places: dict[str | bytes, int] = {}
        editions = [
            {path: places.setdefault(content, len(places)) for path, content in self._files_of(edition).items()}
            for edition in EDITIONS
        ]
        contents = [content.encode() if isinstance(content, str) else content for content in places]
        index = {
            "editions": editions,
            "sizes": list(map(len, contents)),
            "is_text": [isinstance(content, str) for content in places],
        }
        return lzma.compress(b"".join([json.dumps(index).encode(), b"\n", *contents]), filters=PACKING)

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        line, _, body = lzma.decompress(data).partition(b"\n")
        index = json.loads(line)
        pieces = (body[start:end] for start, end in pairwise(accumulate(index["sizes"], initial=0)))
        contents = [piece.decode() if text else piece for piece, text in zip(pieces, index["is_text"], strict=True)]
        editions = dict(zip(EDITIONS, index["editions"], strict=True))
        return cls(lambda edition: {path: contents[place] for path, place in editions[edition].items()})
