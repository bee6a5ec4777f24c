import datetime
import json

import pytest

from annotation.formats import decoding, sgml
from annotation.formats.dates import parse_date
from annotation.formats.errors import FormatError
from annotation.formats.folder import read_campaign_files
from annotation.formats.records import DocumentRecord, Notice

FT = """<DOC>
<DOCNO>FT922-1</DOCNO>
<DATE>920527
</DATE>
<HEADLINE>
FT  27 MAY 92 / Ferries: fares
rise
</HEADLINE>
<TEXT>
Margins at P&O; are < 3 per cent, and x<y or y>z.
See ?a=1&copy=2.
</TEXT>
<PUB>The Financial Times
</PUB>
</DOC>
"""
LA = """<DOC>
<DOCNO> LA010189-0001 </DOCNO>
<DATE>
<P>
January 2, 1989, Monday
</P>
</DATE>
<HEADLINE><P>FARES RISE;</P><P>RIDERS WALK</P></HEADLINE>
<TEXT>
<P>
One.
</P>
<TABLE CWL="2IN"><TABLEROW>
<TABLECELL CHJ="C">
Fare
</TABLECELL>
<TABLECELL>2</TABLECELL>
</TABLEROW></TABLE>
</TEXT>
<GRAPHIC><P>Photo</P></GRAPHIC>
</DOC>
"""
AQUAINT = """<DOC>
<DOCNO> APW19980610.0001 </DOCNO>
<DATE_TIME> 06/10/1998 11:09:00 </DATE_TIME>
<BODY><SLUG> BC-FERRY </SLUG>
<TEXT>
\t   Salt &AMP; Sons runs
the ferry. &QL;
\t   &Cx1f; It is late.
</TEXT></BODY>
</DOC>
"""


def test_financial_times(read):
    text = "Margins at P&O; are < 3 per cent, and x<y or y>z.\nSee ?a=1&copy=2."
    date, source = datetime.date(1992, 5, 27), "The Financial Times"
    assert read("ft", FT) == [
        DocumentRecord(number="FT922-1", text=text, headline="Ferries: fares rise", date=date, source=source)
    ]


def test_la_times(read):
    (story,) = read("la", LA)
    assert (story.headline, story.text) == ("FARES RISE; RIDERS WALK", "One.\n\nFare\n2")
    assert (story.date, story.source) == (datetime.date(1989, 1, 2), "Los Angeles Times")


def test_aquaint_without_paragraph_tags(read):
    (story,) = read("apw", AQUAINT)
    assert story.text == "Salt & Sons runs\nthe ferry.\n\nIt is late."
    assert (story.date, story.source) == (datetime.date(1998, 6, 10), "Associated Press")


@pytest.mark.parametrize(
    ("content", "text"),
    [
        ("<doc><docno>1</docno><text>one\n  two\nthree</text></doc>", "one\n\ntwo\nthree"),
        ("<DOC><DOCNO>1</DOCNO><GRAPHIC><P>Photo</P></GRAPHIC></DOC>", "Photo"),
        ('<DOC id="1" type="story"><TEXT>one</TEXT><TEXT>two</TEXT></DOC>', "one\n\ntwo"),
        ("<DOC><DOCNO>1</DOCNO><TEXT><![CDATA[<b> &amp;]]></TEXT></DOC>", "<b> &amp;"),
        ("<DOC><DOCNO>1</DOCNO><TEXT>&#0;&#xD800;&#9999999;&#233;</TEXT></DOC>", "\ufffd\ufffd\ufffdé"),
        ("<DOC><DOCNO>1</DOCNO><TEXT></TEXT></DOC>", ""),
    ],
)
def test_other_shapes(read, content, text):
    assert read("docs.xml", content) == [DocumentRecord(number="1", text=text)]


