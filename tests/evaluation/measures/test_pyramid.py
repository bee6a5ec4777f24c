import pytest
from hypothesis import given
from hypothesis import strategies as st

from evaluation.measures.pyramid import (
    PyramidScore,
    average_scu_count,
    jackknifed_peer,
    jackknifed_reference,
    score_peer,
)

CONTRIBUTORS = {1: "ABC", 2: "AB", 3: "A", 4: "C"}
WEIGHTS = {scu: len(authors) for scu, authors in CONTRIBUTORS.items()}


@pytest.mark.parametrize(("total", "count"), [(25, 6), (26, 7), (27, 7), (30, 8)])
def test_the_average_count_rounds_half_up(total, count):
    assert average_scu_count([1] * total, 4) == count


def test_repeats_and_non_matching_units_lower_only_the_original_score():
    assert score_peer(WEIGHTS, 3, [2]) == PyramidScore(modified=2 / 5, original=2 / 3, scus=1, repeats=0)
    assert score_peer(WEIGHTS, 3, [2, 2, None]) == PyramidScore(modified=2 / 5, original=2 / 6, scus=1, repeats=1)


def test_the_modified_score_has_no_cap():
    assert score_peer(WEIGHTS, 3, [1, 2, 3, 4]).modified == 7 / 5


def test_nothing_scores_zero():
    assert score_peer(WEIGHTS, 3, []) == score_peer({}, 0, [None]) == PyramidScore(0, 0, 0, 0)


def test_jackknifing():
    # Without A the weights are 2 1 0 1 and two SCUs are expected; without B, 2 1 1 1 and three; without C, 2 2 1 0.
    assert jackknifed_peer(CONTRIBUTORS, "ABC", [1, 3, None]) == pytest.approx((2 / 3 + 3 / 4 + 3 / 5) / 3)
    assert [jackknifed_reference(CONTRIBUTORS, "ABC", author) for author in "ABC"] == [3 / 3, 3 / 4, 2 / 5]


def test_jackknifing_needs_contributors_and_two_references():
    assert jackknifed_peer({1: "A"}, "A", [1]) is None
    assert jackknifed_peer({1: ""}, "AB", [1]) is None
    assert jackknifed_reference({1: "A"}, "A", "A") is None


@given(st.lists(st.integers(1, 4), min_size=4), st.lists(st.none() | st.integers(0, 3)), st.integers(0, 3))
def test_another_match_never_lowers_the_modified_score_and_the_original_stays_within_one(weights, marks, more):
    before, after = (score_peer(dict(enumerate(weights)), 4, units) for units in (marks, [*marks, more]))
    assert after.modified >= before.modified
    assert 0 < after.original <= 1
