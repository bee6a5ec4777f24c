"""Snowball's own stemmers. NLTK has them too, but importing it loads SciPy, which takes longer than most jobs."""

from collections.abc import Callable

import Stemmer


def quick_stemmer(language: str) -> Callable[[str], str]:
    """A function from a lower-case word to its stem. In a language without a stemmer, words stay as they are."""
    code = {"nb": "no", "nn": "no"}.get(language, language)
    try:
        Stemmer.Stemmer(code, 0)
    except KeyError:
        return str
    # A new one each time, as threads cannot share a stemmer.
    return lambda word: Stemmer.Stemmer(code, 0).stemWord(word) or word
