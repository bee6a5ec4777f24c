"""Marks as the pages that only show them need them. `static/annotation/pyramids/lighting.js` lights them."""

import json
from collections.abc import Sequence

from annotation.formats.records import MarkRecord
from annotation.text.phrases import counted


def wordings(marks: Sequence[MarkRecord], text: str | None) -> list[str]:
    """The passages of an SCU's marks. Non-matching units are only counted, as there are many."""
    if marks and marks[0].scu is None:
        return [counted(len(marks), "unit")]
    return passages_of(marks, text)


def passages_of(marks: Sequence[MarkRecord], text: str | None) -> list[str]:
    return [" … ".join(text[start:end] for start, end in mark.parts) for mark in marks if text and mark.parts]


def parts_by_text(sides: Sequence[Sequence[MarkRecord]]) -> str:
    return json.dumps([[part for mark in side for part in mark.parts] for side in sides])
