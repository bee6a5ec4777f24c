"""Our own summarizer: covers the words and pairs of words that a reference is likeliest to hold."""

import datetime
from collections.abc import Sequence
from itertools import groupby

import numpy as np

from summarizers.systems.concepts.features import Signals
from summarizers.systems.concepts.genre import article_likeness, lead_lift
from summarizers.systems.concepts.model import USES, Model, load
from summarizers.systems.concepts.reading import Reading, pairs_of, words_of
from summarizers.systems.concepts.training import train
from summarizers.systems.interface import Cluster, Learning, Line, Option, Setup, System
from summarizers.systems.postings import Floats
from summarizers.systems.search import Candidate, Coverage, Ints, Search, candidates_of, shortlist

WORD_WEIGHT = 0.1
BEAM = 1
DETAIL = {"general": 0.6, "specific": 1.4}  # the factor for names and numbers that the statement does not ask about


def summarize(cluster: Cluster, setup: Setup) -> list[Line]:
    if not cluster.sentences:
        return []
    signals = Signals(Reading(cluster))
    return assemble(signals, concept_values(signals, setup.model), setup.options["simplify"])


def assemble(signals: Signals, values: Floats, simplify: bool) -> list[Line]:
    reading, cluster = signals.reading, signals.reading.cluster
    candidates = candidates_of(shortlist(cluster, rates(reading, values)), cluster.language, shorten=simplify)
    coverage = Coverage([units_of(each, reading) for each in candidates], values, np.zeros(len(candidates)))
    chosen = [candidates[index] for index in Search(candidates, coverage).best(cluster.word_limit, BEAM)]
    return [each.line for each in in_reading_order(chosen, signals)]


def concept_values(signals: Signals, model: Model) -> Floats:
    """What each use of each concept is worth: words first, then pairs."""
    reading = signals.reading
    of_words, of_pairs = model.logits(signals)
    of_words += lead_lift(signals, reading.words)[:, None]
    of_pairs += lead_lift(signals, reading.pairs)[:, None]
    chances = np.vstack([WORD_WEIGHT / (1 + np.exp(-of_words)), 1 / (1 + np.exp(-of_pairs))])
    # A shorter summary repeats itself less.
    chances *= min(reading.cluster.word_limit / model.reference_words, 1.0) ** np.arange(USES)
    detail = np.maximum(signals.is_name, signals.is_number) * (1 - signals.is_asked)
    detail = np.concatenate([detail, np.maximum(detail[reading.first], detail[reading.second])])
    chances *= DETAIL.get(reading.cluster.granularity, 1) ** detail[:, None]
    return np.column_stack([np.minimum.accumulate(chances, axis=1), np.zeros(len(chances))])


def rates(reading: Reading, values: Floats) -> Floats:
    """Each sentence's worth by the word. A long one is favoured, since it may have a better part."""
    of_words, of_pairs = np.split(values[:, :USES].mean(axis=1) + values[:, 0], [len(reading.words)])
    return (reading.words.in_sentences(of_words) + reading.pairs.in_sentences(of_pairs)) / reading.lengths**0.7


def units_of(candidate: Candidate, reading: Reading) -> Ints:
    label, words = reading.labels[candidate.source.speaker], words_of(candidate.terms, reading.cluster.language)
    pairs = reading.pairs.known(pairs_of(label) + pairs_of(words))
    return np.array(reading.words.known(label + words) + [len(reading.words) + pair for pair in pairs], np.intp)


def in_reading_order(chosen: Sequence[Candidate], signals: Signals) -> list[Candidate]:
    """Each document's sentences stay together and in order. Of articles, one whose opening was chosen comes first."""
    ordered = sorted(chosen, key=lambda each: (each.source.document, each.source.position))
    documents = signals.reading.cluster.documents
    groups = [list(group) for _, group in groupby(ordered, lambda each: each.source.document)]
    groups.sort(key=lambda group: documents[group[0].source.document].date or datetime.date.max)
    if article_likeness(signals) > 0.5:
        groups.insert(0, groups.pop(min(range(len(groups)), key=lambda index: groups[index][0].source.position)))
    return [each for group in groups for each in group]


DUCLAB = System(
    summarize,
    "Our best: learns which words and phrases a reference will hold, and covers them with shortened sentences.",
    [Option("simplify", True, "Let shortened sentences compete with their originals.")],
    Learning(train, load),
)
