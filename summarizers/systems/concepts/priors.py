"""What is known without training: articles put what matters first, and a meeting takes its subjects one at a time."""

import numpy as np

from summarizers.systems.concepts.features import Signals, scaled, smoothed
from summarizers.systems.postings import Floats

LEAD_WEIGHT = 1.0
LEAD_WORDS = 60
FOCUS_WEIGHT = 2.0
FOCUS_REACHES = (0.005, 0.02, 0.05)  # as shares of the transcript


def ramp(value: float, none: float, full: float) -> float:
    return float(np.clip((value - none) / (full - none), 0, 1))


def transcript_likeness(signals: Signals) -> float:
    return ramp(float(np.mean([bool(sentence.speaker) for sentence in signals.reading.sentences])), 0.3, 0.6)


def article_likeness(signals: Signals) -> float:
    """From 0 to 1: long sentences, few questions or exclamations, no speakers, and documents of an article's size."""
    reading = signals.reading
    prose = (reading.lengths.mean() - 16.5) / 3 - (signals.exclaimed.mean() - 0.05) / 0.06
    length = signals.size / len(set(reading.document))
    return ramp(prose, -0.8, 0.7) * (1 - transcript_likeness(signals)) * ramp(length, 5000, 2000)


def lead_lift(signals: Signals) -> Floats:
    """For each sentence, what its depth in an article takes from the logits of its concepts."""
    reading = signals.reading
    before = np.cumsum(reading.lengths) - reading.lengths
    depth = before - before[np.searchsorted(reading.document, reading.document)]
    # In a large cluster, what the documents repeat says more than where they say it.
    weight = LEAD_WEIGHT * (1 - 0.6 * ramp(signals.size, 2000, 5000))
    return np.asarray(-weight * article_likeness(signals) * np.log1p(depth / LEAD_WORDS))


def focus_lift(signals: Signals) -> Floats:
    """The same for its distance from the stretch of a transcript that speaks of the statement."""
    match = signals.nearness[1]
    nearness = np.mean([scaled(smoothed(match, max(len(match) * reach, 1))) for reach in FOCUS_REACHES], axis=0)
    return np.asarray(FOCUS_WEIGHT * transcript_likeness(signals) * (nearness - nearness.max()))
