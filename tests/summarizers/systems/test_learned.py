import copy
import datetime
import random
from dataclasses import replace

import numpy as np
import pytest

from annotation.errors import InputError
from summarizers.systems.interface import Cluster, Example, Scu, Source
from summarizers.systems.pythy.training import fit, sample_pairs
from summarizers.systems.running import Runner, text_of
from summarizers.systems.weights_file import Part, shipped_part, train
from tests.summarizers.stories import FERRY, cluster, made_up

both = pytest.mark.parametrize("name", ["pythy", "duclab"])
MEETING = [
    "Chair: Okay , um so the first thing is the the material of the case .",
    "Designer: Steel is strong , but a steel case costs three Euros more .",
    "Chair: Then we'll go for a plastic case with a rubber handle .",
    "Designer: Yeah .",
    "Marketing: Did anybody else get that email about the lunch ?",
    "Designer: No , I didn't get anything like that this morning .",
    "Chair: Let's move on to the launch and the advertising budget .",
    "Marketing: Uh the launch should be in November , before the holidays .",
    "Chair: We can spend half of the advertising budget on posters .",
    "Marketing: The launch needs a slogan that younger people remember .",
]


def summary(name, topic, part=None, **options):
    return text_of(Runner(name, options, part).summarize(topic))


def ending_matters(seed):
    """A topic whose reference is the end of its document."""
    chance = random.Random(seed)
    texts = [" ".join(f"W{chance.randrange(10**6)}" for _ in range(8)) + "." for _ in range(10)]
    return Example(cluster(texts, limit=8), texts[-1:], [Scu(1, texts[0])])


@both
def test_a_summary_fits_repeats_nothing_and_is_traced(name):
    reworded = ["The island ferry stopped in March when its old engine failed."]
    topic = cluster(FERRY, reworded, limit=40, narrative="Why did the ferry stop?")
    lines = Runner(name).summarize(topic)
    text = text_of(lines)
    assert 30 <= len(text.split()) <= 40
    assert text.count("ferry stopped") == 1
    assert "AVERLY" not in text
    assert all(set(line.text.lower()[:-1].split()) <= set(line.sources[0].text.lower()[:-1].split()) for line in lines)
    assert summary(name, replace(topic)) == text


@both
@pytest.mark.parametrize(
    ("topic", "expected"),
    [
        (cluster([]), ""),
        (cluster(["Ferry"]), "Ferry"),
        (cluster(["The island ferry stopped in March."], limit=2), "The island"),
        (cluster(["Паром снова ходит на остров."], language="ru"), "Паром снова ходит на остров."),
        (cluster(["渡轮星期一恢复了航行。"], language="zh"), "渡轮星期一恢复了航行。"),
    ],
)
def test_the_smallest_topics(name, topic, expected):
    assert summary(name, topic) == expected


@both
def test_training_learns_what_the_references_take(name):
    part = train(name, [ending_matters(seed) for seed in range(8)])
    unseen = ending_matters(99)
    options = {"loss": "oracle"} if name == "pythy" else {}
    assert summary(name, unseen.cluster, part, **options) == unseen.references[0]


@both
@pytest.mark.parametrize("text", ["A balsa", "A balsa voltou hoje. O prefeito pagou o motor novo."])
def test_one_topic_is_enough_to_train(name, text):
    part = train(name, [Example(cluster([text], language="pt"), ["A balsa voltou."])])
    assert 0 < len(summary(name, cluster(FERRY, limit=20), part).split()) <= 20


def test_single_words_teach_duclab_nothing():
    with pytest.raises(InputError, match="nothing to learn from"):
        train("duclab", [Example(cluster(["Ferry"]), ["The ferry."])])


