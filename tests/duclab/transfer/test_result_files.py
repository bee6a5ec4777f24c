import csv
import io
import json
import shutil
import subprocess

import openpyxl
import pytest

from annotation.campaigns.models import Campaign
from annotation.formats.ducview import write_peer_marks, write_pyramid
from annotation.formats.nist_tables import QUALITY_KEYS
from annotation.formats.records import (
    ContributorRecord,
    MarkRecord,
    PeerMarksRecord,
    PyramidRecord,
    PyramidText,
    ScuRecord,
)
from duclab.transfer.copies import Names
from duclab.transfer.exporting import export_campaign
from evaluation.automatic.scoring import PYRAMID_AUTO, score_automatically
from tests.folders import FOLDER, imported, scores_in

pytestmark = pytest.mark.django_db


def scu(uid, label, *contributors):
    parts = tuple(ContributorRecord(reference=place, parts=(span,)) for place, span in contributors)
    return ScuRecord(uid=uid, label=label, weight=len(parts), contributors=parts)


HEADERS = ["D301.M.250.I.A", "D301.M.250.I.B"]
PYRAMID = PyramidRecord(
    topic="D301",
    references=tuple(PyramidText(summarizer=name[-1], text=FOLDER[f"models/{name}"]) for name in HEADERS),
    scus=(scu(1, "red ferry", (0, (0, 9)), (1, (0, 9))), scu(2, "sank", (0, (10, 14))), scu(3, "left", (1, (10, 14)))),
)


def pan(code, *marks):
    marked = tuple(MarkRecord(scu=uid, parts=(span,)) for uid, span in marks)
    text = FOLDER[f"peers/D301.M.250.I.{code}"]
    peer = PeerMarksRecord(topic="D301", summarizer=code, marks=marked, text=text, pyramid=PYRAMID)
    return write_peer_marks(peer, HEADERS)


MARKED = FOLDER | {
    "D301.pyr": write_pyramid(PYRAMID, HEADERS),
    "C.D301.M.250.I.2.pan": pan("2", (1, (0, 3)), (1, (4, 9)), (2, (10, 14))),
    "Quill.D301.M.250.I.3.pan": pan("3", (3, (6, 10))),
    "D.D301.M.250.I.3.pan": pan("3", (1, (0, 5)), (3, (6, 10))),
    "judgments.csv": FOLDER["judgments.csv"]
    + "D302,3,A,content,1\nD302,2,A,content,2\n"
    + "".join(f"D301,2,A,{key},{grade}\n" for grade, key in enumerate(QUALITY_KEYS, 1)),
}


@pytest.fixture
def export(tmp_path):
    return export_campaign(imported("trial", tmp_path, MARKED))


def sheets_in(files):
    return {sheet.title: list(sheet.values) for sheet in openpyxl.load_workbook(io.BytesIO(files["results.xlsx"]))}


def test_the_pyramid_tables_are_those_worked_out_by_hand(export):
    """The weights are 2, 1 and 1, so an average reference's two SCUs can weigh 3. Peer 3 was marked twice."""
    tables = {path.removeprefix("tables/"): text for path, text in export.files().items() if "tables/" in path}
    assert tables["processed_pans.txt"] == "301\t2\t0.7500\t1.0000\t2\t1\n301\t3\t0.7500\t0.6667\t1.5\t0\n"
    assert tables["modified_scores.txt"].splitlines() == [
        "D301\t2\t1.0000\t2\t1\t1\t2\t3\t4\t5\t4.5",
        "D301\t3\t0.6667\t1.5\t0" + "\tNA" * 6,
    ]
    assert tables["manual.peer"].splitlines() == [
        "D301\t2\t1.0000\t2\t1\tC\t0.7500\t3\tNA",
        "D301\t3\t0.6667\t1.5\t0\tD,Quill\t0.5000\tNA\tNA",
    ]
    assert tables["manual.model"] == "D301\tA\t2\tNA\t0.5000\tNA\tNA\nD301\tB\t2\tNA\t0.5000\tNA\tNA\n"


def test_without_names_an_annotator_has_one_alias_everywhere(export):
    files = export.files(names=Names.NONE)
    assert files["pyramids/assessor1.D301.M.250.I.3.pan"] == export.files()["pyramids/Quill.D301.M.250.I.3.pan"]
    assert "D,assessor1" in files["tables/manual.peer"]
    assert "Quill" not in str(files)


def test_the_pyramid_tables_give_the_published_scores(shared_data):
    files = export_campaign(imported("trial", shared_data / "nist-style")).files()
    rows = [line.split("\t") for line in files["tables/processed_pans.txt"].splitlines()]
    with (shared_data / "nist-style.pyramid-scores.csv").open() as expected:
        columns = ("summarizer", "original", "modified", "scus", "repeats")
        assert [row[1:] for row in rows] == [[row[name] for name in columns] for row in csv.DictReader(expected)]


