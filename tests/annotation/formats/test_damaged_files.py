"""However a file is damaged, reading gives records that a database can hold, or a FormatError."""

import gzip
import random

import pytest

from annotation.formats import ducview
from annotation.formats.errors import FormatError
from annotation.formats.records import (
    ContributorRecord,
    MarkRecord,
    PeerMarksRecord,
    PyramidRecord,
    PyramidText,
    ScuRecord,
)
from annotation.formats.runs import read_run

ROUNDS = 150
PYRAMID = PyramidRecord(
    topic="D301",
    scus=(ScuRecord(uid=1, label="x", weight=1, contributors=(ContributorRecord(reference=1, parts=((0, 3),)),)),),
    references=(PyramidText(summarizer="A", text="One \x01."), PyramidText(summarizer="B", text="Two.")),
)
PEER = PeerMarksRecord(
    topic="D301", summarizer="1", marks=(MarkRecord(scu=1, parts=((0, 2),)),), text="It is.", pyramid=PYRAMID
)
PAN = ducview.write_peer_marks(PEER, ["D301.M.250.I.A", "D301.M.250.I.B"])
SAMPLES = {
    "docs": "<DOC><DOCNO>LA010189-1</DOCNO><DATE>May 2, 1989</DATE><TEXT><P>a &amp; &#233;</P></TEXT></DOC>",
    "topics": "<topic><num>d301i</num><title>a</title><length>9</length><docs>\nA\n</docs></topic>",
    "trec": "<top><num> Number: 301 <title> a <desc> Description: b </top>",
    "qrels": "1 0 A 1\n2 0 B 0\n",
    "campaign.toml": 'word_limit = 9\n[[questions]]\nkey = "a"\ntext = "b"\nscale = [1, 2]\nlabels = ["x", "y"]\n',
    "judgments.csv": 'topic,summarizer,assessor,question,score\nD301,1,"A",content,3.5\n',
    "scus.csv": "topic,scu,weight,label\nD301,1,1,a\n",
    "presence.csv": "topic,summarizer,scu,present\nD301,1,1,1\n",
    "linguistic_quality.table": "Topic\n|  Selector\nD301\tA\tA\t1\t2\t3\n",
    "corpus.jsonl": '{"id": 1, "text": "a", "date": "2001-02-03", "source": {"name": "b"}}\n',
    "run.jsonl": '{"metadata": {"topic_id": "1"}, "answer": [{"text": "a"}, "b"]}\n',
    "run.csv": "topic,summary\nD301,a\n",
    "run.xml": '<?xml version="1.0" encoding="ISO-8859-1"?><R SYSID="a"><MULTI DOCSET="D301">a</MULTI></R>',
    "manifest.json": '{"format": 1, "duclab": "1", "import": ["a"], "derived": ["b/"]}',
    "D301.M.250.I.1.pan": PAN,
    "D301.M.250.I.2.pan": PAN[PAN.index("<peerAnnotation>") :].replace("(?:^|", "(^|"),
}
SPLINTERS = [
    *(bytes([byte]) for byte in b"<>&\"',;\t\n\r\0\x81\xff{}[]()-9/\\"),
    *[b"\\u0000", b"\\ud800", b"&#0;", b"&#xD800;", b"9" * 5000, b"1e999", b"null", b"\xff\xfe", "²ſİ٣".encode()],
]


def damaged(data, chance):
    data = bytearray(data)
    for _ in range(chance.randint(1, 3)):
        start, other = chance.randrange(len(data) + 1), chance.randrange(len(data) + 1)
        splinter = chance.choice([b"", chance.choice(SPLINTERS), chance.randbytes(1), data[other : other + 20]])
        data[start : start + chance.choice([0, 1, len(splinter), 8])] = splinter
    return bytes(data)


def check(reader, data, seed):
    chance, refusals = random.Random(seed), 0
    for _ in range(ROUNDS):
        try:
            shown = repr(reader(damaged(data, chance))).replace("\\\\", "")
        except FormatError:
            refusals += 1
        else:
            assert "\\x00" not in shown
            assert "\\ud8" not in shown
    assert refusals > 0


@pytest.mark.parametrize("name", SAMPLES)
def test_files(read, source, name):
    check(lambda data: read(name, data), SAMPLES[name].encode(), name)
    if name.startswith("run"):
        check(lambda data: read_run(source(name, data)), SAMPLES[name].encode(), name)


def test_archives(read, zipped, tarred):
    files = {"é/" + "a" * 100 + ".txt": "text", "b.txt": "text"}
    for packed in (zipped(files), tarred(files)[:3000], gzip.compress(tarred(files), mtime=0)):
        check(lambda data: read("x", data), packed, 1)
