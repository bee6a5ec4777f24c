import io
import zipfile
from dataclasses import replace

import pytest

from annotation.errors import InputError
from summarizers.systems import cross_validation, registry, running
from summarizers.systems.fingerprints import fingerprint, folds_of
from summarizers.systems.folders import load_examples
from summarizers.systems.interface import Example, Option
from summarizers.systems.running import Runner, text_of
from summarizers.systems.weights_file import Part, read_part, train, write_weights
from tests.summarizers.stories import FERRY, cluster, made_up

PLUGIN = """
from summarizers.systems.interface import System, extracted
LAST = System(lambda cluster, setup: extracted(cluster.sentences[::-1]), "The last sentences.")
PEEK = System(LAST.summarize, "", reads_references=True)
"""


def example(seed):
    return Example(cluster(made_up(seed)), made_up(seed)[:1])


@pytest.fixture
def other_package(tmp_path, monkeypatch):
    (tmp_path / "theirs.py").write_text(PLUGIN)
    (tmp_path / "theirs-1.dist-info").mkdir()
    (tmp_path / "theirs-1.dist-info/METADATA").write_text("Name: theirs\nVersion: 1\n")
    entries = ["last = theirs:LAST", "lead = theirs:LAST", "peek = theirs:PEEK", "broken = absent:X"]
    (tmp_path / "theirs-1.dist-info/entry_points.txt").write_text("\n".join(["[duclab.summarizers]", *entries]))
    monkeypatch.syspath_prepend(tmp_path)
    registry.entries.cache_clear()
    yield
    registry.entries.cache_clear()


def test_another_package_adds_a_system_that_is_held_to_the_limit(other_package):
    assert text_of(Runner("last").summarize(cluster(FERRY, limit=9))) == "A brass band played on the quay."
    assert "island ferry" in text_of(Runner("lead").summarize(cluster(FERRY, limit=10)))
    assert set(registry.usable_systems()) == {*registry.BUILT_IN, "last"}
    for name, cause in [("broken", "No module named 'absent'"), ("peek", "only the oracle"), ("x", "There are: lead")]:
        with pytest.raises(InputError, match=cause):
            Runner(name)


@pytest.mark.parametrize(
    ("default", "given", "value"), [(True, "No", False), (3, " 7", 7), (0.5, "1", 1.0), ("up", "DOWN", "down")]
)
def test_options_are_parsed_or_refused(default, given, value):
    option = Option("way", default, "", ("up", "down"), high=9)
    assert option.parse(given) == value
    for wrong in ("nan", "10", ""):
        with pytest.raises(InputError, match="The option way must be"):
            option.parse(wrong)


def test_a_training_topic_is_refused_however_it_is_named_or_cut():
    runner = Runner(
        "headline", part=read_part(write_weights({"headline": train("headline", [example(1)])}), "headline", "w")
    )
    paragraphs = made_up(1)
    recut = replace(
        cluster(paragraphs[6:], [" ".join(paragraphs[:6]).upper()], narrative="Another question"), topic="X9"
    )
    with pytest.raises(InputError, match="cannot summarize X9 with w: it was trained on the same documents"):
        runner.summarize(recut)
    assert runner.summarize(cluster(made_up(2), paragraphs[:2]))


def test_a_topic_of_the_default_weights_gets_the_half_that_never_saw_it(monkeypatch):
    taught = {0: [1, 2], 1: [1], 2: [2]}
    parts = {half: train("headline", list(map(example, seeds))) for half, seeds in taught.items()}
    monkeypatch.setattr(running, "shipped_part", lambda name, half=0: parts[half])
    runner = Runner("headline")
    assert [runner.unbiased(example(seed).cluster).part for seed in (1, 2, 3)] == [parts[2], parts[1], parts[0]]
    runner.summarize(example(3).cluster)
    assert runner.remarks() == []
    assert runner.summarize(example(1).cluster)
    assert "trained on the documents of D1" in runner.remarks()[0]


@pytest.mark.parametrize("name", ["headline", "pythy", "duclab"])
def test_the_shipped_halves_part_the_training_topics(name):
    runner = Runner(name)
    first, second = (set(spare.part.trained_on) for spare in runner.spares)
    assert first.isdisjoint(second)
    assert first | second == set(runner.part.trained_on)


def test_a_sentence_without_spaces_is_cut_to_the_limit():
    assert (
        text_of(Runner("lead").summarize(cluster(["渡轮星期一恢复了航行。"], language="zh", limit=2))) == "渡轮星期一"
    )


def test_folds_keep_topics_on_the_same_documents_together():
    marks = [fingerprint(example(seed).cluster) for seed in (1, 2, 1, 3, 2, 4)]
    assert folds_of(marks, 3) == [[0, 2], [1, 4], [3, 5]]


def test_cross_validation_trains_on_all_but_the_fold(monkeypatch):
    examples, taught = [example(1), example(2), example(1), replace(example(3), references=[])], []

    def noting(name, given, progress):
        taught.append([each.references[0] for each in given])
        return train(name, given, progress)

    monkeypatch.setattr(cross_validation, "train", noting)
    done = dict(cross_validation.cross_validated("headline", {}, examples, {0, 2, 3}, lambda *_: None))
    assert sorted(done) == [0, 2, 3]
    assert taught == [[made_up(2)[0]], [made_up(seed)[0] for seed in (1, 2, 1)]]
    with pytest.raises(InputError, match="Too few topics"):
        list(cross_validation.cross_validated("headline", {}, examples[::2], {0}, lambda *_: None))


def zipped(text):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr("headline.json", text)
    return content.getvalue()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "not a weights file"),
        (zipped("[" * 100_000), "not a weights file"),
        (zipped('{"format": "duclab weights 1", "trained_on": [], "data": NaN}'), "not a weights file"),
        (zipped('{"format": "duclab weights 0"}'), "another version"),
        (write_weights({"other": Part({}, [])}), "no weights for headline"),
        (write_weights({"headline": Part({"kinds": {"stop": [3, 1]}, "languages": {}}, [])}), "damaged"),
    ],
    ids=range(6),
)
def test_bad_weights_name_their_cause(content, cause):
    with pytest.raises(InputError, match=f"^my.weights: .*{cause}"):
        Runner("headline", part=read_part(content, "headline", "my.weights"))


def test_a_nist_release_gives_references_and_scus(shared_data):
    [found] = load_examples(shared_data / "nist-style")
    assert (len(found.references), found.cluster.topic, found.scus[0].weight) == (4, "d901a", 4)
    assert "The port dredged the harbour" in found.scus[0].phrasings
