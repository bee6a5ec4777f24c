"""What kind of text a cluster is, in degrees from 0 to 1."""

import re
from collections.abc import Sequence

import numpy as np

from summarizers.systems.postings import Floats
from summarizers.systems.preparation.sentences import Sentence

EXCLAIMED = re.compile(r"[?!？！]\W*$")
LEAD_WORDS = 60


def ramp(value: float, none: float, full: float) -> float:
    return float(np.clip((value - none) / (full - none), 0, 1))


def exclamations(sentences: Sequence[Sentence]) -> Floats:
    """1 for each that asks or exclaims."""
    return np.array([bool(EXCLAIMED.search(sentence.text)) for sentence in sentences], float)


def size_of(sentences: Sequence[Sentence]) -> int:
    return sum(len(sentence.tokens) * (1 + len(sentence.repeated_in)) for sentence in sentences)


def transcript_likeness(sentences: Sequence[Sentence]) -> float:
    return ramp(float(np.mean([sentence.is_spoken for sentence in sentences])), 0.3, 0.6)


def article_likeness(sentences: Sequence[Sentence]) -> float:
    """Long sentences, few questions or exclamations, no speech, and documents of an article's size."""
    length = float(np.mean([len(sentence.tokens) for sentence in sentences]))
    prose = (length - 16.5) / 3 - (exclamations(sentences).mean() - 0.05) / 0.06
    size = size_of(sentences) / len({sentence.document for sentence in sentences})
    return ramp(prose, -0.8, 0.7) * (1 - transcript_likeness(sentences)) * ramp(size, 5000, 2000)


def depths_in_articles(sentences: Sequence[Sentence]) -> Floats:
    """How far below its article's lead each sentence lies, on a log scale. In other texts it is 0."""
    lengths, documents = np.array([(len(sentence.tokens), sentence.document) for sentence in sentences]).T
    before = np.cumsum(lengths) - lengths
    depth = before - before[np.searchsorted(documents, documents)]
    # In a large cluster, what the documents repeat says more than where they say it.
    weight = 1 - 0.6 * ramp(size_of(sentences), 2000, 5000)
    return np.asarray(weight * article_likeness(sentences) * np.log1p(depth / LEAD_WORDS))
