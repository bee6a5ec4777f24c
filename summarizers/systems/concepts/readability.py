"""What makes a summary easier to read: sentences that stand on their own, in a sensible order."""

import datetime
from collections.abc import Sequence
from itertools import groupby

import numpy as np

from summarizers.systems.concepts.features import Signals
from summarizers.systems.concepts.meetings import focus_lift
from summarizers.systems.genres import article_likeness
from summarizers.systems.postings import Floats
from summarizers.systems.search import Candidate

# Shares of a candidate's words that count for nothing.
EXCLAMATION, QUOTATION, LOOSE_START, OFF_SUBJECT = 0.15, 0.08, 0.05, 0.4
WORDS_LOST = 0.8  # by every sentence, so that a few long ones beat many scraps
LOOSE_STARTS = frozenset({"he", "she", "it", "they", "this", "that", "these", "those", "and", "but", "so", "then"})


def awkwardness(candidates: Sequence[Candidate], signals: Signals) -> Floats:
    """How many words each is docked, because it is hard to follow out of its place or is off the subject."""
    focus = np.exp(focus_lift(signals))
    # As a gain for the others, so that a sentence off the subject still beats unused room.
    lost = EXCLAMATION * signals.exclaimed + QUOTATION * signals.quoted - OFF_SUBJECT * (focus - focus.min())
    of_source = dict(zip(signals.reading.sentences, lost.tolist(), strict=True))
    loose = LOOSE_STARTS if signals.reading.cluster.language == "en" else frozenset()
    shares = np.array([of_source[each.source] + LOOSE_START * (each.terms.tokens[0] in loose) for each in candidates])
    return np.asarray(WORDS_LOST + shares * [each.words for each in candidates])


def in_reading_order(chosen: Sequence[Candidate], signals: Signals) -> list[Candidate]:
    """A document's sentences stay together, and documents go by date. Articles start with a lead sentence."""
    ordered = sorted(chosen, key=lambda each: (each.source.document, each.source.position))
    documents = signals.reading.cluster.documents
    groups = [list(group) for _, group in groupby(ordered, lambda each: each.source.document)]
    groups.sort(key=lambda group: documents[group[0].source.document].date or datetime.date.max)
    if article_likeness(signals.reading.sentences) > 0.5:
        groups.insert(0, groups.pop(min(range(len(groups)), key=lambda index: groups[index][0].source.position)))
    return [each for group in groups for each in group]
