"""The sentences that a summary may use."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from annotation.text.sentences import split_sentences
from annotation.text.words import count_words, normalize_whitespace
from summarizers.systems.preparation.terms import terms_of

if TYPE_CHECKING:
    from summarizers.systems.cluster import Source


@dataclass(frozen=True, slots=True, eq=False)
class Sentence:
    text: str
    number: str  # of its document
    document: int  # an index into the cluster's documents
    paragraph: int  # an index into that document's paragraphs
    position: int  # among the document's prepared sentences, from 0
    words: int  # as the word limit counts them
    tokens: tuple[str, ...]
    stems: tuple[str, ...]
    content: tuple[str, ...]
    speaker: str = ""  # in a transcript
    repeated_in: tuple[int, ...] = ()  # the other documents that hold the same sentence


def prepare(documents: Sequence["Source"], language: str) -> list[Sentence]:
    sentences, seen = [], set()
    for index, document in enumerate(documents):
        position = 0
        for place, paragraph in enumerate(document.paragraphs):
            for text in split_sentences(normalize_whitespace(paragraph), language):
                terms = terms_of(text, language)
                if terms.tokens and terms.tokens not in seen:
                    seen.add(terms.tokens)
                    sentences.append(Sentence(text, document.number, index, place, position, count_words(text), *terms))
                    position += 1
    return sentences
