"""Continuous LexRank (Erkan and Radev 2004), biased to the topic as by Otterbacher, Erkan and Radev (2005)."""

from collections.abc import Sequence

import numpy as np

from summarizers.systems.interface import Cluster, Line, Option, Sentence, Setup, System, extracted
from summarizers.systems.postings import Floats, Postings, ratio, settled
from summarizers.systems.selection import best_first, fill, in_reading_order

JUMP_WITHOUT_TOPIC = 0.15


def lexrank_scores(sentences: Sequence[Sentence], query: Sequence[str], bias: float) -> Floats:
    postings = Postings([sentence.content for sentence in sentences])
    rows, stems = postings.rows, postings.stems
    rarity = np.log((postings.size + 1) / (postings.by_stem(np.ones(len(stems))) + 0.5))
    weights = postings.counts * rarity[stems]
    unit = weights / np.sqrt(postings.by_sentence(weights**2))[rows]

    def times_cosines(scores: Floats) -> Floats:
        # The matrix of cosines is the unit vectors times themselves, so it need not be built.
        return postings.by_sentence(unit * postings.by_stem(unit * scores[rows])[stems])

    relevance = postings.by_sentence(np.log1p(postings.counts) * (np.log1p(postings.counts_in(query)) * rarity)[stems])
    if not (bias and relevance.any()):
        relevance, bias = np.ones(postings.size), JUMP_WITHOUT_TOPIC
    jumps = bias * relevance / relevance.mean()
    leaving = times_cosines(np.ones(postings.size))
    return settled(lambda scores: jumps + (1 - bias) * times_cosines(ratio(scores, leaving)), postings.size)


def lexrank(cluster: Cluster, setup: Setup) -> list[Line]:
    if not cluster.sentences:
        return []
    scores = lexrank_scores(cluster.sentences, cluster.query.content, setup.options["bias"])
    return extracted(in_reading_order(fill(best_first(cluster.sentences, scores.tolist()), cluster.word_limit)))


LEXRANK = System(
    lexrank,
    "A random walk between similar sentences that keeps returning to those near the topic statement.",
    [Option("bias", 0.7, "How often the walk returns to the topic. 0 gives a generic summary.")],
)
