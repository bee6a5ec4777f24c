"""Snowball stems, for the languages that NLTK has a stemmer for."""

from collections.abc import Callable
from functools import cache, lru_cache

from annotation.text.languages import LANGUAGES

REMEMBERED_STEMS = 1 << 16
SNOWBALL_NAMES = {
    code: LANGUAGES[code].split()[0].lower()
    for code in ("ar", "da", "de", "en", "es", "fi", "fr", "hu", "it", "nb", "nl", "nn", "no", "pt", "ro", "ru", "sv")
}


def has_stemmer(language: str) -> bool:
    return language in SNOWBALL_NAMES


@cache
def stemmer(language: str) -> Callable[[str], str]:
    """A function from a lower-case word to its stem. In a language without a stemmer, words stay as they are."""
    if not has_stemmer(language):
        return str
    # Importing NLTK takes longer than most jobs that need no stems.
    from nltk.stem.snowball import SnowballStemmer

    # A new stemmer for each word, because the Arabic one carries state from one word to the next.
    stemmer_class = type(SnowballStemmer(SNOWBALL_NAMES[language]).stemmer)
    return lru_cache(REMEMBERED_STEMS)(lambda word: stemmer_class().stem(word) or word)
