"""Hits and sizes for ROUGE-L and -W, which align each sentence of a model with each sentence of a peer."""

import numpy as np

from evaluation.rouge.alignment import matched_positions
from evaluation.rouge.arrays import Bools, Floats, Ints, blocks, offsets, power, ranges, run_bounds
from evaluation.rouge.measures import Measure
from evaluation.rouge.pairing import Pairing
from evaluation.rouge.tokens import Texts

BLOCK_TOKENS = 1 << 20  # of models, each counted once for each of its pairs
BLOCK_SENTENCE_PAIRS = 1 << 19


class Sentences:
    """The sentences of every text.

    The script's byte limit cuts a text's sentences otherwise than its flat stream. Then text `i + shift` holds the
    sentences of text `i`.
    """

    def __init__(self, texts: Texts, shift: int) -> None:
        self.texts = texts
        bounds = texts.line_bounds[run_bounds(texts.line_bounds)[:-1]]
        self.starts, self.lengths = bounds[:-1], bounds[1:] - bounds[:-1]
        text_bounds = bounds.searchsorted(texts.bounds[shift:])
        self.firsts, self.counts = text_bounds[:-1], text_bounds[1:] - text_bounds[:-1]

        words = np.arange(len(texts.lengths)).repeat(texts.lengths) * texts.vocabulary + texts.tokens
        self.words, self.word_counts = np.unique(np.append(words, np.iinfo(np.int64).max), return_counts=True)

    def of(self, texts: Ints) -> Ints:
        return ranges(self.firsts[texts], self.counts[texts])

    def model_sizes(self, weight: float) -> Floats:
        """For each text, the sum of its sentences' weighted lengths."""
        texts = np.arange(len(self.counts))
        worth = power(np.arange(self.lengths.max(initial=0) + 1), weight)
        return np.bincount(texts.repeat(self.counts), worth[self.lengths[self.of(texts)]], len(texts)).astype(float)

    def occurrences(self, texts: Ints, tokens: Ints) -> Ints:
        """How often each token is in the flat stream of the text beside it."""
        words = texts * self.texts.vocabulary + tokens
        places = self.words.searchsorted(words)
        return np.where(self.words[places] == words, self.word_counts[places], 0)


def subsequence_hits(measure: Measure, sentences: Sentences, pairing: Pairing) -> Floats:
    hits = np.zeros(len(pairing.peers))
    sizes = sentences.model_sizes(1).astype(np.intp)[pairing.models]
    for first, last in blocks(offsets(sizes), BLOCK_TOKENS):
        block = Block(sentences, pairing.peers[first:last], pairing.models[first:last])
        marks = block.marks(measure.weight)
        places = block.within_budget(marks.nonzero()[0])
        if measure.kind == "L":
            hits[first:last] = np.bincount(block.pair_at[places], minlength=last - first)
        else:
            ends, lengths = block.closed_runs(marks, places)
            worth = power(np.arange(lengths.max(initial=0) + 1), measure.weight)
            hits[first:last] = np.bincount(block.pair_at[ends], worth[lengths], last - first)
    return hits


class Block:
    """Some pairs, with the sentences of each one's model laid end to end. A place is a position in that line."""

    def __init__(self, sentences: Sentences, peers: Ints, models: Ints) -> None:
        self.sentences, self.peers, self.models = sentences, peers, models
        model_sentences = sentences.of(models)
        self.starts, self.lengths = sentences.starts[model_sentences], sentences.lengths[model_sentences]
        self.bounds = offsets(self.lengths)
        self.pair_of_sentence = np.arange(len(models)).repeat(sentences.counts[models])
        self.pair_at = self.pair_of_sentence.repeat(self.lengths)

    def marks(self, weight: float) -> Bools:
        """Whether any sentence of the peer matches each place."""
        sentences, marks = self.sentences, np.zeros(len(self.pair_at), bool)
        peers = self.peers[self.pair_of_sentence]
        for first, last in blocks(offsets(sentences.counts[peers]), BLOCK_SENTENCE_PAIRS):
            ours = np.arange(first, last).repeat(sentences.counts[peers[first:last]])
            theirs = sentences.of(peers[first:last])
            if not len(theirs):
                continue
            spans = self.starts[ours], self.lengths[ours], sentences.starts[theirs], sentences.lengths[theirs]
            for aligned, positions in matched_positions(sentences.texts.tokens, *spans, weight):
                marks[self.bounds[ours[aligned]] + positions] = True
        return marks

    def within_budget(self, places: Ints) -> Ints:
        """The marked places that are hits: a word's first ones, as many as both flat streams have of it."""
        texts = self.sentences.texts
        tokens = texts.tokens[ranges(self.starts, self.lengths)[places]]
        words = self.pair_at[places] * texts.vocabulary + tokens
        order = words.argsort(kind="stable")
        bounds = run_bounds(words[order])
        firsts = order[bounds[:-1]]
        pairs = self.pair_at[places[firsts]]
        budgets = np.minimum(
            self.sentences.occurrences(self.peers[pairs], tokens[firsts]),
            self.sentences.occurrences(self.models[pairs], tokens[firsts]),
        )
        return places[np.sort(order[ranges(bounds[:-1], np.minimum(budgets, bounds[1:] - bounds[:-1]))])]

    def closed_runs(self, marks: Bools, hits: Ints) -> tuple[Ints, Ints]:
        """Where each run of hits ends, and its length. Only a hit before an unmarked place or at a sentence's end
        closes a run; one still open when its sentence ends is lost."""
        stops = np.append(~marks, True)
        stops[self.bounds] = True
        closing = stops[hits + 1].nonzero()[0]
        ends = hits[closing]
        sentence_starts = self.bounds[:-1].repeat(self.lengths)[ends]
        opening = np.maximum(np.append(0, closing + 1)[:-1], hits.searchsorted(sentence_starts))
        return ends, closing + 1 - opening