@pytest.mark.parametrize(
    ("name", "damage"),
    [
        ("pythy", lambda data: data["weights"]["all"].popitem()),
        ("pythy", lambda data: data.update(discount=7)),
        ("duclab", lambda data: data["pairs"].pop()),
        ("duclab", lambda data: data["words"][0].pop()),
        ("duclab", lambda data: data["memories"]["en"][0].update(ferry=[1])),
    ],
)
def test_damaged_weights_are_refused(name, damage):
    data = copy.deepcopy(shipped_part(name).data)
    damage(data)
    with pytest.raises(InputError, match="damaged"):
        Runner(name, part=Part(data, ()))


def test_pairs_run_from_better_to_worse_and_fit_a_logistic_model():
    random = np.random.default_rng(0)
    features = np.zeros((50, len(fit([]))))
    features[:, 0] = grades = np.arange(50) // 10
    assert (sample_pairs(features, grades, random)[:, 0] > 0).all()
    # Three pairs in four agree, so the odds are 3 to 1.
    assert fit([np.outer([1, 1, 1, -1], features[10])])[0] == pytest.approx(np.log(3), abs=0.001)


def test_the_scu_loss_needs_pyramids():
    part = train("pythy", [ending_matters(seed) for seed in range(8)])
    unseen = ending_matters(99)
    assert summary("pythy", unseen.cluster, part, loss="scu") == unseen.scus[0].label
    with pytest.raises(InputError, match="needs topics with pyramids"):
        summary("pythy", unseen.cluster, train("pythy", [replace(ending_matters(1), scus=())]), loss="scu")


def test_rescoring_spreads_a_summary_over_more_words():
    topic = cluster(made_up(3, 80), limit=120)
    with_it, without = (set(summary("pythy", topic, rescore=rescore).split()) for rescore in (True, False))
    assert len(with_it) > len(without)


@both
def test_simplification_can_be_switched_off(name):
    topic = cluster(["The mayor, a former pilot of the harbour, opened the new bridge."], limit=6)
    assert summary(name, topic) == "The mayor opened the new bridge."
    assert summary(name, topic, simplify=False) == "The mayor, a former pilot of"


@pytest.mark.parametrize(("subject", "other"), [("case", "launch"), ("launch", "case")])
def test_a_meeting_is_summarized_on_the_subject_and_by_speaker(subject, other):
    text = summary("duclab", cluster(MEETING, limit=25, narrative=f"What did the group discuss about the {subject}?"))
    assert subject in text
    assert other not in text
    assert all(line.split(": ")[0] in ("Chair", "Designer", "Marketing") for line in text.split("\n"))


def test_a_speaker_in_the_question_does_not_hide_its_subject():
    chatter = [f"{'Marketing' if nth < 40 else 'Chair'}: I think we {text}" for nth, text in enumerate(made_up(1, 80))]
    topic = cluster([*chatter, *MEETING[:3], *chatter[60:]], limit=30, narrative="What did Marketing say of steel?")
    text = summary("duclab", topic)
    assert "teel case costs three Euros" in text
    assert len(text.split()) >= 27


def test_pythy_takes_the_lead_of_an_article_by_default():
    first, second = made_up(1, 24), made_up(2, 24)
    article = [f"{one[:-1]} when {other.lower()}" for one, other in zip(first, second, strict=True)]
    for paragraphs in (article, article[::-1]):
        lines = Runner("pythy").summarize(cluster(paragraphs, limit=60))
        assert max(line.sources[0].position for line in lines) < 8


def test_granularity_weighs_names_and_numbers():
    detailed = "The council paid Lind 900 crowns for repairs."
    plain = "The council paid for the repairs to the ferry."
    topic = cluster([detailed], [plain], limit=9)
    assert summary("duclab", replace(topic, granularity="specific"), simplify=False) == detailed
    assert summary("duclab", replace(topic, granularity="general"), simplify=False) == plain


def test_documents_are_read_in_order_of_date():
    late = Source("A", datetime.date(2020, 5, 1), ["The ferry returned with lower fares."])
    early = Source("B", datetime.date(2020, 3, 1), ["The engine failed in a storm."])
    assert summary("duclab", Cluster([late, early], "en", 50)).split("\n") == [*early.paragraphs, *late.paragraphs]
