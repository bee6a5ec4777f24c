import json
import subprocess
import sys
from pathlib import Path

import pytest

from duclab.cli import main
from tests.summarizers.stories import made_up, write_folder


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return write_folder(Path("test"), [301, 302])


def written(directory="out"):
    return {file.name: file.read_text() for file in Path(directory).iterdir()}


def test_summarize_adds_files_and_traces_them_without_opening_a_reference(folder, monkeypatch):
    Path("out").mkdir()
    Path("out/earlier").write_text("kept")
    opened, real_open = [], Path.open
    monkeypatch.setattr(Path, "open", lambda path, *a, **k: opened.append(str(path)) or real_open(path, *a, **k))
    assert main(["summarize", "textrank", "test", "out", "--option", "graph=forward", "--sources", "trace"]) == 0
    assert "test/topics.sgml" in opened
    assert not [name for name in opened if "models" in Path(name).parts]
    files = written()
    assert sorted(files) == ["D301.M.40.B.textrank", "D302.M.40.B.textrank", "earlier"]
    rows = [row for row in map(json.loads, Path("trace").read_text().splitlines()) if row["topic"] == "d302b"]
    assert [made_up(302)[row["sources"][0]["paragraph"] - 1] for row in rows] == files[
        "D302.M.40.B.textrank"
    ].splitlines()


def test_every_process_writes_the_same_and_none_loads_django(folder):
    script = (
        "import sys; from duclab.cli import main\n"
        "for name in 'cosine textrank hits lexrank sumfocus headline'.split():\n"
        "    main(['summarize', name, 'test', sys.argv[1]])\n"
        "assert not {'django', 'nltk', 'scipy'} & set(sys.modules)"
    )
    for seed in "12":
        environment = {"PYTHONHASHSEED": seed, "PYTHONPATH": str(Path(__file__).parents[2])}
        subprocess.run([sys.executable, "-c", script, seed], env=environment, check=True)
    assert len(written("1")) == 12
    assert written("1") == written("2")


def test_trained_weights_serve_other_topics_but_not_their_own(folder, capsys):
    write_folder(Path("past"), [1, 2, 3])
    for name in ("a", "b", "a"):
        assert main(["train", "past", "--systems", "headline", "--out", name]) == 0
    assert Path("a").read_bytes() == Path("b").read_bytes()
    assert main(["summarize", "headline", "test", "out", "--weights", "a", "--words", "30"]) == 0
    assert len(written()["D301.M.30.B.headline"].split()) == 30
    assert main(["summarize", "headline", "past", "again", "--weights", "a"]) == 1
    assert "cannot summarize d1b, d2b and d3b with a" in capsys.readouterr().err
    assert not Path("again").exists()


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("summarize oracle test out", "only inside a campaign"),
        ("summarize lead absent out", "no such file or folder"),
        ("summarize lead test/docs out", "has no topics"),
        ("summarize lead test/topics.sgml out", "No topic of test/topics.sgml has documents"),
        ("summarize lead test out --words 0", "--words must be from 1"),
        ("summarize hits test out --option way=up", "Its options are graph, score"),
        ("summarize hits test out --option hub", "NAME=VALUE"),
        ("summarize headline test out --weights absent", "absent: No such file"),
        ("train test --out absent/file", "cannot be written"),
        ("train test --out test/topics.sgml", "is not a weights file"),
        ("train test --out out --systems lead", "lead is not a learned system"),
        ("train test/topics.sgml --out out", "nothing to learn from test/topics.sgml"),
    ],
)
def test_mistakes_get_one_line_and_write_nothing(folder, capsys, command, cause):
    assert main(command.split()) == 1
    assert cause in capsys.readouterr().err
    assert not Path("out").exists()
