import json
from collections import Counter

import pytest

from annotation.formats.errors import FormatError
from annotation.formats.folder import read_campaign_files
from annotation.formats.manifest import write_manifest
from annotation.formats.records import DocumentRecord, Skipped, SummaryRecord
from annotation.formats.sources import files_at


@pytest.mark.parametrize(
    ("name", "summarizer", "is_reference"),
    [
        ("x/models/D301.M.250.I.A", "A", True),
        ("x/Models/D301/D301.M.250.I.1.txt", "1", True),
        ("models/peers/D301.M.250.I.A", "A", False),
        ("D301.M.250.I.AB", "AB", True),
        ("D301.M.250.I.lead", "lead", False),
        ("models/mine/duc/out/D301.M.250.I.7", "7", False),
    ],
)
def test_summaries_by_name(read, name, summarizer, is_reference):
    named = {"topic": "D301", "kind": "M", "word_limit": 250, "selector": "I"}
    expected = SummaryRecord(summarizer=summarizer, text="<DOC> Text.\n", is_reference=is_reference, **named)
    assert read(name, "<DOC> Text.\r\n") == [expected]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("docs/README.txt", "A story is wrapped in\n<DOC>\n"),
        ("docs/D301/LICENSE", "Terms."),
        ("ft/readmeft.txt", "About the collection."),
        ("licence.txt", "Terms."),
        ("scores.csv", "topic,summarizer,measure,value\nD301,1,rouge-2-r,0.1\n"),
        ("2006_modified_scores.txt", "601 1 0.5 3\n"),
        ("rouge2.jk.m.avg", "24 0.09558 (95%-conf.int. 0.09144 - 0.09977)\n"),
        ("NISTeval/BE/models/D301.M.250.I.A", "poverty|extreme|mod\n"),
        ("nuggets.jsonl", '{"qid": "1", "query": "Why?", "nuggets": []}\n'),
        ("manifest.json", '{"name": "another program"}'),
        ("docs/photo.txt", b"\x89PNG\0\0"),
        ("docs/page.html", "<html><p>Text</p></html>"),
        ("docs/empty.txt", ""),
        ("models/first.txt", "A summary without a topic."),
        ("notes.docx", b"PK\x03\x04"),
    ],
)
def test_what_is_skipped(read, name, content):
    (skipped,) = read(name, content)
    assert isinstance(skipped, Skipped)
    assert skipped.origin.file == name


@pytest.mark.parametrize(
    "name", ["story.txt", "docs/story", "x/d301i/AP.0001", "docs/license-plates.txt", "docs/D301/scores.txt"]
)
def test_what_is_a_plain_document(read, name):
    (document,) = read(name, "The topic, in summary, is the <top> story.")
    assert isinstance(document, DocumentRecord)


def test_a_run_is_named_by_its_id_or_else_its_file(read, zipped):
    line = {"topic": "D301", "summary": "Text."}
    cases = {
        "own": ("x.jsonl", json.dumps(line | {"run_id": "own"})),
        "my-run": ("my run.jsonl", json.dumps(line | {"run_id": "x" * 41})),
        "table": ("table.csv", "topic,summary\nD301,Text.\n"),
        "nist": ("x.xml", '<R SYSID="nist"><MULTI DOCSET="D301">Text.</MULTI></R>'),
        "packed": ("packed.zip", zipped({"D301.txt": "Text."})),
        "folder": ("runs/folder/D301.txt", "Text."),
    }
    for system, (name, content) in cases.items():
        assert read(name, content) == [SummaryRecord(topic="D301", summarizer=system, text="Text.")]


def test_an_export_is_read_without_what_was_derived(read, zipped, tarred, tmp_path):
    files = {
        "out/content.table": "D301 I B 2 4\n",
        "out/models/D301.M.250.I.A": "Whole.",
        "out/peers/D301.M.250.I.added": "Added.",
        "out/rouge/models/D301.M.250.I.A": "Cut.",
        "out/manifest.json": write_manifest(["models/D301.M.250.I.A"], ["rouge/", "content.table"], {}),
        "outside/rouge/D301.M.250.I.9": "Elsewhere.",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    for records in read("x", zipped(files)), read("x", tarred(files)), read_campaign_files(files_at([tmp_path])):
        assert [record.text for record in records] == ["Whole.", "Added.", "Elsewhere."]


def test_a_newer_export_is_refused(read):
    with pytest.raises(FormatError, match=r"newer format, from duclab '9\.0'; upgrade"):
        read("manifest.json", '{"format": 2, "duclab": "9.0"}')


@pytest.mark.parametrize(
    ("folder", "counts"),
    [
        ("cranfield", {"Document": 1400, "TrecTopic": 225, "Relevance": 1837}),
        ("cstnews", {"Settings": 1, "Document": 68, "Summary": 125, "Topic": 25}),
        ("ducview", {"Pyramid": 3}),
        ("nist-style", {"Summary": 11, "Judgment": 42, "Document": 4, "Topic": 1, "PeerMarks": 3, "Pyramid": 1}),
        (
            "realsumm",
            {"Settings": 1, "Document": 50, "Summary": 1300, "PeerMarks": 1250, "Pyramid": 50, "Summarizer": 25}
            | {"Topic": 50},
        ),
        ("squality-judged", {"Settings": 1, "Document": 250, "Judgment": 1350, "Summary": 300, "Topic": 50}),
        ("temario", {"Settings": 1, "Document": 50, "Summary": 50, "Topic": 50}),
        ("trec-runs", {"Summary": 60}),
    ],
)
def test_public_data_is_read_completely(shared_data, folder, counts):
    records = read_campaign_files(files_at([shared_data / folder]))
    assert Counter(type(record).__name__.removesuffix("Record") for record in records) == counts
