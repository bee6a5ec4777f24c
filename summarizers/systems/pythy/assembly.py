"""From weights to a summary."""

import numpy as np

from summarizers.systems.postings import Floats
from summarizers.systems.pythy.features import UNIT_FEATURES, Inventory, Occurrences
from summarizers.systems.search import Candidate, Coverage, Ints, Search, candidates_of, shortlist

USES = 5  # after so many, a unit is discounted no further


def units_by_text(found: Occurrences, texts: int) -> list[Ints]:
    return np.split(found.unit, np.searchsorted(found.text, np.arange(1, texts)))


def assemble(inventory: Inventory, weights: Floats, *, discount: float, shorten: bool, beam: int) -> list[Candidate]:
    """A sentence counts its score once for each of its words. A unit that is already in the summary is discounted."""
    cluster = inventory.cluster
    originals = candidates_of(cluster.sentences, cluster.language, shorten=False)
    scores = inventory.features(originals, inventory.find([each.terms.stems for each in originals])) @ weights
    candidates = candidates_of(shortlist(cluster, scores), cluster.language, shorten=shorten)
    found = inventory.find([each.terms.stems for each in candidates])
    unit_weights, fixed_weights = np.split(weights, [len(UNIT_FEATURES)])
    values = inventory.values @ unit_weights
    # Saying a thing again never makes it better.
    by_use = np.minimum(values[:, None], np.outer(values, discount ** np.arange(USES)))
    # Ranking leaves the scores' zero open. It is put where even a wholly repeated sentence beats unused room.
    words = np.array([each.words for each in candidates])
    fixed = inventory.fixed_features(candidates) @ fixed_weights
    floor = (fixed + np.bincount(found.text, by_use[found.unit, -1], len(words)) / words).min()
    counted = Occurrences(*(each[values[found.unit] != 0] for each in found))
    coverage = Coverage(units_by_text(counted, len(words)), by_use, (fixed - floor) * words)
    return [candidates[index] for index in sorted(Search(candidates, coverage).best(cluster.word_limit, beam))]
