"""Cuts a text into sentences and terms. Tokenized and ordinary text give the same terms."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from typing import NamedTuple

import regex

from annotation.text.matching.records import Span
from annotation.text.quick_stems import quick_stemmer
from annotation.text.sentences import split_sentences
from annotation.text.tokens import UNSPACED_SCRIPTS, space_tokens

LONGEST_SENTENCE = 100  # words; a text without full stops would otherwise match everything at once
UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]"
WORD = regex.compile(rf"{UNSPACED}\p{{M}}*|[\S--{UNSPACED}]+", regex.V1)
# Many peers are wrapped at a fixed width, so only a blank line or a bullet is sure to end a sentence.
WRAPPING = re.compile(r"\n(?![^\S\n]*(?:\n|[-*•] ))")
TREEBANK_BRACKET = re.compile(r"-[lr][rsc]b-", re.IGNORECASE)
NUMBER_OR_WORD = re.compile(r"\d+|[^\d\s]+")
THOUSANDS_COMMA = re.compile(r",(?<=\d,)(?=\d{3}(?!\d))")


class Sentence(NamedTuple):
    start: int
    end: int
    terms: tuple[str, ...]


def terms_of(text: str, language: str) -> tuple[str, ...]:
    """The stems of a text's words, and its numbers."""
    spaced = space_tokens(THOUSANDS_COMMA.sub("", TREEBANK_BRACKET.sub(" ", text)), language)
    return tuple(map(remembering_stemmer(language), NUMBER_OR_WORD.findall(spaced)))


@cache
def remembering_stemmer(language: str) -> Callable[[str], str]:
    return lru_cache(1 << 16)(quick_stemmer(language))


def is_unspaced(term: str) -> bool:
    return unicodedata.name(term[0], "").startswith(UNSPACED_SCRIPTS)


@lru_cache(512)
def sentences_of(text: str, language: str) -> tuple[Sentence, ...]:
    """At least one, so that an empty text needs no special care."""
    found = []
    for start, end in sentence_spans(text, language):
        if len(terms := terms_of(text[start:end], language)) <= LONGEST_SENTENCE:
            found.append(Sentence(start, end, terms))
        else:
            found.extend(Sentence(a, b, terms_of(text[a:b], language)) for a, b in pieces(text, start, end))
    return tuple(each for each in found if each.terms) or (Sentence(0, 0, ()),)


def sentence_spans(text: str, language: str) -> Iterator[Span]:
    end = 0
    for sentence in split_sentences(WRAPPING.sub(" ", text), language):
        start = end = text.index(sentence[0], end)
        if text.startswith(sentence, start):
            end += len(sentence)
        else:  # the splitter evened out its spaces
            for word in sentence.split():
                end = text.index(word, end) + len(word)
        yield start, end


def pieces(text: str, start: int, end: int) -> Iterator[Span]:
    words = [word.span() for word in WORD.finditer(text, start, end)]
    for first in range(0, len(words), LONGEST_SENTENCE // 2):
        piece = words[first : first + LONGEST_SENTENCE // 2]
        yield piece[0][0], piece[-1][1]
