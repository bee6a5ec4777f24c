from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import kendalltau

from benchmarks.simulated_world import Said, World
from benchmarks.study_simulation import true_variances
from evaluation.measures.pyramid import score_peer
from evaluation.rouge import Rouge, Topic
from evaluation.stats import subsampling
from evaluation.stats.budget import Budget, Design, Noise, noise_of, plans_for
from evaluation.stats.groups import tukey
from evaluation.stats.reference_counts import ReferenceCounts, fixed_scores
from evaluation.stats.subsampling import depths, drawn_turns, subsample
from evaluation.stats.variability import expected_scus, overlaps, recalls

WORLD = World(tuple(np.linspace(0.1, 1, 6)))
SUBSETS = [subset for size in (1, 2, 3) for subset in combinations(range(3), size)]
CHOSEN = np.array([[place in subset for place in range(3)] for subset in SUBSETS], float)
REFERENCES = ["the ferry stopped and fares rose", "the ferry stopped as its engine failed twice", "fares rose"]
PEERS = ["the ferry stopped the ferry and its engine", "", "fares rose as it failed"]


def topics_of(count, references=3, world=WORLD, seed=0, counted=Said.as_pyramid):
    random = np.random.default_rng(seed)
    return [counted(world.topic(random, references)) for _ in range(count)]


@pytest.mark.parametrize("measure", ["rouge-1", "rouge-2", "rouge-su4"])
def test_counts_give_the_rouge_of_any_set_of_references(measure):
    scorer = Rouge(measure)
    topic = Topic(dict(zip("ABC", REFERENCES, strict=True)), dict(zip("123", PEERS, strict=True)))
    _, hits = scorer.count_topics([Topic({"A": "another topic"}, {}), topic])
    counts = ReferenceCounts(*np.split(hits[measure], [3]))

    def score(text, places):
        return scorer.score(text, [REFERENCES[place] for place in places])[measure]

    expected = [[score(peer, subset).recall for peer in PEERS] for subset in SUBSETS]
    assert counts.scores(CHOSEN) == pytest.approx(np.array(expected), abs=1e-5)
    assert recalls(counts)[0] == pytest.approx(score(REFERENCES[0], [1, 2]).recall, abs=1e-5)
    assert overlaps(counts)[0] == pytest.approx(np.mean([score(REFERENCES[0], [n]).f for n in (1, 2)]), abs=1e-4)


@pytest.mark.parametrize("seed", range(5))
def test_counts_give_the_score_and_the_size_of_the_pyramid_of_any_set_of_references(seed):
    said = WORLD.topic(np.random.default_rng(seed), 3)
    weights = [dict(enumerate(said.references[list(subset)].sum(axis=0).tolist())) for subset in SUBSETS]
    expected = [
        [score_peer(each, len(subset), np.flatnonzero(peer)).modified for peer in said.systems]
        for each, subset in zip(weights, SUBSETS, strict=True)
    ]
    assert said.as_pyramid().scores(CHOSEN) == pytest.approx(np.array(expected))
    in_pairs = np.mean([np.count_nonzero(list(each.values())) for each in weights[3:6]])
    assert expected_scus([weight for weight in weights[-1].values() if weight], 3, 2) == pytest.approx(in_pairs)


def test_each_point_is_what_separate_evaluations_of_the_same_draws_give(monkeypatch):
    monkeypatch.setattr(subsampling, "DRAWS_AT_A_TIME", 7)
    monkeypatch.setattr(subsampling, "PAIRS_AT_A_TIME", 200)
    topics, random = topics_of(7) + topics_of(5, references=4, seed=1), np.random.default_rng(5)
    turns, order = [drawn_turns(random, 20, topic.references) for topic in topics], drawn_turns(random, 20, 12)
    scores = np.stack([topic.scores((turn < 2) * 1.0) for topic, turn in zip(topics, turns, strict=True)], axis=1)
    whole = np.mean([topic.full_scores() for topic in topics], axis=0)
    expected = []
    for drawn, places in zip(scores, order, strict=True):
        means, others = drawn[places < 6].mean(axis=0), drawn[places >= 6].mean(axis=0)
        gap = np.mean([abs(one - other) for one, other in combinations(means, 2)])
        taus = (kendalltau(means, each).statistic for each in (whole, others))
        expected.append([means.mean(), gap, *taus, tukey(drawn[places < 6].T).differing_pairs / 15])
    [point] = (each for each in subsample(topics, 3, 20, seed=5) if each[:2] == (2, 6))
    assert [point.score, *point[4:]] == pytest.approx(np.mean(expected, axis=0), abs=1e-6)
    assert 0 < point.significant < 1


