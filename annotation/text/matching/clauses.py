"""Clause-sized pieces of a sentence, found from punctuation and joining words."""

from functools import cache
from itertools import pairwise

import regex

from annotation.text.matching.reading import WORD
from annotation.text.matching.records import Span

SHORTEST_CLAUSE = 4  # words
LONGEST_LIST_ITEM = 2
PUNCTUATION = r"[,;:،؛](?=\s)|[，；：—]|\s(?:--?|–)(?=\s)"
# A plain "and" more often joins two nouns than two clauses.
AND_BEFORE_A_CLAUSE = r"and\s+(?:he|she|it|they|we|there|then|is|are|was|were|ha[sd]|have|will|would|can|could|\w\w+ed)"
# Other languages are split at punctuation alone.
CLAUSE_OPENINGS = {
    "de": "aber|denn|obwohl|weil",
    "en": rf"after|although|because(?!\s+of)|before|but|though|whereas|which|while|who|{AND_BEFORE_A_CLAUSE}",
    "es": "aunque|mientras|pero|porque",
    "fr": "lorsque|mais|puisque|tandis",
    "it": "ma|mentre|perché|sebbene",
    "nl": "hoewel|maar|omdat|terwijl",
    "pt": "embora|enquanto|mas|porque",
}
# Such as "However, on the way home,", which states nothing by itself.
ENGLISH_INTRODUCTION = regex.compile(
    r"(?i)(?:\w+\s*,\s*)?(?:according|after|as|at|by|despite|during|for|if|in|on|once|when|with)(?:\s+[^\s,]+){1,7}\s*,"
)
CONTENT = regex.compile(r"[\w\p{Sc}\"“‘«(¿¡](?:.*[\w\p{So}%\"”’»)])?", regex.DOTALL)
HAS_LETTER = regex.compile(r"\w")


@cache
def breaks(language: str) -> regex.Pattern[str]:
    openings = CLAUSE_OPENINGS.get(language)
    return regex.compile(PUNCTUATION + (rf"|(?<![,;:\s])\s+(?=(?:{openings})\s)" if openings else ""))


def clauses(text: str, start: int, end: int, language: str) -> list[Span]:
    """A piece too short to state anything stays with its neighbour, and so do the items of a list."""
    introduction = ENGLISH_INTRODUCTION.match(text, start, end) if language == "en" else None
    found = breaks(language).finditer(text, introduction.end() if introduction else start, end)
    places = [start, *(each.end() for each in found), end]
    sizes = [sum(1 for word in WORD.findall(text, *piece) if HAS_LETTER.search(word)) for piece in pairwise(places)]
    cuts, before, after = [start], 0, sum(sizes)
    for place, size in zip(places, sizes, strict=False):
        if min(before, after) >= SHORTEST_CLAUSE and size > LONGEST_LIST_ITEM:
            cuts.append(place)
            before = 0
        before, after = before + size, after - size
    return [trimmed(text, *span) for span in pairwise([*cuts, end])]


def trimmed(text: str, start: int, end: int) -> Span:
    found = CONTENT.search(text, start, end)
    return found.span() if found else (start, end)
