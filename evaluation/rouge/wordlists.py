"""The word lists that ship in the data folder."""

from functools import cache
from pathlib import Path

DATA = Path(__file__).parent / "data"


@cache
def irregular_forms() -> dict[bytes, bytes]:
    fields = (DATA / "exceptions.txt").read_bytes().split()
    return dict(zip(fields[::2], fields[1::2], strict=True))


@cache
def stop_words() -> frozenset[bytes]:
    return frozenset((DATA / "stop-words.txt").read_bytes().split())
