"""Our own summarizer: covers the words and pairs of words that a reference is likeliest to hold."""

import numpy as np

from summarizers.systems.concepts.features import Signals
from summarizers.systems.concepts.meetings import focus_lift, reportability
from summarizers.systems.concepts.model import USES, Model, load
from summarizers.systems.concepts.readability import awkwardness, in_reading_order
from summarizers.systems.concepts.reading import Reading, pairs_of, words_of
from summarizers.systems.concepts.training import train
from summarizers.systems.genres import depths_in_articles
from summarizers.systems.interface import Cluster, Learning, Line, Option, Setup, System
from summarizers.systems.postings import Floats
from summarizers.systems.search import Candidate, Coverage, Ints, Search, candidates_of, shortlist

WORD_WEIGHT = 0.05  # of a word, beside a pair
BEAM = 3
DETAIL = {"general": 0.5, "specific": 1.5}  # the factor for names and numbers that the statement does not ask about


def summarize(cluster: Cluster, setup: Setup) -> list[Line]:
    if not cluster.sentences:
        return []
    signals = Signals(Reading(cluster))
    return assemble(signals, concept_values(signals, setup.model), setup.options["simplify"])


def assemble(signals: Signals, values: Floats, simplify: bool) -> list[Line]:
    reading, cluster = signals.reading, signals.reading.cluster
    sentences = shortlist(cluster, rates(reading, values) * np.exp(focus_lift(signals)))
    candidates = candidates_of(sentences, cluster.language, shorten=simplify)
    coverage = Coverage([units_of(each, reading) for each in candidates], values, np.zeros(len(candidates)))
    usual_rate = np.median(coverage.gains(()) / [each.words for each in candidates])
    coverage.fixed -= usual_rate * awkwardness(candidates, signals)
    chosen = [candidates[index] for index in Search(candidates, coverage).best(cluster.word_limit, BEAM)]
    return [each.line for each in in_reading_order(chosen, signals)]


def concept_values(signals: Signals, model: Model) -> Floats:
    """What each use of each concept is worth: words first, then pairs."""
    reading = signals.reading
    of_words, of_pairs = model.logits(signals)
    # The more articles the networks have learned from, the less they need telling.
    lift = focus_lift(signals) - (1 - model.article_share) * depths_in_articles(reading.sentences)
    of_words += reading.words.highest(lift)[:, None]
    of_pairs += reading.pairs.highest(lift)[:, None]
    chances = np.vstack([WORD_WEIGHT / (1 + np.exp(-of_words)), 1 / (1 + np.exp(-of_pairs))])
    # A shorter summary repeats itself less.
    chances *= min(reading.cluster.word_limit / model.reference_words, 1.0) ** np.arange(USES)
    detail = np.maximum(signals.is_name, signals.is_number) * (1 - signals.is_asked)
    detail = np.concatenate([detail, np.maximum(detail[reading.first], detail[reading.second])])
    chances *= DETAIL.get(reading.cluster.granularity, 1) ** detail[:, None]
    reported = reportability(signals)
    chances *= np.concatenate([reported, np.minimum(reported[reading.first], reported[reading.second])])[:, None]
    return np.column_stack([np.minimum.accumulate(chances, axis=1), np.zeros(len(chances))])


def rates(reading: Reading, values: Floats) -> Floats:
    """Each sentence's worth by the word. A long one is favoured, since it may have a better part."""
    of_words, of_pairs = np.split(values[:, :USES].mean(axis=1) + values[:, 0], [len(reading.words)])
    return (reading.words.in_sentences(of_words) + reading.pairs.in_sentences(of_pairs)) / reading.lengths**0.7


def units_of(candidate: Candidate, reading: Reading) -> Ints:
    label, words = reading.labels[candidate.source.speaker], words_of(candidate.terms, reading.cluster.language)
    pairs = reading.pairs.known(pairs_of(label) + pairs_of(words))
    return np.array(reading.words.known(label + words) + [len(reading.words) + pair for pair in pairs], np.intp)


DUCLAB = System(
    summarize,
    "Our best: learns which words and phrases a reference will hold, and covers them with shortened sentences.",
    [Option("simplify", True, "Let shortened sentences compete with their originals.")],
    Learning(train, load),
)
