from itertools import combinations

import numpy as np
import pytest

from summarizers.systems.search import Coverage, Search, candidates_of
from summarizers.systems.selection import says_the_same
from tests.summarizers.stories import cluster, made_up


def search_of(paragraphs, worths, shorten=False):
    candidates = candidates_of(cluster(paragraphs).sentences, "en", shorten=shorten)
    units = [np.zeros(0, int)] * len(candidates)
    return candidates, Search(candidates, Coverage(units, np.zeros((0, 1)), np.resize(worths, len(candidates)) * 1.0))


def test_each_use_of_a_unit_earns_its_own_value():
    coverage = Coverage([np.array([0, 0, 1]), np.array([0, 1])], np.array([[8.0, 4, 1], [2, 0, 0]]), np.array([0.5, 0]))
    assert coverage.gains(()).tolist() == [14.5, 10]
    assert coverage.gains((0,))[1] == 1


@pytest.mark.parametrize("seed", range(5))
def test_the_beam_finds_the_best_packing(seed):
    random = np.random.default_rng(seed)
    texts = [
        " ".join(f"Word{row}x{n}" for n in range(size)) + "." for row, size in enumerate(random.integers(4, 15, 8))
    ]
    worths = random.random(8)
    _, search = search_of(texts, worths)
    fitting = (list(each) for size in range(8) for each in combinations(range(8), size) if search.room(each, 30) >= 0)
    assert worths[list(search.best(30, beam=5))].sum() == pytest.approx(max(worths[each].sum() for each in fitting))


def test_candidates_exclude_each_other_as_in_the_other_systems():
    candidates, search = search_of(made_up(1, 30), [1])
    for index, one in enumerate(candidates):
        assert search.excluded_by(index).tolist() == [says_the_same(one.source, other.source) for other in candidates]


@pytest.mark.parametrize("beam", [0, 2])
def test_one_form_of_a_sentence_is_chosen(beam):
    candidates, search = search_of(["The storm passed in the night, and the ferry left the quay."], [1], shorten=True)
    assert len(candidates) == 3
    assert len(search.best(100, beam)) == 1
