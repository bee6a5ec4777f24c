"""The words of a summary that lie in an n-gram which ROUGE credits."""

from collections import Counter
from functools import cache
from itertools import groupby

import regex

from evaluation.rouge.api import Rouge

# Words, and single characters in the scripts that put no space between words.
UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
WORD = regex.compile(rf"([{UNSPACED}]\p{{M}}*|[[\w\p{{N}}\p{{Cf}}]--[{UNSPACED}]]+)", regex.VERSION1)


def lit_pieces(text: str, references: list[str], size: int, language: str) -> list[tuple[str, bool]]:
    """An n-gram is lit as often as the reference that has it most often, since ROUGE credits no more."""
    tokens_of = cache(Rouge(language=language).tokens)
    credit: Counter[tuple[str, ...]] = Counter()
    for reference in references:
        credit |= Counter(grams(tokens_of(reference), size))
    pieces = WORD.split(text)  # words at the odd places
    located = [(place, token) for place in range(1, len(pieces), 2) for token in tokens_of(pieces[place])]
    lit: set[int] = set()
    for start, gram in enumerate(grams([token for _, token in located], size)):
        if credit[gram]:
            credit[gram] -= 1
            lit.update(range(located[start][0], located[start + size - 1][0] + 1))
    runs = groupby(range(len(pieces)), lit.__contains__)
    return [(run, is_lit) for is_lit, places in runs if (run := "".join(pieces[place] for place in places))]


def grams(tokens: list[str], size: int) -> list[tuple[str, ...]]:
    return list(zip(*(tokens[start:] for start in range(size)), strict=False))
