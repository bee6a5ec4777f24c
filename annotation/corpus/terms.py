"""Text as the index sees it. Both databases are given these terms, so both find the same documents."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable
from functools import cache, lru_cache

from annotation.text.quick_stems import quick_stemmer

LONGEST_WORD = 40
MOST_REMEMBERED = 400_000
HEADLINE_WEIGHT = 2
# A term that a document repeats gets a second entry, under the highest of these counts that it reaches.
REPEATS = (2, 3, 4, 6, 9, 14)

# Common endings that Snowball, given no accents, would stem apart from their singular.
PLURALS = {"pt": ("oes", "ao"), "es": ("ciones", "cion")}
# Thai, Lao, Burmese, Khmer, kana, Hangul and Han: spaces do not part their words, so each character is a term.
UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3005\u3040-\u30ff\u3400-\u9fff\uac00-\ud7a3\U00020000-\U0003ffff"
UNSPACED_CHARACTER = re.compile(f"[{UNSPACED}]")
# Accents, Hebrew and Arabic vowel points, the soft hyphen and variation selectors.
IGNORED = re.compile("[\u0300-\u036f\u05b0-\u05bd\u0640\u064b-\u0652\u00ad\ufe00-\ufe0f]")
POSSESSIVE = re.compile(r"(?<=\w)['’]s\b")
PLAIN_LETTERS = {"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"}


class Spacing(dict[int, str]):
    """A table for `str.translate` that leaves words with spaces between them."""

    def __missing__(self, code: int) -> str:
        character = chr(code)
        if unicodedata.category(character)[0] not in "LMN":
            self[code] = " "
        elif UNSPACED_CHARACTER.match(character):
            self[code] = f" {character} "
        else:
            self[code] = PLAIN_LETTERS.get(character, character)
        return self[code]


SPACING = Spacing()


def plain_words(text: str) -> list[str]:
    """In lower case, without accents or punctuation."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", IGNORED.sub("", unicodedata.normalize("NFKD", text)))
    return [word[:LONGEST_WORD] for word in POSSESSIVE.sub("", text.casefold()).translate(SPACING).split()]


@cache
def stemmer(language: str) -> Callable[[str], str]:
    code = language.lower().replace("_", "-").split("-")[0]
    stem = quick_stemmer(code)
    plural, singular = PLURALS.get(code, ("", ""))

    @lru_cache(MOST_REMEMBERED)
    def stemmed(word: str) -> str:
        term = stem(word.removesuffix(plural) + singular if word.endswith(plural) else word)
        return term if term.isalnum() else word

    return stemmed


def repeat_term(term: str, repeats: int) -> str:
    return f"{repeats}_{term}"


REPEAT_PREFIXES = {count: repeat_term("", max(r for r in REPEATS if r <= count)) for count in range(2, REPEATS[-1])}


class Analyzer(dict[str, str]):
    """Remembers the terms of whatever stands between two spaces, so that most text costs one look-up a word."""

    def __init__(self, language: str) -> None:
        self.stem = stemmer(language)

    def __missing__(self, chunk: str) -> str:
        if len(self) >= MOST_REMEMBERED:
            self.clear()
        terms = " ".join(map(self.stem, plain_words(chunk)))
        if len(chunk) <= LONGEST_WORD:
            self[chunk] = terms
        return terms

    def terms(self, text: str) -> list[str]:
        return " ".join(map(self.__getitem__, text.split())).split()

    def entry(self, headline: str, text: str) -> str:
        """All that is indexed for one document: its terms in order, then how often the repeated ones occur."""
        heading, body = self.terms(headline), self.terms(text)
        counts = Counter(heading * HEADLINE_WEIGHT + body)
        most = repeat_term("", REPEATS[-1])
        repeated = [REPEAT_PREFIXES.get(count, most) + term for term, count in counts.items() if count > 1]
        # No query holds an underscore, so no phrase runs from the headline into the text.
        return " ".join([*heading, "_", *body, *repeated])
