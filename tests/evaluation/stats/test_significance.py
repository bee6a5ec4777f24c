import math
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from pandas import DataFrame
from scipy import stats
from statsmodels.formula.api import ols
from statsmodels.stats.anova import anova_lm
from statsmodels.stats.multitest import multipletests

from benchmarks import findings_simulation as simulation
from evaluation.stats import paired
from evaluation.stats.distributions import chi_square_tail, f_tail, range_quantile, t_quantile
from evaluation.stats.errors import TooLittleData
from evaluation.stats.groups import Grouping, friedman, letter, tukey, variance_shares
from evaluation.stats.means import mean_of, shared_block
from evaluation.stats.ranks import mean_ranks


def block_of(model, systems, topics):
    return model(np.random.default_rng(1), systems, topics) * np.linspace(1, 2, systems)[:, None]


@pytest.mark.parametrize(("groups", "df"), [(2, 2), (3, 4), (10, 81), (32, 1519), (200, 398), (32, math.inf)])
def test_tukeys_critical_value_is_scipys(groups, df):
    assert stats.studentized_range.sf(range_quantile(groups, df), groups, df) == pytest.approx(0.05, abs=2e-6)


@given(st.floats(0, 60), st.integers(1, 200), st.integers(2, 500))
def test_tails_and_quantiles_are_scipys(x, df, topics):
    assert chi_square_tail(x * 5, df) == pytest.approx(stats.chi2.sf(x * 5, df), abs=1e-9)
    assert f_tail(x / 10, df, df * topics) == pytest.approx(stats.f.sf(x / 10, df, df * topics), abs=1e-7)
    assert t_quantile(topics) == pytest.approx(stats.t.ppf(0.975, topics), rel=1e-5)


@given(arrays(float, st.tuples(st.integers(1, 4), st.integers(1, 9)), elements=st.integers(-3, 3)))
def test_ranks_are_scipys(values):
    assert (mean_ranks(values) == stats.rankdata(values, axis=-1)).all()


def test_means_that_differ_only_by_rounding_tie():
    assert mean_ranks(np.array([0.1 + 0.2, 0.3])).tolist() == [1.5, 1.5]


def test_the_interval_of_a_mean_is_scipys_and_skips_missing_scores():
    scores = block_of(simulation.skewed, 1, 20)[0]
    mean = mean_of(np.append(scores, np.nan))
    assert mean == pytest.approx((scores.mean(), *stats.ttest_1samp(scores, 0).confidence_interval(), 20), abs=1e-6)
    assert math.isnan(mean_of(scores[:2]).low)


def test_anova_and_tukey_agree_with_statsmodels():
    block = block_of(simulation.skewed, 6, 12)
    system, topic = np.indices(block.shape).reshape(2, -1)
    data = DataFrame({"score": block.ravel(), "system": system, "topic": topic})
    fit = ols("score ~ C(system) + C(topic)", data).fit()
    table, found = anova_lm(fit), tukey(block)
    assert (found.statistic, found.p) == pytest.approx(tuple(table.loc["C(system)", ["F", "PR(>F)"]]))
    assert variance_shares(block) == pytest.approx(tuple(table["sum_sq"] / table["sum_sq"].sum()))
    contrasts = fit.t_test_pairwise("C(system)").result_frame
    differs = abs(contrasts["t"]) * 2**0.5 > stats.studentized_range.ppf(0.95, 6, fit.df_resid)
    groups = found.groups()
    assert [not set(a) & set(b) for a, b in combinations(groups, 2)] == differs.tolist()
    assert 0 < differs.sum() == found.differing_pairs < 15


def test_friedman_is_scipys_with_ties_and_its_difference_is_nemenyis_without():
    block = block_of(simulation.grades, 6, 12).round()
    found = friedman(block)
    assert (found.statistic, found.p) == pytest.approx(tuple(stats.friedmanchisquare(*block)))
    assert found.centres == pytest.approx(stats.rankdata(block, axis=0).mean(1))
    nemenyi = stats.studentized_range.ppf(0.95, 6, math.inf) * math.sqrt(6 * 7 / 12 / 12)
    assert friedman(block_of(simulation.skewed, 6, 12)).least_difference == pytest.approx(nemenyi, rel=1e-5)


@given(arrays(float, st.integers(2, 12), elements=st.integers(0, 20)), st.integers(0, 8))
def test_systems_share_a_group_exactly_if_they_do_not_differ(centres, least):
    groups = Grouping(centres, least, 0, (), 1).groups()
    for a, b in combinations(range(len(centres)), 2):
        assert bool(set(groups[a]) & set(groups[b])) == (abs(centres[a] - centres[b]) <= least)
    assert groups[centres.argmax()] == [0]


