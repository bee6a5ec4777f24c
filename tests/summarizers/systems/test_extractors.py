import math
from itertools import combinations, pairwise

import numpy as np
import pytest

from evaluation.rouge import Rouge
from summarizers.systems import graphs
from summarizers.systems.interface import Setup
from summarizers.systems.lexrank import lexrank_scores
from summarizers.systems.running import Runner, text_of
from tests.summarizers.stories import FERRY, cluster, made_up

EXTRACTORS = ["lead", "cosine", "textrank", "hits", "lexrank", "sumfocus", "oracle"]


def summary(name, topic, **options):
    return [line.text for line in Runner(name, options).summarize(topic, [" ".join(FERRY)])]


@pytest.mark.parametrize("name", EXTRACTORS)
def test_whole_traceable_sentences_within_the_limit(name):
    lines = Runner(name).summarize(cluster(FERRY, FERRY[1:], limit=30, narrative="Who paid?"), FERRY[:2])
    assert 15 < len(text_of(lines).split()) <= 30
    assert len({line.text for line in lines}) == len(lines)
    for line in lines:
        [source] = line.sources
        assert line.text in FERRY[source.paragraph]
        assert line.text.endswith(".")
        assert "AVERLY" not in line.text


@pytest.mark.parametrize("name", [*EXTRACTORS, "headline"])
def test_odd_topics(name):
    assert summary(name, cluster()) == summary(name, cluster(["", "* * *"])) == []
    assert summary(name, cluster(["It is what it is."]))[0].startswith("It is what it is")
    assert summary(name, cluster(["Ferry"]))[0] == "Ferry"
    assert len(" ".join(summary(name, cluster(FERRY, limit=2))).split()) == 2


@pytest.mark.parametrize("name", ["cosine", "textrank", "hits", "lexrank", "sumfocus"])
def test_a_rewording_is_not_repeated(name):
    topic = cluster(FERRY, ["On Monday the ferry returned, with much lower fares."], narrative="fares")
    assert sum("fares" in line for line in summary(name, topic)) == 1


def test_cosine_puts_the_most_similar_first_by_stems_without_stop_words():
    assert summary("cosine", cluster(FERRY, limit=18, narrative="What about the engines?")) == [
        "The council paid for a new engine.",
        "The island ferry stopped in March after its engine failed.",
    ]


@pytest.mark.parametrize("name", ["lexrank", "sumfocus"])
def test_the_bias_draws_the_summary_to_the_topic(name):
    topic = cluster(FERRY, limit=11, narrative="Describe the brass band.")
    assert summary(name, topic) == ["A brass band played on the quay."] != summary(name, topic, bias=0)


def test_sumfocus_discounts_the_words_that_it_has_used():
    sentences = ["The ferry is a ferry.", "The ferry has a pilot.", "The storm was a storm."]
    assert summary("sumfocus", cluster(sentences, limit=10)) == [sentences[0], sentences[2]]


def dense_weights(sentences, direction):
    """Row i holds the edges that leave sentence i."""
    weights = np.array(
        [
            [len({*a.content} & {*b.content}) / (math.log(len(a.tokens)) + math.log(len(b.tokens))) for b in sentences]
            for a in sentences
        ]
    )
    return np.tril(weights, -1) * (direction != "forward") + np.triu(weights, 1) * (direction != "backward")


@pytest.mark.parametrize("direction", graphs.GRAPH.choices)
def test_graph_scores_are_those_of_the_full_matrix(direction):
    sentences = cluster([*made_up(1, 40), *FERRY]).sentences
    weights, graph = dense_weights(sentences, direction), graphs.Graph(sentences, direction)
    steps = weights / np.maximum(weights.sum(axis=1, keepdims=True), 1e-12)
    expected = np.linalg.solve(np.eye(len(steps)) - 0.85 * steps.T, np.full(len(steps), 0.15))
    assert graphs.page_rank(graph, Setup({"damping": 0.85})) == pytest.approx(expected, abs=1e-4)
    hubs, _, authorities = map(np.abs, np.linalg.svd(weights))
    for score, vector in {"hub": hubs[:, 0], "authority": authorities[0]}.items():
        assert graphs.hits(graph, Setup({"score": score})) == pytest.approx(vector / vector.max(), abs=1e-4)


def test_lexrank_scores_are_those_of_the_full_matrix():
    sentences = cluster(made_up(2, 30)).sentences
    stems = sorted({stem for sentence in sentences for stem in sentence.content})
    counts = np.array([[sentence.content.count(stem) for stem in stems] for sentence in sentences])
    vectors = counts * np.log((len(counts) + 1) / ((counts > 0).sum(axis=0) + 0.5))
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    cosines, relevance = vectors @ vectors.T, np.log1p(counts[:, stems.index("storm")])
    expected = np.linalg.solve(
        np.eye(len(counts)) - 0.3 * cosines / cosines.sum(axis=0), 0.7 * relevance / relevance.mean()
    )
    assert lexrank_scores(sentences, ["storm"], 0.7) == pytest.approx(expected, abs=1e-4)


def test_no_extract_beats_the_oracle():
    topic, references = cluster(made_up(3, 9), limit=35), [" ".join(made_up(3, 30)[nth::7]) for nth in range(3)]
    tokens = Rouge().tokens
    wanted = [list(pairwise(tokens(reference))) for reference in references]

    def hits(sentences):
        held = [pair for sentence in sentences for pair in pairwise(tokens(sentence.text))]
        return sum(min(held.count(pair), pairs.count(pair)) for pairs in wanted for pair in set(pairs))

    extracts = (each for size in range(5) for each in combinations(topic.sentences, size))
    best = max(hits(each) for each in extracts if sum(sentence.words for sentence in each) <= 35)
    assert hits(Runner("oracle").summarize(topic, references)) == best


@pytest.mark.parametrize("name", ["lead", "cosine", "textrank", "sumfocus"])
def test_a_script_without_spaces_is_held_to_about_the_limit(name):
    topic = cluster(
        ["渡轮周一恢复运行。议会购买新发动机。岛民改乘渔船过海。商店缺少面粉牛奶。"], language="zh", limit=8
    )
    assert len(summary(name, topic)) == 2
