"""Every parser of ours as a function of bytes, with a sound input for it. Each may raise only a REFUSAL."""

import gzip
import io
import zipfile
from functools import partial
from pathlib import Path
from tempfile import NamedTemporaryFile

from django.core.exceptions import ImproperlyConfigured

from annotation.campaigns.mail_server import MailServer
from annotation.corpus.query import parse_query
from annotation.errors import InputError
from annotation.formats import dates, ducview
from annotation.formats.folder import read_campaign_files
from annotation.formats.records import (
    ContributorRecord,
    MarkRecord,
    PeerMarksRecord,
    PyramidRecord,
    PyramidText,
    ScuRecord,
)
from annotation.formats.runs import read_run
from annotation.formats.sources import SourceFile
from annotation.formats.workbook_writing import SheetContent, write_workbook
from annotation.text.languages import language_code
from annotation.text.sentences import split_sentences
from duclab.backup.archive import checked_manifest
from evaluation.rouge import config
from evaluation.rouge.job import Job
from evaluation.rouge.options import HelpRequestedError, parse_options
from summarizers.systems.interface import Source
from summarizers.systems.preparation.sentences import prepare
from summarizers.systems.simplification import simplify
from summarizers.systems.weights_file import Part, read_part, write_weights
from tests.packing import tarred, zipped

REFUSAL = (InputError, ImproperlyConfigured, HelpRequestedError)

PYRAMID = PyramidRecord(
    topic="D301",
    scus=(ScuRecord(uid=1, label="x", weight=1, contributors=(ContributorRecord(reference=1, parts=((0, 3),)),)),),
    references=(PyramidText(summarizer="A", text="One \x01."), PyramidText(summarizer="B", text="Two.")),
)
PEER = PeerMarksRecord(
    topic="D301", summarizer="1", marks=(MarkRecord(scu=1, parts=((0, 2),)),), text="It is.", pyramid=PYRAMID
)
NAMES = ["D301.M.250.I.A", "D301.M.250.I.B"]
PAN = ducview.write_peer_marks(PEER, NAMES)
FILES = {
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
    "run.json": '{\n "topic": "D1",\n "summary": "a"\n}\n[{"qid": 2, "answer": null}, {"D3": "c"}]',
    "run.tsv": 'Title\n\ntopic\tsummary\t\tnote\nD1\t"a" b\t\tc\n',
    "run.csv": "topic,summary\nD301,a\n",
    "run.xml": '<?xml version="1.0" encoding="ISO-8859-1"?><R SYSID="a"><MULTI DOCSET="D301">a</MULTI></R>',
    "manifest.json": '{"format": 1, "duclab": "1", "import": ["a"], "derived": ["b/"]}',
    "D301.pyr": ducview.write_pyramid(PYRAMID, NAMES),
    "D301.M.250.I.1.pan": PAN,
    "D301.M.250.I.2.pan": PAN[PAN.index("<peerAnnotation>") :].replace("(?:^|", "(^|"),
}
PACKED = {"é/" + "a" * 100 + ".txt": b"text", "D301.json": b'{"summary": "text"}'}
WORKBOOK = zipfile.ZipFile(io.BytesIO(write_workbook({"run": SheetContent(["topic", "summary"], [[301, "a"]])})))
WORKBOOK_PARTS = {name: WORKBOOK.read(name) for name in WORKBOOK.namelist()}
WEIGHTS = write_weights({"pythy": Part({"a": [1.5]}, [frozenset([7])])})
BACKUP = {
    "manifest.json": '{"duclab": "1", "made_at": "", "migrations": [], '
    '"tables": {"a": {"columns": ["id"], "rows": 1, "last_id": 1}}}',
    "a.jsonl": "[1]\n",
}
STORY = (
    'OSLO (AP) -- However, the ferry, which was built in 1970, sank on Monday (at noon), officials said.\n\n"It '
    'was old; we knew that," said Ann Lee, 54, the captain, adding that fares would rise.\nANN: uh, I- I think so.'
)
ROUGE_CONFIG = (
    '<R><EVAL ID="1"><PEER-ROOT>p</PEER-ROOT><MODEL-ROOT>m</MODEL-ROOT><INPUT-FORMAT TYPE="SPL"/>'
    '<PEERS><P ID="1">a</P></PEERS><MODELS><M ID="A">b</M></MODELS></EVAL></R>'
)
ROUGE_TEXTS = {
    "-z SPL -n 2 -2 4 -u -w 1.2 -m -b 20": "The ferries sailed.\nFares rose again.\n",
    "-z SEE -n 1 -l 3": '<a name="1">[1]</a> <a href="#1" id=1>The ferries sailed again.</a>\n',
    "-z ISI -n 1 -f B": '<S SNTNO="1">The ferries sailed.</S>\n',
    "-z SIMPLE -3 HM -m": "ferries|old|mod\nsailed|nil|nil\n",
}


