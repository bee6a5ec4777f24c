"""The sentences nearest to the topic statement, by the cosine of raw counts of stems without stop words."""

import math
from collections import Counter

from summarizers.systems.interface import Cluster, Line, Sentence, Setup, System
from summarizers.systems.preparation.terms import length_of
from summarizers.systems.selection import best_first, fill


def nearest(cluster: Cluster, words: int) -> list[Sentence]:
    query = Counter(cluster.query.content)
    scores = [cosine_of(query, Counter(sentence.content)) for sentence in cluster.sentences]
    return fill(
        best_first(cluster.sentences, scores), words, lambda sentence: length_of(sentence.original, cluster.language)
    )


def cosine_of(one: Counter[str], other: Counter[str]) -> float:
    product = sum(one[stem] * other[stem] for stem in one.keys() & other.keys())
    return product and product / (math.hypot(*one.values()) * math.hypot(*other.values()))


def cosine(cluster: Cluster, setup: Setup) -> list[Line]:
    return [Line(sentence.original, (sentence,)) for sentence in nearest(cluster, cluster.word_limit)]


COSINE = System(cosine, "The sentences that share the most words with the topic statement, most similar first.")
