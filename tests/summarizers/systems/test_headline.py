from itertools import combinations, pairwise

import numpy as np
import pytest

from evaluation.rouge import Rouge
from summarizers.systems.folders import load_examples
from summarizers.systems.headline.system import best_path
from summarizers.systems.interface import Example
from summarizers.systems.running import Runner, text_of
from summarizers.systems.weights_file import train
from tests.summarizers.stories import FERRY, cluster, made_up


@pytest.mark.parametrize("length", [1, 3, 8])
def test_decoding_is_exact(length):
    scores = np.random.default_rng(length).normal(size=(10, 10))
    best = max(
        combinations(range(1, 10), length), key=lambda path: sum(scores[step] for step in pairwise([0, *path, 0]))
    )
    assert best_path(scores, length) == [place - 1 for place in best]


@pytest.mark.parametrize(("options", "length"), [({}, 20), ({"length": 7}, 7), ({"method": "opening"}, 20)])
def test_a_headline_is_exactly_so_many_words_of_the_extract_in_order(options, length):
    topic = cluster(FERRY, narrative="Who paid for the engine?")
    extract = iter(text_of(Runner("cosine").summarize(topic)).replace(".", "").split())
    [line] = Runner("headline", options).summarize(topic)
    assert len(line.text.split()) == length
    assert all(word in extract for word in line.text.split())
    assert set(line.text.split()) <= {word.strip(".") for source in line.sources for word in source.text.split()}


@pytest.mark.parametrize("wanted", ["Storms closed harbours", "Farmers sold barley"])
def test_training_decides_which_words_are_kept(wanted):
    story = ["Storms closed harbours again today.", "Farmers sold barley very cheaply."]
    part = train("headline", [Example(cluster([*story, *made_up(seed, 3)]), [f"{wanted}."]) for seed in range(10)])
    topic = cluster(["Storms closed harbours, we hear.", "Farmers sold barley, we hear."])
    assert text_of(Runner("headline", {"length": 3}, part).summarize(topic)) == wanted


def test_the_default_weights_beat_the_opening_words(shared_data):
    examples = load_examples(shared_data / "squality-dev")[:25]

    def recall(method):
        runner = Runner("headline", {"method": method})
        texts = [text_of(runner.summarize(example.cluster)) for example in examples]
        scored = (Rouge("rouge-1").score(text, each.references) for text, each in zip(texts, examples, strict=True))
        return sum(result.scores["rouge-1"].recall for result in scored)

    assert recall("channel") > 1.1 * recall("opening")