@pytest.mark.parametrize("piece", [7, 64, 1000])
def test_documents_and_their_lines_do_not_depend_on_where_pieces_end(piece):
    text = (FT + LA + "\n" * 3000 + AQUAINT) * 2
    pieces = [text[start : start + piece] for start in range(0, len(text), piece)]
    found = list(sgml.blocks("x", pieces, "DOC"))
    assert found == list(sgml.blocks("x", [text], "DOC"))
    assert [origin.line for origin, _, _ in found] == [
        n for n, line in enumerate(text.split("\n"), 1) if line == "<DOC>"
    ]


def test_the_first_document_comes_before_the_file_is_read(source):
    file = source("ft", FT * 10_000)
    assert next(read_campaign_files([file])).number == "FT922-1"
    assert file.stream.tell() <= decoding.PIECE


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (FT + "<DOC>\n<DOCNO>2</DOCNO>", "line 16: <DOC> is never closed"),
        (FT.replace("</DOC>", "") + FT, "line 1: <DOC> is not closed before the next"),
        (FT + FT.replace("<DOC>", ""), "line 30: </DOC> has no <DOC>"),
        (FT + "<DOC><TEXT>x</TEXT></DOC>", "line 16: this <DOC> has no <DOCNO>"),
        ("<DOCNO>1</DOCNO>", "line 1: no <DOC> encloses"),
        (FT.replace("</TEXT>", ""), "line 9: <TEXT> is never closed"),
        (FT.replace("FT922-1", "x" * 201), "line 1: the document number .* is longer than 200"),
    ],
)
def test_malformed_sgml(read, content, message):
    with pytest.raises(FormatError, match=f"ft, {message}"):
        read("ft", content)


def test_an_unclear_date_is_reported_once_for_the_file(read):
    notice, *stories = read("docs", "<DOC><DOCNO>1</DOCNO><DATE>01/02/2024</DATE><TEXT>A story.</TEXT></DOC>" * 2)
    assert "'01/02/2024' are unclear" in notice.message
    assert [story.date for story in stories] == [None, None]


def test_a_first_line_without_text_does_not_hide_the_corpus(read):
    with pytest.raises(FormatError, match="line 1: the document has no field 'text'"):
        read("corpus.jsonl", '{"id": "a"}\n{"id": "b", "text": "x"}')


def test_plain_text(read):
    (story,) = read("docs/D301A/story.txt", "One.  \r\n\r\n\r\nTwo\r\nlines.\r\n")
    assert story == DocumentRecord(number="story", text="One.\n\nTwo\nlines.")
    assert (story.folder, story.named_after_file) == ("D301A", True)


def test_json_lines(read):
    lines = [
        {"docid": 7, "Title": "A\ntitle", "contents": "One.", "date": "2024-02-01T10:00", "source": {"name": "Wire"}},
        {"id": "b", "text": "Two.", "date": "01/02/2024", "title": None},
    ]
    first, notice, second = read("corpus.jsonl", "\n\n".join(map(json.dumps, lines)))
    date = datetime.date(2024, 2, 1)
    assert first == DocumentRecord(number="7", text="One.", headline="A title", date=date, source="Wire")
    assert second == DocumentRecord(number="b", text="Two.")
    assert isinstance(notice, Notice)
    assert "'01/02/2024'" in notice.message


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('{"id": "b", "text": "\\u0000"}', "U\\+0000"),
        ('{"id": "b", "text": "\\ud83d"}', "U\\+D83D"),
        ('{"text": "x"}', "number is missing"),
        ('{"id": "b"}', "no field 'text'"),
        ('{"id": "b", ', "not valid JSON"),
        ("[" * 100_000, "nested too deep"),
    ],
    ids=range(6),
)
def test_malformed_json_lines(read, line, message):
    with pytest.raises(FormatError, match=f"corpus.jsonl, line 2: .*{message}"):
        read("corpus.jsonl", '{"id": "a", "text": "x"}\n' + line)


@pytest.mark.parametrize(
    "spelled", ["920527", "19920527", "1992/5/27", "May 27, 1992", "27 MAY 92", "27.05.1992", "5/27/1992", "27/5/1992"]
)
def test_date_spellings(spelled):
    assert parse_date(spelled) == datetime.date(1992, 5, 27)
