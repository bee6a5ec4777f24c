"""`campaign.toml`."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

import tomli_w

from annotation.formats import fields
from annotation.formats.errors import FormatError, Origin
from annotation.formats.records import QuestionRecord, SettingsRecord

SETTINGS = {
    "name": str,
    "language": str,
    "word_limit": int,
    "extra_rouge": list,
    "practice_topics": list,
    "suggestions": str,
    "unassisted_percent": int,
    "assisted_by": list,
    "questions": list,
}
QUESTION = {
    "key": str,
    "text": str,
    "scale": list,
    "guidance": str,
    "labels": list,
    "shows_topic": bool,
    "relative": bool,
}
KINDS = {str: "a text in quotes", int: "a whole number", list: "a list", bool: "true or false"}
LARGEST_GRADE = 1_000
# tomllib's time and memory grow with the square of a dotted key's parts.
DEEP_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){50}""")


def read_settings(name: str, text: str) -> SettingsRecord:
    origin = Origin(name)
    if deep := DEEP_KEY.search(text):
        raise FormatError(Origin(name, text.count("\n", 0, deep.start()) + 1), "a key has more than 50 dotted parts")
    try:
        table = _checked(tomllib.loads(text), SETTINGS, origin)
    except (ValueError, RecursionError) as error:
        line = re.search(r"at line (\d+)", str(error))
        raise FormatError(Origin(name, int(line[1]) if line else None), f"this is not valid TOML: {error}") from None
    return SettingsRecord(
        origin=origin,
        name=table.get("name"),
        language=table.get("language"),
        word_limit=fields.word_limit(str(table["word_limit"]), origin) if "word_limit" in table else None,
        extra_rouge=_texts(table, "extra_rouge", origin) if "extra_rouge" in table else None,
        practice_topics=_texts(table, "practice_topics", origin) if "practice_topics" in table else None,
        suggestions=table.get("suggestions"),
        unassisted_percent=table.get("unassisted_percent"),
        assisted_by=_texts(table, "assisted_by", origin) if "assisted_by" in table else None,
        questions=_questions(table["questions"], name) if "questions" in table else None,
    )


def _checked(table: object, kinds: Mapping[str, type], origin: Origin) -> dict[str, Any]:
    if not isinstance(table, dict):
        raise FormatError(origin, "each question is a table that starts with [[questions]]")
    table = {key.lower().replace("-", "_"): value for key, value in table.items()}
    for key, value in table.items():
        if key not in kinds:
            raise FormatError(origin, f"the key {fields.shown(key)} is unknown; the keys are {', '.join(kinds)}")
        if type(value) is not kinds[key]:
            raise FormatError(origin, f"{key} must be {KINDS[kinds[key]]}")
        if isinstance(value, str):
            fields.storable(value, origin)
    return table


def _texts(table: dict[str, Any], key: str, origin: Origin) -> tuple[str, ...]:
    values = table.get(key, [])
    if not all(isinstance(value, str) for value in values):
        raise FormatError(origin, f"{key} must be a list of texts in quotes")
    return tuple(fields.storable(value, origin) for value in values)


def _questions(tables: list[object], name: str) -> tuple[QuestionRecord, ...]:
    questions: dict[str, QuestionRecord] = {}
    for number, table in enumerate(tables, 1):
        origin = Origin(f"{name}, question {number}")
        question = _question(_checked(table, QUESTION, origin), origin)
        if questions.setdefault(question.key, question) is not question:
            raise FormatError(origin, f"an earlier question has the key {fields.shown(question.key)} too")
    return tuple(questions.values())


def _question(table: dict[str, Any], origin: Origin) -> QuestionRecord:
    if missing := [key for key in ("key", "text") if key not in table]:
        raise FormatError(origin, f"the question has no {missing[0]}")
    scale = table.get("scale", [1, 5])
    if [type(grade) for grade in scale] != [int, int] or not -LARGEST_GRADE <= scale[0] < scale[1] <= LARGEST_GRADE:
        cause = f"scale must be the lowest and the highest grade, such as [1, 5], within {LARGEST_GRADE:,} of zero"
        raise FormatError(origin, cause)
    low, high = scale
    labels = _texts(table, "labels", origin)
    if labels and len(labels) != high - low + 1:
        raise FormatError(origin, f"there are {len(labels)} labels for {high - low + 1} grades")
    return QuestionRecord(
        key=fields.question_key(table["key"], origin),
        text=table["text"],
        low=low,
        high=high,
        guidance=table.get("guidance", ""),
        labels=labels,
        shows_topic=table.get("shows_topic", True),
        relative=table.get("relative", False),
    )


def write_settings(record: SettingsRecord) -> str:
    table = {key: getattr(record, key) for key in SETTINGS if getattr(record, key) is not None}
    if not record.questions:
        return tomli_w.dumps(table)
    del table["questions"]
    return "\n[[questions]]\n".join([tomli_w.dumps(table), *map(_write_question, record.questions)])


def _write_question(question: QuestionRecord) -> str:
    values = asdict(question) | {"scale": [question.low, question.high]}
    defaults = asdict(QuestionRecord(key="", text=""))
    return tomli_w.dumps({key: values[key] for key in QUESTION if key == "text" or values[key] != defaults.get(key)})
