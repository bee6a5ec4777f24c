"""The words from which a headline is chosen."""

import unicodedata
from collections import Counter
from enum import IntEnum
from typing import NamedTuple

from annotation.text.tokens import space_tokens
from summarizers.systems.cosine import nearest
from summarizers.systems.interface import Cluster, Sentence
from summarizers.systems.preparation.terms import terms_of

EXTRACT_WORDS = 250
KEPT_AT_EDGES = "%#&§"
CLAUSE_ENDS = ',;:.!?"”'


class Break(IntEnum):
    """How cleanly a text parts between two words. A phrase is taken to start where stop words follow others."""

    AFTER_STOP_WORD = 0
    IN_PHRASE = 1
    PHRASE = 2
    CLAUSE = 3
    SENTENCE = 4


class Word(NamedTuple):
    text: str
    form: str  # as the language model knows it
    kind: str  # what can be said of it in any language
    is_new: bool  # not a content word that the extract has already had
    before: Break
    sentence: Sentence


def words_of(text: str, language: str) -> list[tuple[str, str]]:
    """Each word and its form, which is empty for punctuation."""
    spaced = space_tokens("\n".join(words := text.split()), language).split("\n")
    return [(word, "-".join(tokens.split())) for word, tokens in zip(words, spaced, strict=False)]


def bare(word: str) -> str:
    if word.isalnum():
        return word
    marks = {mark for mark in word if unicodedata.category(mark)[0] == "P" and mark not in KEPT_AT_EDGES}
    return word.strip("".join(marks) + "`")


def extract_of(cluster: Cluster) -> list[Word]:
    """The cosine extractor's summary, whatever the topic's own limit."""
    frequency = Counter(stem for sentence in cluster.sentences for stem in sentence.content)
    ranks = {stem: rank for rank, (stem, _) in enumerate(frequency.most_common(), 1)}
    asked, seen = set(cluster.query.content), set[tuple[str, ...]]()
    words = []
    for sentence in nearest(cluster, EXTRACT_WORDS):
        before = Break.SENTENCE
        for text, form in words_of(sentence.text, cluster.language):
            if not form:
                before = max(before, Break.CLAUSE)
                continue
            stems = terms_of(text, cluster.language).content
            rank = min((ranks.get(stem, len(ranks)) for stem in stems), default=0)
            kind = f"{'asked' if asked.intersection(stems) else 'rank'} {rank.bit_length()}" if stems else "stop"
            before = Break.IN_PHRASE if stems and before == Break.PHRASE else before
            words.append(Word(bare(text), form, kind, stems not in seen, before, sentence))
            seen.update([stems] if stems else [])
            before = Break.CLAUSE if text[-1] in CLAUSE_ENDS else Break.PHRASE if stems else Break.AFTER_STOP_WORD
    return words[:EXTRACT_WORDS]
