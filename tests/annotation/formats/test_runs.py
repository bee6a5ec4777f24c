import gzip
import json

import pytest

from annotation.formats.errors import FormatError
from annotation.formats.runs import read_run

NIST = """<?xml version="1.0" encoding="ISO-8859-1"?>
<!DOCTYPE DUC2007UPDATETASKSUBMISSION SYSTEM "submission.dtd">
<DUC2007UPDATETASKSUBMISSION SYSID="sys1" TASK="UPDATE">
<UPDATE DOCSUBSET="D0703A-A">
It cost £40m &amp; more.
</UPDATE>
<UPDATE DOCSUBSET="D0703A-B"></UPDATE>
</DUC2007UPDATETASKSUBMISSION>
"""
SENTENCES = [{"text": "One.", "citations": [0]}, {"text": "Two.", "citations": []}]


@pytest.fixture
def run(source):
    return lambda name, content: [(each.topic, each.summarizer, each.text) for each in read_run(source(name, content))]


@pytest.mark.parametrize("encoding", ["latin-1", "utf-8"])
def test_nist_xml(run, encoding):
    expected = [("D0703A-A", "sys1", "It cost £40m & more."), ("D0703A-B", "sys1", "")]
    assert run("upload", NIST.encode(encoding)) == expected


@pytest.mark.parametrize("entity", ['"text"', 'SYSTEM "other.txt"'])
def test_entities_are_refused(run, entity):
    with pytest.raises(FormatError, match="line 1: the file declares an entity"):
        run("run.xml", f'<!DOCTYPE R [<!ENTITY e {entity}>]><R><MULTI DOCSET="D301">&e;</MULTI></R>')


@pytest.mark.parametrize(
    ("item", "system"),
    [
        ({"topic": "7", "summary": "One.\nTwo."}, ""),
        ({"topic": 7, "summary": ["One.", "Two."], "run_id": "not a code"}, "not-a-code"),
        ({"run_id": "r1", "topic_id": "7", "topic": "Why?", "references": ["a"], "answer": SENTENCES}, "r1"),
        ({"metadata": {"run_id": "r1", "narrative_id": 7}, "answer": SENTENCES}, "r1"),
        ({"metadata": {"run_id": "r1", "topic_id": "7"}, "responses": SENTENCES}, "r1"),
    ],
)
def test_json_forms(run, item, system):
    expected = [("7", system, "One.\nTwo.")] * 2
    assert run("run.jsonl", f"{json.dumps(item)}\n" * 2) == expected
    assert run("run.json", json.dumps([item, item], indent=1)) == expected
    assert run("run.jsonl.gz", gzip.compress(f"{json.dumps(item)}\n".encode() * 2)) == expected


def test_csv(run):
    assert run("run.csv", 'Topic;Summary\nD301;"One;\ntwo"\nD302;\n') == [("D301", "", "One;\ntwo"), ("D302", "", "")]


def test_one_file_per_topic(run, zipped, tarred):
    files = {
        "out/D301": "<b>one",
        "out/D303.M.250.I.7": "three",
        "out/d302i.txt": "",
        "out/msmarco_v2.1_doc_04.txt": "four",
        "out/README.txt": "About",
        "__MACOSX/out/._D301": "\0",
    }
    expected = [("D301", "", "<b>one"), ("D303", "7", "three"), ("d302i", "", ""), ("msmarco_v2.1_doc_04", "", "four")]
    assert run("run.zip", zipped(files)) == run("run.tgz", tarred(files, "w:gz")) == expected


def test_a_packed_xml_file(run, zipped):
    assert run("run.zip", zipped({"sys1.xml": NIST})) == run("sys1.xml", NIST)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("run.xml", NIST.replace("&amp;", "&"), "line 5: this is not well-formed XML"),
        ("run.xml", "<R>\n<MULTI>x</MULTI></R>", "line 2: <MULTI> has no attribute DOCSET"),
        ("run.xml", "<R/>", "there is no summary"),
        ("run.jsonl", '{"topic": "1", "summry": "x"}', "line 1: the object has no field 'summary'"),
        ("run.jsonl", '{"summary": "x"}', "line 1: the topic is missing"),
        ("run.jsonl", '{"topic": "1", "summary": "\\ud800"}', "U\\+D800"),
        ("run.jsonl", json.dumps({"topic": "1", "summary": "x" * 100_001}), "longer than 100,000"),
        ("run.jsonl", "# my run\n{}", "line 1: this is not valid JSON"),
        ("run.json", "[" + "[]," * 500_000, "at most 500,000 lists"),
        ("run.csv", "a,b\n1,2\n", "must name the columns topic and summary"),
        ("run.txt", "Just words.", "this is not a run"),
        ("run.txt", "", "the file is empty"),
        ("run.pdf", b"%PDF\0", "not a text file"),
    ],
    ids=range(13),
)
def test_malformed_runs(run, name, content, message):
    with pytest.raises(FormatError, match=message):
        run(name, content)


def test_the_public_runs(shared_data, run):
    for path in (shared_data / "trec-runs").iterdir():
        entries = run(path.name, path.read_bytes())
        assert len({topic for topic, system, text in entries if system and text}) == len(entries) == 30


@pytest.mark.parametrize(("run_id", "code"), [("gpt-4.1 run", "gpt-4-1-run"), (" a_ ", "a_"), ("ラン 1", "file")])
def test_an_imported_run_gets_the_code_nearest_to_its_own_name(read, run_id, code):
    [record] = read("file.jsonl", f'{{"run_id": "{run_id}", "topic": "D1", "summary": "Text."}}')
    assert record.summarizer == code


def test_an_upload_that_is_too_large_too_deep_or_leads_outside_is_refused(source, zipped, tarred):
    nested = "Text."
    for _ in range(5):
        nested = zipped({"D1": nested})
    for content, cause in [
        (zipped({"D1": bytes(33 << 20)}), "more than 32 MiB"),
        (tarred({"D1": bytes(33 << 20)}, "w:gz"), "more than 32 MiB"),
        (nested, "nested more than 4 deep"),
        (zipped({"../D1": "Text."}), "leads outside"),
        (tarred({}, links={"D1": "../D2"}), "leads outside"),
    ]:
        with pytest.raises(FormatError, match=cause):
            read_run(source("run", content))