def test_letters_go_on_after_z():
    assert [letter(number) for number in (0, 25, 26, 53)] == ["A", "Z", "AA", "BB"]


@pytest.mark.parametrize("test", [tukey, friedman])
@pytest.mark.parametrize("block", [np.eye(1, 9), np.eye(9, 2), np.ones((4, 9)) / 3])
def test_a_block_that_cannot_be_tested_says_so(test, block):
    with pytest.raises(TooLittleData):
        test(block)


@pytest.mark.parametrize(
    ("rows", "systems", "topics"),
    [
        (["xxxxxx", "xxxx..", ".xxxxx"], "xxx", ".xxx.."),
        (["xxxxxx", "x.....", "......", "xxxxxx"], "x..x", "xxxxxx"),
        (["xxx...", "...xxx", "xxx..."], "x.x", "xxx..."),
        (["x" * 20, "xxx" + "." * 17], "x.", "x" * 20),
        (["..", ".."], "..", ".."),
    ],
)
def test_systems_are_compared_on_shared_topics_unless_one_would_leave_too_few(rows, systems, topics):
    masks = shared_block(np.array([[0 if cell == "x" else np.nan for cell in row] for row in rows]))
    assert ["".join(".x"[int(each)] for each in mask) for mask in masks] == [systems, topics]


def differences_of(model, topics):
    first, second = model(np.random.default_rng(topics), 2, topics)
    return first - second + (0.015 if model is simulation.skewed else 0)


@pytest.mark.parametrize("model", [simulation.skewed, simulation.grades])
@pytest.mark.parametrize(("topics", "tolerance"), [(10, 1e-9), (40, 0.02)])
def test_the_permutation_test_is_scipys(model, topics, tolerance):
    differences = differences_of(model, topics)
    expected = stats.permutation_test([differences], np.mean, permutation_type="samples", n_resamples=30_000, rng=0)
    assert paired.permutation_p(differences, 30_000) == pytest.approx(expected.pvalue, abs=tolerance)


@pytest.mark.parametrize(("model", "topics"), [("skewed", 30), ("skewed", 80), ("grades", 8), ("grades", 120)])
def test_wilcoxon_is_scipys(model, topics):
    differences = differences_of(getattr(simulation, model), topics)
    assert paired.wilcoxon_p(differences) == pytest.approx(stats.wilcoxon(differences).pvalue)


def test_the_bootstrap_agrees_with_scipys_resampling_of_t():
    differences = differences_of(simulation.skewed, 25)

    def t(sample, axis=-1):
        return stats.ttest_1samp(sample, 0, axis=axis).statistic

    null = stats.bootstrap([differences - differences.mean()], t, n_resamples=30_000, method="basic", rng=0)
    expected = (abs(null.bootstrap_distribution) >= abs(t(differences))).mean()
    assert paired.bootstrap_p(differences, 30_000) == pytest.approx(expected, abs=0.01)
    assert paired.bootstrap_p(differences) == paired.bootstrap_p(differences)


def test_the_correction_is_statsmodels():
    ps = [0.001, 0.02, 0.4]
    assert [paired.corrected(p, 3) for p in ps] == pytest.approx(multipletests(ps, method="bonferroni")[1])


def test_equal_systems_give_one_and_a_clear_gap_survives_the_correction():
    resamples, gap = paired.resamples_for(496), np.linspace(1, 2, 50)
    for test in paired.bootstrap_p, paired.permutation_p, lambda values, _: paired.wilcoxon_p(values):
        assert test(np.zeros(20), 100) == 1
        assert paired.corrected(test(gap, resamples), 496) <= 0.01
    assert math.isnan(paired.bootstrap_p(np.ones(20)))
    assert math.isnan(paired.bootstrap_p(gap[:5]))


@pytest.mark.parametrize("model", [simulation.skewed, simulation.grades])
def test_the_tests_hold_their_error_rate_and_the_intervals_cover(model, monkeypatch):
    monkeypatch.setattr(paired, "FEWEST_RESAMPLES", 500)
    rates = simulation.error_rates(model, systems=4, topics=16, trials=300)
    assert rates.max() < 0.05 + 3 * math.sqrt(0.05 * 0.95 / 300)
    assert rates.min() > 0.01
    assert simulation.mean_coverage(model, 50, 1500) == pytest.approx(0.95, abs=0.02)