def storable(records):
    shown = repr(records).replace("\\\\", "")
    assert "\\x00" not in shown
    assert "\\ud8" not in shown


def as_import(name, data):
    storable(list(read_campaign_files([SourceFile(name, io.BytesIO(data))])))


def as_upload(name, data):
    storable(read_run(SourceFile(name, io.BytesIO(data))))


def as_workbook_part(part, data):
    as_upload("run.xlsx", zipped(WORKBOOK_PARTS | {part: data}))


def as_rouge_text(options, data):
    parsed = parse_options([*options.split(), "-r", "2", "list"])
    evals = config.read_list("list", b"peer model peer", parsed.list_format, "1")
    files = {"peer": data, "model": ROUGE_TEXTS[options].encode()}
    assert "nan" not in Job(parsed, evals, files.__getitem__).report().text(True)


def as_backup(data):
    with NamedTemporaryFile(buffering=0) as file:
        file.write(data)
        checked_manifest(Path(file.name))


def as_story(text):
    for sentence in prepare([Source("1", None, text.split("\n\n"))], "en"):
        simplify(sentence.text, "en")


def typed(parser):
    return lambda data: parser(data.decode(errors="replace"))


def keeps_its_letters(text):
    assert "".join("".join(split_sentences(text, "en")).split()) == "".join(text.split())


TARGETS = {
    **{f"import {name}": (partial(as_import, name), text.encode()) for name, text in FILES.items()},
    **{f"upload {name}": (partial(as_upload, name), text.encode()) for name, text in FILES.items() if "run" in name},
    "zip": (partial(as_upload, "x"), zipped(PACKED)),
    "tar": (partial(as_import, "x"), tarred(PACKED)[:3500]),
    "gzip": (partial(as_import, "x"), gzip.compress(tarred(PACKED), mtime=0)),
    **{
        f"workbook {part}": (partial(as_workbook_part, part), WORKBOOK_PARTS[part])
        for part in ("xl/workbook.xml", "xl/worksheets/sheet1.xml")
    },
    "weights": (lambda data: read_part(data, "pythy", "x"), WEIGHTS),
    "backup": (as_backup, zipped(BACKUP)),
    "story": (typed(as_story), STORY.encode()),
    "rouge options": (typed(lambda text: parse_options(text.split(" "))), b"-n 2 -2 4 -w 1.2 -c 95 -t 1 -l 9 -a c"),
    "rouge configuration": (partial(config.read_xml, "c"), ROUGE_CONFIG.encode()),
    "rouge list": (lambda data: config.read_list("c", data, "SPL", "1"), b"# a\npeer model\n"),
    **{f"rouge {each.split()[1]}": (partial(as_rouge_text, each), text.encode()) for each, text in ROUGE_TEXTS.items()},
    "query": (typed(partial(parse_query, language="en")), '"old ferry" U.S. anti-war 渡轮 sail*'.encode()),
    "date": (typed(dates.parse_date), b"27 May 1992"),
    "date in figures": (typed(dates.parse_date), b"27/05/1992"),
    "language": (typed(language_code), b"pt-BR"),
    "sentences": (typed(keeps_its_letters), b'Dr. Lee said "No." It sank (at 3.30).\n\nWhy? Fog.'),
    "mail address": (typed(MailServer.parse), b"smtp://user:p%2Fw@[::1]:587?from=duc@example.org"),
}
