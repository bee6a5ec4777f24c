"""A prior for articles, which put what matters first. Stories and transcripts don't."""

import numpy as np

from summarizers.systems.concepts.features import Signals
from summarizers.systems.concepts.reading import Concepts
from summarizers.systems.postings import Floats

LEAD_WEIGHT = 1.0
LEAD_WORDS = 60


def ramp(value: float, none: float, full: float) -> float:
    return float(np.clip((value - none) / (full - none), 0, 1))


def article_likeness(signals: Signals) -> float:
    """From 0 to 1: long sentences, few questions or exclamations, no speakers, and documents of an article's size."""
    reading = signals.reading
    spoken = np.mean([bool(sentence.speaker) for sentence in reading.sentences])
    prose = (reading.lengths.mean() - 16.5) / 3 - (signals.exclaimed.mean() - 0.05) / 0.06
    length = signals.size / len(set(reading.document))
    return ramp(prose, -0.8, 0.7) * ramp(float(spoken), 0.6, 0.3) * ramp(length, 5000, 2000)


def lead_lift(signals: Signals, concepts: Concepts) -> Floats:
    """What to add to each concept's logits for how early in a document it first occurs."""
    reading = signals.reading
    before = np.cumsum(reading.lengths) - reading.lengths
    depth = before - before[np.searchsorted(reading.document, reading.document)]
    # In a large cluster, what the documents repeat says more than where they say it.
    weight = LEAD_WEIGHT * (1 - 0.6 * ramp(signals.size, 2000, 5000))
    return weight * article_likeness(signals) * concepts.highest(-np.log1p(depth / LEAD_WORDS))
