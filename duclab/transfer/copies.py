"""An export in its six copies, and the form in which a release keeps it."""

import json
import lzma
from collections.abc import Callable
from enum import Enum, auto
from itertools import accumulate, pairwise
from typing import NamedTuple, Self

Files = dict[str, str | bytes]

# Most texts occur in several files, far apart. A wide window finds them, and the quick search is enough for that.
PACKING = [{"id": lzma.FILTER_LZMA2, "preset": 1, "dict_size": 32 << 20}]


class Names(Enum):
    ALL = auto()
    OF_RUNS = auto()  # and of no assessor
    NONE = auto()


class Copy(NamedTuple):
    names: Names
    documents: bool


COPIES = [Copy(names, documents) for names in Names for documents in (True, False)]


class Export:
    """One moment of a campaign. Nothing here reads the database."""

    def __init__(self, files_of: Callable[[Copy], Files]) -> None:
        self._files_of = files_of

    def files(self, *, names: Names = Names.ALL, documents: bool = True) -> Files:
        """Contents by path, the manifest first so that a reader of an archive meets it first."""
        return self._files_of(Copy(names, documents))

    def to_bytes(self) -> bytes:
        """An xz of one line of JSON and then each distinct content.

        It holds the finished files of every copy, so a later version of duclab hands out the same bytes.
        """
        places: dict[str | bytes, int] = {}
        copies = [
            {path: places.setdefault(content, len(places)) for path, content in self._files_of(copy).items()}
            for copy in COPIES
        ]
        contents = [content.encode() if isinstance(content, str) else content for content in places]
        index = {
            "copies": copies,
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
        copies = dict(zip(COPIES, index["copies"], strict=True))
        return cls(lambda copy: {path: contents[place] for path, place in copies[copy].items()})
