import krippendorff
import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from nltk.metrics.agreement import AnnotationTask
from nltk.metrics.distance import interval_distance, masi_distance

from benchmarks.simulated_world import graded
from benchmarks.study_simulation import coverage
from evaluation.stats.agreement import Ratings, grade_alpha, set_agreement
from evaluation.stats.harshness import leanings

quick = settings(max_examples=40, derandomize=True, deadline=None)
GRADES = st.lists(st.lists(st.sampled_from([np.nan, 1, 2, 3, 5, 9]), min_size=3, max_size=3), min_size=2, max_size=12)
SETS = st.lists(st.lists(st.frozensets(st.integers(0, 5), min_size=1), min_size=2, max_size=3), min_size=2, max_size=6)


def ratings_of(by_item):
    items, assessors = np.nonzero(~np.isnan(by_item))
    return Ratings(items // 2, items, assessors, np.array(by_item, float)[items, assessors]).paired()


def dice_distance(one, other):
    return 1 - 2 * len(one & other) / (len(one) + len(other))


@quick
@given(GRADES)
def test_alpha_for_grades_is_that_of_the_krippendorff_package_and_of_nltk(grades):
    paired = ratings_of(grades)
    assume(len(set(paired.values)) > 1)
    for level in ("ordinal", "interval"):
        expected = krippendorff.alpha(np.array(grades).T, level_of_measurement=level)
        assert grade_alpha(paired, is_ordinal=level == "ordinal").estimate == pytest.approx(expected)
    task = AnnotationTask(list(zip(paired.assessors, paired.items, paired.values, strict=True)), interval_distance)
    assert grade_alpha(paired, is_ordinal=False).estimate == pytest.approx(task.alpha())


@quick
@given(SETS)
def test_alpha_for_sets_is_that_of_nltk(peers):
    assume(len({marks for peer in peers for marks in peer}) > 1)
    data = [(coder, item, marks) for item, peer in enumerate(peers) for coder, marks in enumerate(peer)]
    found = set_agreement(peers)
    assert found.masi_alpha == pytest.approx(AnnotationTask(data, masi_distance).alpha())
    assert found.dice_alpha == pytest.approx(AnnotationTask(data, dice_distance).alpha())


def test_similarities_of_sets_worked_by_hand():
    found = set_agreement([[{1, 2}, {1, 2, 3, 4}], [{1, 2}, {2, 3}], [set(), set()], [set(), {1}]])
    assert found.dice == pytest.approx([2 / 3, 1 / 2, 1, 0])
    assert found.masi == pytest.approx([1 / 3, 1 / 9, 1, 0])


@pytest.mark.parametrize("grade", [3, 0.1, 1e6 + 0.1])
def test_there_is_no_alpha_without_variation(grade):
    assert grade_alpha(ratings_of([[grade] * 3] * 7), is_ordinal=False) is None
    assert set_agreement([[set(), set()]] * 3) == ([1, 1, 1], [1, 1, 1], None, None)


def test_there_is_no_interval_on_few_topics_or_if_one_topic_holds_all_the_variation():
    assert grade_alpha(ratings_of([[1, 2], [3, 3], [5, 4]]), is_ordinal=True).interval is None
    assert grade_alpha(ratings_of([[1, 2]] + [[3, 3]] * 11), is_ordinal=True).interval is None


def test_leanings_are_those_of_a_regression_on_items_and_assessors():
    from statsmodels.regression.linear_model import OLS

    ratings = graded(np.random.default_rng(0), 12, np.array([-1, 0, 0.3, 0.7]), items=3)
    design = np.column_stack([np.eye(4)[ratings.assessors][:, 1:], np.eye(36)[ratings.items]])
    expected = np.r_[0, OLS(ratings.values, design).fit().params[:3]]
    found = [each.estimate for each in leanings(ratings).values()]
    assert found == pytest.approx(expected - expected.mean(), abs=1e-5)


def test_poor_summaries_or_a_generous_partner_do_not_make_an_assessor_harsh():
    nan = np.nan
    found = leanings(ratings_of([[1, 1, nan], [2, 2, nan], [nan, 2, 5], [nan, 1, 4]]))
    assert [each.estimate for each in found.values()] == pytest.approx([-1, -1, 2], abs=1e-5)
    assert [(each.items, each.interval) for each in found.values()] == [(2, None), (4, None), (2, None)]


def test_the_intervals_cover_the_truth():
    alpha, leaning = coverage(topics=10, assessors=3, trials=250)
    assert 0.9 < alpha < 0.99
    assert 0.92 < leaning < 0.995
