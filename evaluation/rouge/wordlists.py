"""The word lists that ship in the data folder."""

from functools import cache
from pkgutil import get_data


def read_words(name: str) -> list[bytes]:
    # Importing pathlib or importlib.resources would take longer than reading the list.
    content = get_data("evaluation.rouge", f"data/{name}")
    assert content is not None
    return content.split()


@cache
def irregular_forms() -> dict[bytes, bytes]:
    fields = read_words("exceptions.txt")
    return dict(zip(fields[::2], fields[1::2], strict=True))


@cache
def stop_words() -> frozenset[bytes]:
    return frozenset(read_words("stop-words.txt"))
