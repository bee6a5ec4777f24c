"""The noisy-channel headline: each word of an extract is kept or dropped, and the likeliest choice is found exactly."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from summarizers.systems.headline.model import DISCOUNT, EDGE, Bigrams, Model, pairs_in, train
from summarizers.systems.headline.words import Break, Word, extract_of
from summarizers.systems.interface import Cluster, Learning, Line, Option, Setup, System
from summarizers.systems.postings import Floats

# Chosen on the training topics of the default weights.
RARITY = 0.3
KEEP_WEIGHT = 2.5
LEAVING_COSTS = (16.0, 7.0, 2.0, 1.0, 0.0)  # at each kind of Break
RESUMING_COSTS = (5.0, 7.0, 2.0, 1.0, 0.0)
OPENING_FACTOR = 3.0
NEW_SENTENCE_COST = 3.0
HIGHEST_RATE = 0.8


def headline(cluster: Cluster, setup: Setup) -> list[Line]:
    words = extract_of(cluster)
    length = min(setup.options["length"], cluster.word_limit)
    if setup.options["method"] == "channel" and len(words) > length:
        words = [words[place] for place in best_path(step_scores(words, cluster, setup.model), length)]
    words = words[:length]
    return [Line(" ".join(word.text for word in words), tuple(dict.fromkeys(word.sentence for word in words)))]


def step_scores(words: Sequence[Word], cluster: Cluster, model: Model) -> Floats:
    """The score for keeping word j next after word i, counted from 1. Place 0 is the headline's start and its end."""
    own_pairs = pairs_in((sentence.text for sentence in cluster.sentences), cluster.language)
    language = Bigrams(own_pairs + model.pairs.get(cluster.language, Counter()))
    forms = [EDGE, *(word.form for word in words)]
    alone = np.array([language.alone(form) for form in forms])
    rates = np.minimum([model.keep_rate(word, cluster.language) for word in words], HIGHEST_RATE)
    # The channel makes the dropped words by their frequency, so keeping a rare word saves more.
    channel = np.append(0, KEEP_WEIGHT * np.log(rates / (1 - rates))) - RARITY * np.log(alone)
    scores: Floats = np.log(following(language, forms, alone)) + channel - gap_costs(words)
    return scores


def following(language: Bigrams, forms: Sequence[str], alone: Floats) -> Floats:
    """The probability of each form after each."""
    pairs = language.pairs
    counts = np.array([[pairs.get((first, second), 0) for second in forms] for first in forms])
    starts = np.array([[language.starts[form] or 1] for form in forms])
    left_over = np.array([[language.left_over(form)] for form in forms])
    probabilities: Floats = np.maximum(counts - DISCOUNT, 0) / starts + left_over * alone
    return probabilities


def gap_costs(words: Sequence[Word]) -> Floats:
    """Dropping words costs by how cleanly the text parts at each end of the gap."""
    breaks = np.array([*(word.before for word in words), Break.SENTENCE])
    sentences = np.cumsum(breaks[:-1] == Break.SENTENCE)
    costs: Floats = np.add.outer(
        np.append(0, np.take(LEAVING_COSTS, breaks[1:])), np.append(0, np.take(RESUMING_COSTS, breaks[:-1]))
    )
    costs[0] *= OPENING_FACTOR
    costs[1:, 1:] *= 1 - np.eye(len(words), k=1)
    costs[1:, 1:] += NEW_SENTENCE_COST * np.not_equal.outer(sentences, sentences)
    return costs


def best_path(scores: Floats, length: int) -> list[int]:
    """Viterbi over the last word kept and the number kept: the places, from 0, of the best `length` words."""
    size = len(scores) - 1
    steps = np.where(np.triu(np.ones((size, size), bool), 1), scores[1:, 1:], -np.inf)
    best, previous = scores[0, 1:], []
    for _ in range(length - 1):
        # Rounded, so that a tie is settled alike on every machine.
        extended = (best[:, None] + steps).round(9)
        previous.append(extended.argmax(axis=0))
        best = extended.max(axis=0)
    path = [int((best + scores[1:, 0]).argmax())]
    for pointers in reversed(previous):
        path.append(int(pointers[path[-1]]))
    return path[::-1]


HEADLINE = System(
    headline,
    "A headline of a fixed length, made by dropping words from the cosine extract.",
    [
        Option("length", 20, "The number of words, if the word limit allows as many.", low=1, high=50),
        Option("method", "channel", "Choose the words, or take the first as a baseline.", ("channel", "opening")),
    ],
    Learning(train, Model),
)
