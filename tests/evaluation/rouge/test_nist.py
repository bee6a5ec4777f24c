import random

import pytest

from annotation.errors import InputError
from evaluation.rouge import Rouge, Topic
from evaluation.rouge.command import run
from evaluation.rouge.measures import EXTRA_MEASURES
from evaluation.rouge.nist import nist_files, nist_options


def text(rng):
    return "\n".join(" ".join(rng.choices(["a", "b", "mice", "mouse", "café", "runs"], k=8)) for _ in range(3))


@pytest.fixture
def topics():
    rng = random.Random(0)
    references = {"D301.M.250.I": "ABCD", "2024-1.M.250.A": "AB", "2024-2.M.250.A": "C", "T2024-2.M.250.A": "C"}
    return {
        stem: Topic({code: text(rng) for code in codes}, {"1": text(rng), "10": text(rng), "2": ""})
        for stem, codes in references.items()
    }


def write(files, folder):
    for name, content in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(content)


def test_the_options_are_nists():
    assert " ".join(nist_options()) == "-n 2 -x -m -2 4 -u -c 95 -r 1000 -f A -p 0.5 -t 0 -a -d"
    assert " ".join(nist_options(EXTRA_MEASURES)).startswith("-n 4 -w 1.2 -m -2 4 -u")


@pytest.mark.parametrize("extra", [(), ("rouge-3", "rouge-w"), EXTRA_MEASURES])
def test_perl_prints_our_output(topics, extra, tmp_path, perl_rouge):
    files = nist_files(topics, extra)
    write(files, tmp_path)
    assert perl_rouge([*nist_options(extra), "rougejk.in"], tmp_path) == files["rougejk.m.out"]


def test_the_command_prints_it_too_and_does_not_miss_the_humans(topics, tmp_path, monkeypatch):
    files, warnings = nist_files(topics), []
    write(files, tmp_path)
    monkeypatch.chdir(tmp_path)
    assert run([*nist_options(), "rougejk.in"], warnings.append).encode() == files["rougejk.m.out"]
    assert not [warning for warning in warnings if "Peer" in warning]


def test_evaluations_are_named_as_nist_did_and_agree_with_the_api(topics):
    lines = [line.split() for line in nist_files(topics)["rougejk.m.out"].decode().splitlines()]
    recalls = {line[3]: float(line[4][2:]) for line in lines if line[:3] == ["1", "ROUGE-2", "Eval"]}
    names = [f"D301.M.250.I-{code}.1" for code in "ABCD"]
    assert list(recalls) == [
        *names,
        "T2024-1.M.250.A-A.1",
        "T2024-1.M.250.A-B.1",
        "T2024-2.M.250.A.1",
        "TT2024-2.M.250.A.1",
    ]
    scores = Rouge().score_topics(topics.values()).topics[0]
    assert scores["1"]["rouge-2"].recall == pytest.approx(sum(recalls[name] for name in names) / 4)


def test_rankings_put_the_best_recall_first():
    files = nist_files({"D1.M.250.A": Topic({"A": "a b c"}, {"1": "a b", "2": "a b c"})})
    assert files["rouge2.jk.m.avg"].decode().splitlines() == [
        "2 1.00000 (95%-conf.int. 1.00000 - 1.00000)",
        "1 0.50000 (95%-conf.int. 0.50000 - 0.50000)",
    ]
    assert files["rougeSU4.jk.m.avg"].splitlines()[1].startswith(b"1 0.40000")
    assert (files["models/D1.M.250.A.A"], files["peers/D1.M.250.A.1"]) == (b"a b c\n", b"a b\n")


def test_nothing_to_score_gives_empty_output():
    assert nist_files({"D1.M.250.A": Topic({"A": "a"}, {})})["rougejk.m.out"] == b""


def test_names_that_would_break_a_path_or_the_xml_are_refused():
    with pytest.raises(InputError, match="file name"):
        nist_files({"D1.M.250.A": Topic({"A": "a"}, {'../"': "a"})})


def test_an_unknown_extra_measure_is_refused():
    with pytest.raises(InputError, match="rouge-5"):
        nist_options(["rouge-5"])
