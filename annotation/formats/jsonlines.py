"""JSON Lines, or the same objects indented or as one JSON array."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from annotation.formats import fields
from annotation.formats.decoding import read_lines, read_text
from annotation.formats.errors import FormatError, Origin
from annotation.formats.limits import MOST_JSON_BRACKETS
from annotation.formats.sources import SourceFile
from annotation.text.words import with_lf_line_ends

JsonObject = Mapping[str, Any]

BETWEEN_VALUES = re.compile(r"[\s,\ufeff]*+")


def parse(text: str, origin: Origin) -> Any:
    with _decoding(text, origin):
        return json.loads(text, strict=False)


@contextmanager
def _decoding(text: str, origin: Origin) -> Iterator[None]:
    # Each pair of brackets would take thirty times its size in memory.
    if len(text) > MOST_JSON_BRACKETS and text.count("[") + text.count("{") > MOST_JSON_BRACKETS:
        raise FormatError(origin, f"a JSON value may hold at most {MOST_JSON_BRACKETS:,} lists and objects")
    try:
        yield
    except json.JSONDecodeError as error:
        place = Origin(origin.file, (origin.line or 1) + error.lineno - 1)
        raise FormatError(place, f"this is not valid JSON ({error.msg}: column {error.colno})") from None
    except (RecursionError, ValueError):
        raise FormatError(origin, "the JSON is nested too deep, or holds a number that is too long") from None


def read_objects(file: SourceFile) -> Iterator[tuple[Origin, JsonObject]]:
    """Each object, with its keys in lower case."""
    for index, (origin, line) in enumerate(read_lines(file)):
        if index == 0 and (line.startswith("[") or (line.startswith("{") and line.endswith(("{", "[", ",")))):
            yield from _whole_file(file)
            return
        # Files that were joined keep their byte order marks.
        yield origin, as_object(parse(line.removeprefix("\ufeff"), origin), origin)


def _whole_file(file: SourceFile) -> Iterator[tuple[Origin, JsonObject]]:
    for number, item in enumerate(_items_in(read_text(file), Origin(file.name)), 1):
        origin = Origin(f"{file.name}, item {number}")
        yield origin, as_object(item, origin)


def _items_in(text: str, origin: Origin) -> Iterator[Any]:
    """The values that follow each other, as jq prints them, with an array's items in place of the array."""
    decoder, place = json.JSONDecoder(strict=False), 0
    with _decoding(text, origin):
        while (gap := BETWEEN_VALUES.match(text, place)) and gap.end() < len(text):
            value, place = decoder.raw_decode(text, gap.end())
            yield from value if isinstance(value, list) else [value]


def as_object(value: Any, origin: Origin) -> JsonObject:
    if not isinstance(value, dict):
        raise FormatError(origin, "a JSON object, in braces, is expected here")
    return {key.strip().lower(): item for key, item in value.items()}


def first_key(item: JsonObject, keys: Iterable[str]) -> str | None:
    return next((key for key in keys if key in item), None)


def text_at(item: JsonObject, keys: Iterable[str], origin: Origin) -> str:
    """The first of these fields that is not null, as text; empty if there is none."""
    for key in keys:
        if (value := item.get(key)) is not None:
            return as_text(value, key, origin)
    return ""


def as_text(value: Any, key: str, origin: Origin) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        raise FormatError(origin, f"the field {fields.shown(key)} must be a string")
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return with_lf_line_ends(fields.storable(str(value), origin))
