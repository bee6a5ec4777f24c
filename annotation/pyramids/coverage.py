"""Whether a peer's marks leave room for a unit that nobody marked."""

import re
from collections.abc import Iterable

from annotation.formats.records import MarkRecord

# Two characters stand for a word where words are not spaced.
WORD = re.compile(r"[\u3040-\u9fff]{1,2}|[^\W\u3040-\u9fff][^\s\u3040-\u9fff]*")
CLAUSE_END = re.compile(r"[\n.,;:!?。，—]")
WORDS_IN_A_UNIT = 4


def covers(marks: Iterable[MarkRecord], text: str) -> bool:
    rest = list(text)
    for start, end in (part for mark in marks for part in mark.parts):
        rest[start:end] = "\n" * (end - start)
    return not any(len(WORD.findall(clause)) >= WORDS_IN_A_UNIT for clause in CLAUSE_END.split("".join(rest)) if clause)
