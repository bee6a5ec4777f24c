"""Where a passage expresses an SCU."""

from collections.abc import Callable
from itertools import combinations_with_replacement

import numpy as np

from annotation.text.matching.clauses import SHORTEST_CLAUSE, clauses, trimmed
from annotation.text.matching.overlap import Overlap
from annotation.text.matching.reading import WORD, terms_of
from annotation.text.matching.records import Span
from annotation.text.matching.vocabulary import Floats

# Each is a share of the wording.
WORD_COST = 0.015  # a clause must hold more than this for each of its own words
NEARLY_ALL = 0.85
NEGLIGIBLE = 0.01

Held = Callable[[list[Span]], Floats]  # by span and term of the wording: the share that the span holds


def best_span(overlap: Overlap, passage: int, scu: int) -> Span:
    text, language = overlap.holdings.texts[passage], overlap.wordings.language
    sentence, wording = overlap.best(passage, scu)
    start, end, _ = overlap.holdings.sentences[sentence]
    columns, shares = overlap.shares_of(wording)

    def held(spans: list[Span]) -> Floats:
        terms = [terms_of(text[start:end], language) for start, end in spans]
        return np.asarray(overlap.wordings.vocabulary.found_in(terms)[:, columns] * shares)

    return narrowed(text, best_clauses(text, clauses(text, start, end, language), held), held)


def best_clauses(text: str, spans: list[Span], held: Held) -> Span:
    """The run of clauses that holds most of the wording in the fewest words."""
    by_clause, sizes = held(spans), [len(WORD.findall(text, *span)) for span in spans]

    def worth(run: tuple[int, ...]) -> float:
        chosen = slice(run[0], run[1] + 1)
        return float(by_clause[chosen].max(axis=0).sum()) - WORD_COST * sum(sizes[chosen])

    first, last = max(combinations_with_replacement(range(len(spans)), 2), key=worth)
    return spans[first][0], spans[last][1]


def narrowed(text: str, span: Span, held: Held) -> Span:
    """Drops long ends that say something else. If part of the wording is missing, they may be its paraphrase."""
    words = [word.span() for word in WORD.finditer(text, *span)]
    if len(words) <= SHORTEST_CLAUSE:
        return span
    by_word = held(words)
    if by_word.max(axis=0).sum() < NEARLY_ALL:
        return span
    first = spare_words(by_word[::-1])
    last = len(words) - 1 - spare_words(by_word[first:])
    return trimmed(text, words[first][0], words[last][1])


def spare_words(by_word: Floats) -> int:
    """How many words at the end add nothing, if they are enough to say something of their own."""
    so_far = np.maximum.accumulate(by_word).sum(axis=1)
    spare = int((so_far >= so_far[-1] - NEGLIGIBLE).sum()) - 1
    return spare if spare >= SHORTEST_CLAUSE else 0
