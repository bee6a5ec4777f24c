"""SumFocus (Vanderwende et al. 2007): SumBasic on a mix of the words' frequencies in the documents and the topic."""

import numpy as np

from summarizers.systems.interface import Cluster, Line, Option, Sentence, Setup, System, extracted
from summarizers.systems.postings import Floats, Postings, ratio
from summarizers.systems.selection import in_reading_order, says_the_same


def word_probabilities(cluster: Cluster, postings: Postings, bias: float) -> Floats:
    copies = np.array([1.0 + len(sentence.repeated_in) for sentence in cluster.sentences])
    in_documents = postings.by_stem(postings.counts * copies[postings.rows])
    in_topic = postings.counts_in(cluster.query.content)
    mixed = bias * ratio(in_topic, in_topic.sum()) + (1 - bias) * ratio(in_documents, in_documents.sum())
    # Squaring must lower it, even for a topic of one word.
    return np.minimum(mixed, 0.9)


def sumfocus(cluster: Cluster, setup: Setup) -> list[Line]:
    sentences = cluster.sentences
    if not sentences:
        return []
    postings = Postings([sentence.content for sentence in sentences])
    probabilities = word_probabilities(cluster, postings, setup.options["bias"])
    words = np.array([sentence.words for sentence in sentences])
    chosen: list[Sentence] = []
    room = cluster.word_limit
    is_open = words <= room
    while is_open.any():
        best = next_sentence(postings, probabilities, is_open.astype(np.float64))
        chosen.append(sentences[best])
        room -= sentences[best].words
        is_open &= words <= room
        is_open[[place for place in is_open.nonzero()[0] if says_the_same(sentences[best], sentences[place])]] = False
        probabilities[postings.stems[postings.rows == best]] **= 2
    return extracted(in_reading_order(chosen or sentences[:1]))


def next_sentence(postings: Postings, probabilities: Floats, is_open: Floats) -> int:
    """Among the open sentences that hold the likeliest word, the one whose words are likeliest on average."""
    each = probabilities[postings.stems] * is_open[postings.rows]
    if not each.any():
        return int(is_open.argmax())
    means = ratio(postings.by_sentence(each * postings.counts), postings.by_sentence(postings.counts))
    holders = np.unique(postings.rows[each == each.max()])
    return int(holders[means[holders].argmax()])


SUMFOCUS = System(
    sumfocus,
    "Sentences with the words that are frequent in the documents and the topic, discounting the words already used.",
    [Option("bias", 0.9, "The topic statement’s share in a word’s weight. 0 gives SumBasic.")],
)