def test_the_workbook_holds_the_table_the_scores_the_grades_and_the_signatures(export):
    files = export.files()
    sheets = sheets_in(files)
    header, *rows = sheets["Results"]
    table = {row[0]: dict(zip(header, row, strict=True)) for row in rows}
    assert list(table) == ["2", "A", "B", "3"]
    assert [table["2"][name] for name in ("name", "kind", "rouge-2-r", "content")] == ["=First", "system", 0.5, 3.25]
    assert (table["3"]["focus"], table["3"]["on fewer topics"]) == (None, "content (1)")
    header, *rows = sheets["Scores by topic"]
    cells = {(*row[:2], name): value for row in rows for name, value in zip(header[2:], row[2:], strict=True)}
    assert {key: value for key, value in cells.items() if value is not None} == scores_in(files["scores.csv"])
    assert dict(zip(*sheets["Judgments"][:2], strict=True)) == {
        "topic": "d301i",
        "summarizer": "2",
        "assessor": "A",
        "content": 4,
        **dict(zip(QUALITY_KEYS, range(1, 6), strict=True)),
    }
    assert dict(sheets["Signatures"][1:]) == json.loads(files["manifest.json"])["signatures"]


def test_automatic_scores_have_sheets_of_their_own(export):
    before, campaign = sheets_in(export.files()), Campaign.objects.get()
    score_automatically(campaign, [PYRAMID_AUTO])
    files = export_campaign(campaign).files()
    sheets = sheets_in(files)
    assert [sheets["Results"], sheets["Scores by topic"]] == [before["Results"], before["Scores by topic"]]
    assert "pyramid-auto" in sheets["Automatic results"][0]
    header, first, *_ = sheets["Automatic scores by topic"]
    assert (header[2], first[2]) == ("pyramid-auto", scores_in(files["scores.csv"])[*first[:2], "pyramid-auto"])


def test_sacrerouge_gets_each_summary_with_the_other_references_and_its_scores(export):
    files = export.files()
    summaries, metrics = (
        [json.loads(line) for line in files[f"sacrerouge/{name}.jsonl"].splitlines()]
        for name in ("summaries", "metrics")
    )
    a, b = ({"summarizer_id": code, "summarizer_type": "reference"} for code in "AB")
    assert {
        "instance_id": "d301i",
        **a,
        "summary": a | {"text": ["red ferry sank fast"]},
        "references": [b | {"text": ["red ferry left port"]}],
    } in summaries
    authors = [
        {(line["instance_id"], line["summarizer_id"], line["summarizer_type"]) for line in lines}
        for lines in (summaries, metrics)
    ]
    assert authors[0] == authors[1] >= {("d302i", "3", "peer")}
    assert scores_in(files["scores.csv"]) == {
        (line["instance_id"], line["summarizer_id"], measure): value
        for line in metrics
        for measure, value in line["metrics"].items()
    }


@pytest.fixture
def awkward_latex(tmp_path):
    campaign = imported("trial", tmp_path / "source", MARKED)
    campaign.name = "100% #1 {\n\n"
    campaign.summarizers.filter(code="2").update(name="\\input{x} R&D_$^~ --\a")
    campaign.summarizers.filter(code="3").update(name='[é] Жук 中 😀 "<|>` ł\u0301')
    return export_campaign(campaign).files()["results.tex"]


def test_latex_escapes_names(awkward_latex):
    name = r"\textbackslash{}input\{x\} R\&D\_\allowbreak{}\$\textasciicircum{}\textasciitilde{} -{}- "
    assert f"\n2 & {name} & 0.50000 & " in awkward_latex
    assert r"\caption{100\% \#1 \{  . " in awkward_latex
    assert r"1.00\rlap{\dag}" in awkward_latex


def test_latex_compiles(awkward_latex, tmp_path, missing_tool):
    if not shutil.which("pdflatex"):
        missing_tool("pdflatex is not on PATH")
    (tmp_path / "results.tex").write_text(awkward_latex)
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "results.tex"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, check=False)
    assert done.returncode == 0, done.stdout[-1000:]


def test_a_practice_topic_keeps_its_work_and_is_in_no_result(tmp_path):
    campaign = imported("trial", tmp_path / "source", MARKED)
    campaign.topics.filter(key="D301").update(is_practice=True)
    files = export_campaign(campaign).files()
    assert {"models/D301.M.250.I.A", "pyramids/D301.pyr", "pyramids/C.D301.M.250.I.2.pan"} < set(files)
    assert "d301i,2,A,content,4" in files["judgments.csv"]
    results = {path: text for path, text in files.items() if path.startswith(("scores", "rouge", "sacre", "tables"))}
    shown = f"{results} {sheets_in(files)}".lower()
    assert "d302" in shown
    assert "d301" not in shown
    assert (files["tables/avg_content"], "Pyramid" in files["results.tex"]) == ("2\t2.0000\n3\t1.0000\n", False)

    copy = imported("copy", tmp_path / "copy", files)
    assert [topic.key for topic in copy.topics.official()] == ["D302"]
    assert export_campaign(copy).files() == files
