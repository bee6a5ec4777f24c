"""What is known of meetings without training: they take a subject at a time, and minutes are in the third person."""

import numpy as np

from summarizers.systems.concepts.features import Signals, scaled, smoothed
from summarizers.systems.concepts.reading import words_in
from summarizers.systems.genres import transcript_likeness
from summarizers.systems.postings import Floats

FOCUS_WEIGHT = 3.0
FOCUS_REACHES = (0.005, 0.02, 0.05)  # as shares of the transcript
OTHER_SPEAKER = 0.5  # what a sentence loses when the statement names someone else
TALK_WEIGHT = 0.2
TALK = "i me my we us our you your m re ve ll d t okay yeah gonna wanna know mean guess maybe just"


def focus_lift(signals: Signals) -> Floats:
    """For each sentence, what its distance from the statement's subject takes from the logits of its concepts."""
    reading = signals.reading
    if not (likeness := transcript_likeness(reading.sentences)):
        return np.zeros(len(reading.sentences))
    nearness = np.mean([subject_nearby(signals, max(len(reading.sentences) * each, 1)) for each in FOCUS_REACHES], 0)
    lift = FOCUS_WEIGHT * scaled(nearness) + OTHER_SPEAKER * np.array(
        [sentence.speaker in reading.asked_about for sentence in reading.sentences]
    )
    return np.asarray(likeness * (lift - lift.max()))


def subject_nearby(signals: Signals, reach: float) -> Floats:
    """As in BM25, a rare word counts more, and several of the statement's words more than one of them often."""
    words = signals.reading.words
    scores = np.zeros(words.sentences)
    for word in np.flatnonzero(signals.is_asked):
        holders = np.isin(np.arange(len(scores)), words.sentence[words.concept == word]).astype(float)
        uses = 2 * reach * smoothed(holders, reach)
        scores += signals.rarity[word] * uses / (uses + 1)
    return scaled(scores)


def reportability(signals: Signals) -> Floats:
    """A factor for each word. "I think we" is frequent in a meeting, and in no report of it."""
    reading = signals.reading
    is_talk = reading.words.counted(words_in(TALK, "en") if reading.cluster.language == "en" else ()) > 0
    return np.asarray(TALK_WEIGHT ** (is_talk * transcript_likeness(reading.sentences)))