def test_the_study_is_seeded_and_all_the_data_agrees_with_itself():
    topics = topics_of(9)
    points = subsample(topics, 3, 30, seed=1)
    assert points == subsample(topics, 3, 30, seed=1) != subsample(topics, 3, 30, seed=2)
    assert (*points[-1][:2], points[-1].tau_with_all, points[-1].tau_on_repeat) == (3, 9, 1, None)


def test_systems_that_do_not_differ_show_no_stable_ranking_and_few_significant_pairs():
    studies = [subsample(topics_of(10, 2, World((0.5, 0.5)), seed), 2, 20, 0) for seed in range(100)]
    halves = [point for points in studies for point in points if point[:2] == (1, 5)]
    assert abs(np.mean([point.tau_on_repeat for point in halves])) < 0.1
    assert 0.02 < np.mean([point.significant for point in halves]) < 0.08


def test_identical_systems_have_no_ranking():
    topics = [fixed_scores(np.full(3, number / 7)) for number in range(6)]
    assert {point[4:] for point in subsample(topics, 1, 10, 0)} == {(0, None, None, 0)}


@pytest.mark.parametrize(
    ("references", "expected"),
    [([4] * 30 + [9] * 20, [4, 9]), ([4] * 48 + [1, 9], [4]), ([1] * 40 + [3] * 10, [1, 3]), ([2, 3, 4], [2])],
)
def test_a_stray_topic_does_not_set_the_depth_of_a_curve(references, expected):
    assert depths(references, 5) == expected


@pytest.mark.filterwarnings("error")
@settings(max_examples=30, derandomize=True, deadline=None)
@given(st.lists(st.integers(1, 4), min_size=10, max_size=12), st.sampled_from([0, 0.05, 0.5, 1]), st.integers(0, 9))
def test_empty_and_identical_texts_give_numbers(references, density, seed):
    random = np.random.default_rng(seed)
    said = [Said(random.random((count, 4)) < density, random.random((2, 4)) < density) for count in references]
    topics, design = [each.as_pyramid() for each in said], Design.of(references)
    noise = noise_of(topics, 20, 0)
    plans = plans_for(noise, design, Budget(50, 3, 1))
    assert np.isfinite([noise.margin_with_interval(each) for each in (design, plans.afresh)]).all()
    assert plans.break_even >= 0
    assert np.isfinite([(each.score, each.gap, each.significant) for each in subsample(topics, 1, 5, 0)]).all()


def test_further_references_go_to_the_topics_that_have_fewest():
    design = Design.of([4, 4, 4, 9, 1])
    assert design.with_references(5) == Design({4: 2, 5: 2, 9: 1})
    assert design.with_references(10**9) == Design({20: 5})
    assert design.with_topics(2) == Design({1: 1, 4: 5, 9: 1})


def test_plans_worked_by_hand():
    noise, present = Noise(np.full(9, 1.0), np.full(9, 4.0), 10), Design({2: 10})
    # Twenty more references take the variance from 3/10 to 2/10, as do five more topics.
    cheap, even, dear = (plans_for(noise, present, Budget(20, hours, 1)) for hours in (0, 2, 16))
    assert (cheap.winner, even.winner, dear.winner) == ("topics", None, "references")
    assert (even.more_topics, even.more_references) == (Design({2: 15}), Design({4: 10}))
    assert cheap.break_even == pytest.approx(2)
    assert plans_for(noise, present, Budget(10_000, 16, 1)).afresh.usual_references == 8  # the root of 16 times 4


@pytest.mark.parametrize("counted", [Said.as_recall, Said.as_pyramid])
def test_the_forecast_for_twice_the_references_comes_true(counted):
    now, doubled = true_variances(WORLD, counted, references=2, topics=1500)
    noise = noise_of(topics_of(500, 2, seed=1, counted=counted), 10, 0)
    forecasts = [2 * noise.variance(Design({references: 1}))[0] for references in (2, 4)]
    assert forecasts == pytest.approx([now, doubled], rel=0.1)
    assert doubled < 0.85 * now


def test_the_interval_of_the_margin_covers_the_truth():
    now, _ = true_variances(WORLD, Said.as_recall, references=2, topics=1500)
    topics, design = topics_of(1800, 2, seed=1, counted=Said.as_recall), Design({2: 15})
    found = [noise_of(topics[at : at + 15], 200, 0).margin_with_interval(design) for at in range(0, 1800, 15)]
    assert 0.88 < np.mean([low < 1.96 * (now / 15) ** 0.5 < high for _, low, high in found]) < 0.995
