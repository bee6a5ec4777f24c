"""NIST's baseline: the opening sentences of the newest document, up to the word limit."""

import datetime

from annotation.text.sentences import split_sentences
from annotation.text.words import count_words, cut_to_words, normalize_whitespace
from summarizers.systems.interface import Cluster


def lead(cluster: Cluster) -> list[str]:
    with_text = [document for document in cluster.documents if any(map(str.strip, document.paragraphs))]
    if not with_text:
        return []
    # Among equals `max` keeps the first, so an undated cluster gives its first document.
    newest = max(with_text, key=lambda document: document.date or datetime.date.min)
    chosen: list[str] = []
    room = cluster.word_limit
    for paragraph in newest.paragraphs:
        for sentence in split_sentences(normalize_whitespace(paragraph), cluster.language):
            if count_words(sentence) > room:
                return chosen or [cut_to_words(sentence, room)]
            chosen.append(sentence)
            room -= count_words(sentence)
    return chosen
