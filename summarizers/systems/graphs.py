"""TextRank and HITS (Mihalcea 2005). An edge weighs two sentences' shared stems over the sum of their log lengths."""

from collections.abc import Callable, Sequence
from functools import partial
from operator import attrgetter

import numpy as np

from summarizers.systems.interface import Cluster, Line, Option, Sentence, Setup, System, extracted
from summarizers.systems.postings import Floats, Postings, ratio, settled
from summarizers.systems.selection import best_first, fill, in_reading_order

NEGLIGIBLE = 1e-11


class Graph:
    """Multiplies by the matrix of edge weights without building it, so time and memory grow only with the words.

    1 / (log a + log b) is a sum of about ten products f(a) g(b). For each of them, what a sentence receives through
    a stem is a running sum over the sentences that hold the stem.
    """

    def __init__(self, sentences: Sequence[Sentence], direction: str) -> None:
        self.postings = postings = Postings([sentence.content for sentence in sentences])
        self.size, self.direction = len(sentences), direction
        self.starts = np.searchsorted(postings.stems, postings.stems, "left")
        self.ends = np.searchsorted(postings.stems, postings.stems, "right")
        lengths, kinds = np.unique([len(sentence.tokens) for sentence in sentences], return_inverse=True)
        divisors = np.add.outer(np.log(lengths), np.log(lengths))
        values, vectors = np.linalg.eigh(ratio(np.ones_like(divisors), divisors))
        kept = np.abs(values) > NEGLIGIBLE * np.abs(values).max()
        self.values = values[kept]
        self.factors = np.ascontiguousarray(vectors[:, kept][kinds[postings.rows]].T)

    def incoming(self, scores: Floats) -> Floats:
        """For each sentence, the sum of weight times score over the edges that point to it."""
        return self.gather(scores, earlier=self.direction != "backward", later=self.direction != "forward")

    def outgoing(self, scores: Floats) -> Floats:
        return self.gather(scores, earlier=self.direction != "forward", later=self.direction != "backward")

    def gather(self, scores: Floats, *, earlier: bool, later: bool) -> Floats:
        sent = scores[self.postings.rows]
        received, running = np.zeros(len(sent)), np.zeros(len(sent) + 1)
        for value, factor in zip(self.values, self.factors, strict=True):
            np.cumsum(factor * sent, out=running[1:])
            if earlier:
                received += value * factor * (running[:-1] - running[self.starts])
            if later:
                received += value * factor * (running[self.ends] - running[1:])
        return self.postings.by_sentence(received)


def page_rank(graph: Graph, setup: Setup) -> Floats:
    damping: float = setup.options["damping"]
    leaving = graph.outgoing(np.ones(graph.size))
    return settled(lambda scores: 1 - damping + damping * graph.incoming(ratio(scores, leaving)), graph.size)


def hits(graph: Graph, setup: Setup) -> Floats:
    there, back = (graph.outgoing, graph.incoming)[:: 1 if setup.options["score"] == "authority" else -1]

    def step(scores: Floats) -> Floats:
        raw = back(there(scores))
        return ratio(raw, raw.max())

    return settled(step, graph.size)


def summarize(rank: Callable[[Graph, Setup], Floats], cluster: Cluster, setup: Setup) -> list[Line]:
    if not cluster.sentences:
        return []
    # Across documents, `earlier` means nearer to the start of its own, so that no document's place favours it.
    sentences = sorted(cluster.sentences, key=attrgetter("position"))
    scores = rank(Graph(sentences, setup.options["graph"]), setup)
    return extracted(in_reading_order(fill(best_first(sentences, scores.tolist()), cluster.word_limit)))


GRAPH = Option(
    "graph",
    "backward",
    "Edges point to earlier sentences (backward), to later ones (forward) or both ways.",
    choices=("backward", "forward", "undirected"),
)
TEXTRANK = System(
    partial(summarize, page_rank),
    "PageRank on a graph of sentences that share words. It ignores the topic statement.",
    [GRAPH, Option("damping", 0.85, "The share of a score that comes along the edges.", low=0.05, high=0.9)],
)
HITS = System(
    partial(summarize, hits),
    "HITS on a graph of sentences that share words. It ignores the topic statement.",
    [GRAPH, Option("score", "authority", "Rank by incoming or by outgoing edges.", choices=("authority", "hub"))],
)
