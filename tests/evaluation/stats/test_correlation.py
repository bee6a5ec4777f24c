import warnings

import numpy as np
import pytest
from scipy import stats

from benchmarks import findings_simulation as simulation
from evaluation.stats import correlation

TESTS = stats.pearsonr, stats.spearmanr, stats.kendalltau


@pytest.fixture
def scores():
    """Three measures, one of them grades that all tie on one topic."""
    first, second = simulation.two_measures(np.random.default_rng(3), 7, 5)
    grades = (first + second).round().clip(-1, 1)
    grades[2] = 0.1 + 0.2
    return np.stack([first, grades, second])


def by_scipy(x, y):
    with warnings.catch_warnings(action="ignore"):
        return np.array([test(x.round(10), y.round(10)).statistic for test in TESTS])


def expected(level, x, y):
    if level == "summary":
        return np.nanmean([by_scipy(*topic) for topic in zip(x, y, strict=True)], 0)
    return by_scipy(x.mean(0), y.mean(0)) if level == "system" else by_scipy(x.ravel(), y.ravel())


@pytest.mark.parametrize("level", ["system", "summary", "pooled"])
def test_each_level_is_scipys(scores, level):
    found = getattr(correlation, f"{level}_level")(scores)
    for a, b in (0, 1), (2, 0), (1, 2):
        assert found[:, a, b] == pytest.approx(expected(level, scores[a], scores[b]))


@pytest.mark.parametrize("level", ["system", "summary", "pooled"])
def test_each_resample_is_what_scipy_gives_on_the_drawn_topics_and_systems(scores, level, monkeypatch):
    monkeypatch.setattr(correlation, "NUMBERS_AT_ONCE", 100)
    topics, systems = correlation.draws(scores, 12)
    found = getattr(correlation, f"resampled_{level}_level")(scores, topics, systems)
    for resample, topic_counts, system_counts in zip(found, topics.astype(int), systems.astype(int), strict=True):
        drawn = scores.repeat(topic_counts, 1).repeat(1 if level == "pooled" else system_counts, 2)
        assert resample[:, 1, 2] == pytest.approx(expected(level, drawn[1], drawn[2]), abs=1e-5)


def test_a_measure_that_does_not_vary_has_no_correlation_and_no_interval(scores):
    scores[1] = 1 / 3
    for level in "system", "summary", "pooled":
        resampled = getattr(correlation, f"resampled_{level}_level")(scores, *correlation.draws(scores, 20))
        for found in getattr(correlation, f"{level}_level")(scores), *correlation.percentile_interval(resampled):
            assert np.isnan(found[:, 0, 1]).all()
            assert np.isfinite(found[:, 0, 2]).all()


def test_the_interval_is_the_middle_of_the_resamples_that_have_a_value():
    values = np.append(np.random.default_rng(0).permutation(1000), [np.nan] * 99)
    assert correlation.percentile_interval(values) == pytest.approx(np.nanpercentile(values, [2.5, 97.5]), abs=0.1)


def test_the_intervals_cover():
    assert simulation.correlation_coverage(systems=20, topics=20, trials=100, resamples=200).min() >= 0.88
