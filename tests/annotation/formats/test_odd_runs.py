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
        ("run.tar.xz", b"\xfd7zXZ\0", "pack it as zip"),
        ("run.xml", '<?xml version="1.0" encoding="ISO-8859-2"?><R><M id="D1">Łódź</M></R>'.encode("latin2"), "UTF-8"),
    ],
)
def test_a_refusal_names_the_fix(name, content, cause):
    with pytest.raises(FormatError, match=cause):
        texts_in(name, content)
