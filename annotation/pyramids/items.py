"""The kinds of item on a board, and what their fields may hold. `static/annotation/pyramids/edits.js` writes them.

In a pyramid:
    scu          label; into, the SCU that it was merged into; weight, in a pyramid without spans
    contributor  scu, reference (its place), parts; comment, from a file; suggested
    comment      scu (None for the whole pyramid), text, author, at, settled
    rejected     reference, suggested: a passage of the draft that was turned down
    distinct     scu, other: two that were taken for duplicates, and are not

In a peer annotation:
    mark         scu (None for a non-matching unit), parts (none in a checklist); comment, from a file; suggested
    rejected     scu, suggested: a suggestion that was turned down. In a checklist it is a "no"
    absent       scu: a checklist's "no"
    finish       upTo, the pyramid's last SCU number. Its id is "finish"

`suggested` holds the parts that the matcher proposed. A suggestion is no item until a person decides on it.

A merge only sets `into`, and an SCU without contributors has no weight and is not shown. So whatever names an SCU
follows it through any change and its undoing, without being rewritten.
"""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from annotation.errors import InputError
from annotation.pyramids.models import Item, PeerAnnotation, Pyramid

LONGEST_TEXT = 5000
MOST_PARTS = 50
ITEM_ID = re.compile(r"[\w-]{1,60}", re.ASCII)
OPTIONAL_FIELDS = {"into", "comment", "suggested"}
UNREADABLE = "The change could not be read. Reload the page."

Fields = dict[str, Callable[[Any], bool]]


def is_id(value: Any) -> bool:
    return isinstance(value, str) and ITEM_ID.fullmatch(value) is not None


def is_text(value: Any) -> bool:
    if isinstance(value, str) and len(value) > LONGEST_TEXT:
        raise InputError(f"A label or a comment can have {LONGEST_TEXT:,} characters at most.")
    return isinstance(value, str)


def is_count(value: Any) -> bool:
    return type(value) is int and 0 <= value < 2**53


def are_parts(value: Any, text: str) -> bool:
    """Whether these are spans of the text. A passage from a file whose place was lost has none."""
    return (
        isinstance(value, list)
        and len(value) <= MOST_PARTS
        and all(isinstance(part, list) and len(part) == 2 and all(map(is_count, part)) for part in value)
        and all(start < end <= len(text) for start, end in value)
    )


def check_pyramid_item(item: Item, texts: dict[int, str]) -> None:
    place = item.get("reference")
    text = texts.get(item["reference"], "") if is_count(place) else ""
    in_text = partial(are_parts, text=text)
    kinds: dict[str, Fields] = {
        "scu": {"label": is_text, "into": is_id},
        "contributor": {
            "scu": is_id,
            "reference": is_count,
            "parts": in_text,
            "comment": is_text,
            "suggested": in_text,
        },
        "rejected": {"reference": is_count, "suggested": in_text},
        "distinct": {"scu": is_id, "other": is_id},
        "comment": {
            "scu": lambda scu: scu is None or is_id(scu),
            "text": is_text,
            "author": is_text,
            "at": is_count,
            "settled": lambda settled: isinstance(settled, bool),
        },
    }
    check_fields(item, kinds)


def check_peer_item(item_id: str, item: Item, annotation: PeerAnnotation, pyramid: Pyramid) -> None:
    def is_scu(value: Any) -> bool:
        return is_id(value) and value in pyramid.numbers

    in_text = partial(are_parts, text=annotation.text)
    decided: Fields = {"scu": is_scu, "suggested": in_text}
    kinds: dict[str, Fields]
    if item_id == "finish":
        kinds = {"finish": {"upTo": lambda number: is_count(number) and number <= pyramid.last_number}}
    elif annotation.has_spans:
        mark: Fields = decided | {"scu": lambda scu: scu is None or is_scu(scu), "parts": in_text, "comment": is_text}
        kinds = {"mark": mark, "rejected": decided}
    else:
        kinds = {"mark": decided | {"parts": lambda parts: parts == []}, "rejected": decided, "absent": {"scu": is_scu}}
    check_fields(item, kinds)


def check_fields(item: Item, kinds: dict[str, Fields]) -> None:
    fields = kinds.get(str(item.get("kind")))
    given = item.keys() - {"kind"}
    optional = set() if item.get("kind") == "rejected" else OPTIONAL_FIELDS
    if fields is None or not fields.keys() - optional <= given <= fields.keys():
        raise InputError(UNREADABLE)
    if not all(fields[name](item[name]) for name in given):
        raise InputError(UNREADABLE)
