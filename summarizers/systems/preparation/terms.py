"""A text's words as the systems compare them."""

import sys
from bisect import bisect_right
from functools import cache
from typing import NamedTuple

from annotation.text.quick_stems import quick_stemmer
from annotation.text.tokens import space_tokens
from annotation.text.words import count_words, cut_to_words
from evaluation.rouge import wordlists

REMEMBERED_STEMS = 1 << 18
CHARACTERS_IN_A_WORD = {"zh": 2, "ja": 2, "th": 5, "lo": 5, "km": 5, "my": 5}


class Terms(NamedTuple):
    tokens: tuple[str, ...]  # in lower case, without punctuation
    stems: tuple[str, ...]  # one for each token
    content: tuple[str, ...]  # the stems of the tokens that are not stop words


class Stems(dict[str, str]):
    """A language's stems, remembered."""

    def __init__(self, language: str) -> None:
        self.stem = quick_stemmer(language)

    def __missing__(self, token: str) -> str:
        if len(self) > REMEMBERED_STEMS:
            self.clear()
        self[token] = stem = self.stem(token)
        return stem


stems_in = cache(Stems)


@cache
def stop_words(language: str) -> frozenset[str]:
    """As tokens. A language without a list has none."""
    if language == "en":
        words = [word.decode() for word in wordlists.stop_words()]
    else:
        import stopwordsiso

        words = list(stopwordsiso.stopwords({"nb": "no", "nn": "no"}.get(language, language)))
    return frozenset(token for word in words if " " not in word for token in space_tokens(word, language).split())


def terms_of(text: str, language: str) -> Terms:
    tokens = tuple(map(sys.intern, space_tokens(text, language).split()))
    stem, stops = stems_in(language).__getitem__, stop_words(language)
    return Terms(tokens, tuple(map(stem, tokens)), tuple([stem(token) for token in tokens if token not in stops]))


def length_of(text: str, language: str) -> int:
    """Its words. In a script without spaces they are estimated, or a whole sentence would count as one."""
    if language not in CHARACTERS_IN_A_WORD:
        return count_words(text)
    return max(count_words(text), len(space_tokens(text, language).split()) // CHARACTERS_IN_A_WORD[language])


def cut_to_length(text: str, words: int, language: str) -> str:
    text = cut_to_words(text, words)
    return text[: bisect_right(range(1, len(text) + 1), words, key=lambda end: length_of(text[:end], language))]
