"""Whatever is typed is a query: what stands in quotes must occur, and the other words may."""

import re
from dataclasses import dataclass
from itertools import pairwise

from annotation.corpus.index import LONGEST_PHRASE, Phrase
from annotation.corpus.terms import plain_words, stemmer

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
    """Each phrase is given as its terms, with the words that they were made from."""

    required: dict[Phrase, Phrase]
    optional: dict[Phrase, Phrase]
    unfinished: str  # the last word, if the rest of it may be yet to come


def parse_query(text: str, language: str) -> Query:
    text = text[:LONGEST_QUERY].rstrip("*")
    quoted = [tuple(words[:LONGEST_PHRASE]) for words in map(plain_words, QUOTED.findall(text)) if words]
    loose = [unit for chunk in QUOTED.sub(" ", text).split() for unit in units(plain_words(chunk))]
    telling = [unit for unit in loose if not FUNCTION_WORDS.issuperset(unit)]
    if language.lower().startswith("en") and (telling or quoted):
        loose = telling
    last = plain_words(text)[-1] if loose and text[-1].isalnum() and plain_words(text[-1]) else ""
    return Query(
        required=by_terms(quoted, language, MOST_PHRASES),
        optional=by_terms(loose, language, MOST_WORDS),
        unfinished=last if len(last) >= SHORTEST_PREFIX else "",
    )


def by_terms(phrases: list[Phrase], language: str, most: int) -> dict[Phrase, Phrase]:
    stem = stemmer(language)
    return {tuple(map(stem, words)): words for words in list(dict.fromkeys(phrases))[:most]}


def units(words: list[str]) -> list[Phrase]:
    """What to look for in `anti-war`, `U.S.` or a run of Chinese: a lone character counts only with its neighbour."""
    if len(words) == 1:
        return [(words[0],)]
    pairs: list[Phrase] = [pair for pair in pairwise(words) if min(map(len, pair)) == 1]
    return pairs + [(word,) for word in words if len(word) > 1]
