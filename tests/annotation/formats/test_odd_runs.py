import io
import zipfile

import pytest

from annotation.formats.errors import FormatError
from annotation.formats.runs import read_run
from annotation.formats.sources import SourceFile


def texts_in(name, content):
    data = content.encode() if isinstance(content, str) else content
    return {record.topic: record.text for record in read_run(SourceFile(name, io.BytesIO(data)))}


@pytest.mark.parametrize(
    ("name", "content", "text"),
    [
        ("run.csv", "topic,text,prediction\nD301,The source.,The summary.\n", "The summary."),
        ("run.jsonl", '{"topic": "D301", "summary": NaN}', ""),
        ("run.json", '{"D301": "The summary."}', "The summary."),
        ("run.xml", '<R><M DOCSET="D301">An <b>un</b>safe ferry.</M></R>', "An unsafe ferry."),
        (
            "run.xml",
            '<R><M DOCSET="D301"><title>T</title><summary><s>One.</s><s>Two.</s></summary></M></R>',
            "One.\nTwo.",
        ),
    ],
)
def test_the_summary_is_found(name, content, text):
    assert {topic.upper(): found for topic, found in texts_in(name, content).items()} == {"D301": text}


def test_a_folder_may_name_the_topic_and_backups_are_dropped():
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name in ("D301/summary.txt", "D301/summary.txt~", "D301/summary.txt:Zone.Identifier"):
            archive.writestr(name, "Text.")
    assert texts_in("run.zip", packed.getvalue()) == {"D301": "Text."}


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("run.csv", b"\r\n", "the file is empty"),
        ("run.tar.xz", b"\xfd7zXZ\0", "pack it as zip"),
        ("run.xml", '<?xml version="1.0" encoding="ISO-8859-2"?><R><M id="D1">Łódź</M></R>'.encode("latin2"), "UTF-8"),
    ],
)
def test_a_refusal_names_the_fix(name, content, cause):
    with pytest.raises(FormatError, match=cause):
        texts_in(name, content)


def test_logs_in_an_archive_are_passed_over(zipped):
    files = {"D301.txt": "Text.", "D301.log": "Loading", "train.log": "x\n" * 10**6, "slurm-12.out": "Done"}
    assert texts_in("run.zip", zipped(files)) == {"D301": "Text."}


@pytest.mark.parametrize(("name", "content"), [("run.py", "print()"), ("config.json", '{"beams": 4}')])
def test_another_stray_file_is_named(zipped, name, content):
    with pytest.raises(FormatError, match=rf"run.zip/{name}.*take it out of the archive"):
        texts_in("run.zip", zipped({"D301.txt": "Text.", name: content}))


@pytest.mark.parametrize("content", ['{"summary": "Text."}', '{\n "summary": ["Text."]\n}', '"Text."', '["Text."]'])
def test_a_json_file_may_be_named_after_its_topic(zipped, content):
    assert texts_in("run.zip", zipped({"D101.json": content, "d102b.json": content})) == {
        "D101": "Text.",
        "d102b": "Text.",
    }


def test_an_import_takes_the_json_files_of_a_folder_for_one_run(read, zipped):
    files = {"mine/D101.json": '{"summary": "One."}', "mine/D102.json": '{"topic": "D102", "summary": "Two."}'}
    found = [(each.topic, each.summarizer) for each in read("runs.zip", zipped(files))]
    assert found == [("D101", "mine"), ("D102", "mine")]


@pytest.mark.parametrize("between", ["\n", "", ",\n"])
@pytest.mark.parametrize("opening", ["{\n  ", "{"])
def test_indented_objects_may_follow_each_other(opening, between):
    first, second = (f'{opening}"topic": "{topic}",\n  "summary": "Text."\n}}' for topic in ("D1", "D2"))
    assert texts_in("run.jsonl", first + between + second) == {"D1": "Text.", "D2": "Text."}
    with pytest.raises(FormatError, match=rf"line {(first + between + second).count(chr(10)) + 1}: .* not valid JSON"):
        texts_in("run.jsonl", first + between + second[:-1])
