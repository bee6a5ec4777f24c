import csv
import io
import subprocess
import sys

import pytest

from annotation.errors import InputError
from annotation.formats.ducview import write_peer_marks
from annotation.formats.records import (
    ContributorRecord,
    MarkRecord,
    PeerMarksRecord,
    PyramidRecord,
    PyramidText,
    ScuRecord,
)
from duclab.pyramid_command import main


@pytest.fixture
def pan(tmp_path):
    both = tuple(ContributorRecord(reference=index, parts=((0, 4),)) for index in (0, 1))
    scus = (
        ScuRecord(uid=1, label="shared", weight=2, contributors=both),
        ScuRecord(uid=2, label="single", weight=1, contributors=both[:1]),
    )
    pyramid = PyramidRecord(topic="D301", scus=scus, references=(PyramidText(summarizer="", text="Text."),) * 2)
    marks = (MarkRecord(scu=1, parts=((0, 2),)), MarkRecord(scu=1, parts=((3, 5),)))
    peer = PeerMarksRecord(topic="D301", summarizer="", marks=marks, text="Up up.", pyramid=pyramid)
    path = tmp_path / "mine.pan"
    path.write_text(write_peer_marks(peer, ["first", "second"]))
    return path


def test_a_file_or_its_folder_is_scored(pan, capsys):
    (pan.parent / "notes.txt").write_text("Not a peer.")
    assert main([str(pan), str(pan.parent)]) == 0
    assert capsys.readouterr().out == "file,modified,original,scus,repeats\n" + f"{pan},0.6667,0.6667,1,1\n" * 2


def test_a_bad_file_prints_no_scores(pan, capsys):
    (bad := pan.with_name("bad.pan")).write_text("<peerAnnotation>")
    with pytest.raises(InputError, match=r"bad\.pan, line 1"):
        main([str(pan), str(bad)])
    assert not capsys.readouterr().out


def test_django_is_not_loaded():
    check = "import sys, duclab.pyramid_command; sys.exit('django' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0


def test_nist_style_scores(shared_data, capsys):
    main([str(path) for path in (shared_data / "nist-style").rglob("*.pan")])
    found = {row.pop("file").split(".")[-2]: row for row in csv.DictReader(io.StringIO(capsys.readouterr().out))}
    expected = csv.DictReader((shared_data / "nist-style.pyramid-scores.csv").read_text().splitlines())
    assert found == {row.pop("summarizer"): row for row in expected}
