"""Whatever is typed is a query: what stands in quotes must occur, and the other words may."""

import re
from dataclasses import dataclass, field
from itertools import pairwise

from annotation.corpus.index import LONGEST_PHRASE
from annotation.corpus.terms import plain_words, stemmer

Phrase = tuple[str, ...]

LONGEST_QUERY = 1000
MOST_PHRASES = 8
MOST_WORDS = 32
SHORTEST_PREFIX = 3
QUOTED = re.compile(r'["“„«「]([^"“”„«»「」]*)["”“»」]')
FUNCTION_WORDS = frozenset(
    plain_words(
        "a about after all also an and any are as at be been before being between both but by can could did do does "
        "each for from had has have he her his how i if in into is it its more most much no not of on or other our "
        "over s said she should so some such t than that the their them then there these they this those to under up "
        "was we were what when where whether which while who whom why will with would you"
    )
)


@dataclass(frozen=True)
class Query:
    required: list[Phrase] = field(default_factory=list)
    optional: list[Phrase] = field(default_factory=list)
    # The last word and its term, if the rest of it may be yet to come.
    unfinished: tuple[str, Phrase] | None = None


def parse_query(text: str, language: str) -> Query:
    text = text[:LONGEST_QUERY]
    stem = stemmer(language)

    def stemmed(phrases: list[Phrase]) -> list[Phrase]:
        return list(dict.fromkeys(tuple(map(stem, phrase)) for phrase in phrases if phrase))

    quoted = stemmed([tuple(plain_words(phrase))[:LONGEST_PHRASE] for phrase in QUOTED.findall(text)])
    loose = [unit for chunk in QUOTED.sub(" ", text).split() for unit in units(plain_words(chunk))]
    telling = [unit for unit in loose if not (language.startswith("en") and FUNCTION_WORDS.issuperset(unit))]
    if telling or quoted:
        loose = telling
    is_unfinished = loose and text[-1].isalnum() and loose[-1] == tuple(plain_words(text)[-1:])
    return Query(
        required=quoted[:MOST_PHRASES],
        optional=stemmed(loose)[:MOST_WORDS],
        unfinished=(loose[-1][0], stemmed(loose[-1:])[0])
        if is_unfinished and len(loose[-1][0]) >= SHORTEST_PREFIX
        else None,
    )


def units(words: list[str]) -> list[Phrase]:
    """What to look for in `anti-war`, `U.S.` or a run of Chinese: a lone character counts only with its neighbour."""
    if len(words) == 1:
        return [(words[0],)]
    pairs: list[Phrase] = [pair for pair in pairwise(words) if min(map(len, pair)) == 1]
    return pairs + [(word,) for word in words if len(word) > 1]
