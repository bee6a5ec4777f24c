from xml.etree.ElementTree import parse
from xml.sax.saxutils import escape, quoteattr

import pytest

from annotation.formats.ducview import read_peer_marks, read_pyramid, write_pyramid
from annotation.formats.errors import FormatError
from annotation.formats.records import MarkRecord

FIRST, SECOND = 'The ferry sank.\nAll said "help".', "A boat went down. A boat went down."
NAMED = f"#4\n\n-----\nD0631.M.250.A.C\n-----\n{FIRST}\n\n-----\nD0631.M.250.A.E\n-----\n{SECOND}\n"
NIST_PATTERN = r"[-]*\n(\s*)D[0-9]*\.M\.250\.[A-Z]\.[A-Z]\n[-]*\n"


def lines(text):
    return "<text>" + "".join(f"<line>{escape(line)}</line>" for line in text.split("\n")) + "</text>"


def part(text, words, drift=0, label=None):
    start = text.index(words) + drift
    return f'<part label={quoteattr(label or words)} start="{start}" end="{start + len(words)}"/>'


def contributors(*parts):
    return "".join(f'<contributor label="">{each}</contributor>' for each in parts)


def pyramid(text=NAMED, *parts, pattern=None):
    parts = parts or (part(text, "ferry sank"), part(text, "boat went down"))
    regex = f"<startDocumentRegEx><![CDATA[{pattern}]]></startDocumentRegEx>" if pattern else ""
    return f'<pyramid>{regex}{lines(text)}\n<scu uid="4" label="It sank">{contributors(*parts)}</scu></pyramid>'


def marked(record):
    return [
        (each.reference, record.references[each.reference].text[start:end])
        for scu in record.scus
        for each in scu.contributors
        for start, end in each.parts
    ]


@pytest.mark.parametrize(
    ("text", "pattern", "authors"),
    [
        (NAMED, NIST_PATTERN, ["C", "E"]),
        (NAMED, None, ["C", "E"]),
        (NAMED, "never there", ["C", "E"]),
        (NAMED, "(unclosed", ["C", "E"]),
        ("a" * 60 + NAMED, r"(a|aa)+\1\d", ["C", "E"]),
        (NAMED, "(((a{999}){999}){999}){999}", ["C", "E"]),
        (NAMED, "(?R)", ["C", "E"]),
        (f"---\n{FIRST}\n---\n{SECOND}", None, ["", ""]),
        (f"---\nFirst model\n---\n{FIRST}\n---\nB\n---\n{SECOND}", None, ["", "B"]),
        (f"{FIRST}\n---\n{SECOND}\n---\n", None, ["", ""]),
        (f"== one ==\n{FIRST}\n== two ==\n{SECOND}", r"== \p{Alpha}+ ==", ["", ""]),
    ],
)
def test_references_are_parted(text, pattern, authors):
    record, notices = read_pyramid("x.pyr", pyramid(text, pattern=pattern))
    assert [(each.summarizer, each.text) for each in record.references] == [(authors[0], FIRST), (authors[1], SECOND)]
    assert marked(record) == [(0, "ferry sank"), (1, "boat went down")]
    assert (record.scus[0].weight, notices) == (2, [])


def test_references_of_one_word_between_rules_are_no_headers():
    text = f"---\n{FIRST}\n---\nSunk.\n---\n{SECOND}"
    record, _ = read_pyramid("x.pyr", pyramid(text, part(text, "ferry"), part(text, "Sunk"), part(text, "boat")))
    assert marked(record) == [(0, "ferry"), (1, "Sunk"), (2, "boat")]


@pytest.mark.parametrize(
    ("name", "text", "topic"),
    [
        ("a/copy.pyr", NAMED, "D0631"),
        ("D0631-B.pyr", NAMED, "D0631-B"),
        ("D0701-AGHI.pyr", f"---\n{FIRST}\n---\n{SECOND}", "D0701"),
        ("matter-1.pyr", f"---\n{FIRST}\n---\n{SECOND}", "matter-1"),
    ],
)
def test_topic(name, text, topic):
    assert read_pyramid(name, pyramid(text))[0].topic == topic


@pytest.mark.parametrize(
    ("words", "drift", "label"),
    [
        ("ferry sank", 2, None),
        ("ferry sank", -9, None),
        ("ferry sank", 60, None),
        ("sank.\nAll", 0, "sank.All"),
        ("sank.\nAll", 3, "sank. All"),
        ('said "help"', 1, "said &quot;help&quot;"),
    ],
)
def test_offsets_are_repaired_from_the_label(words, drift, label):
    record, notices = read_pyramid("x.pyr", pyramid(NAMED, part(NAMED, words, drift, label)))
    assert (marked(record), notices) == ([(0, words)], [])


@pytest.mark.parametrize(
    ("parts", "spans", "message"),
    [
        ([part(NAMED, "ferry", label="train")], [(0, "ferry")], "'train' is not at"),
        ([part(NAMED, "boat", drift=9)], [(1, " dow")], "nor clearly nearby"),
        ([part(NAMED, "boat", drift=9999)], [], "marks no text"),
        ([part(NAMED, "ferry sank") + part(NAMED, "boat")], [(0, "ferry sank")], "several references"),
        ([part(NAMED, "ferry"), part(NAMED, "sank")], [(0, "ferry"), (0, "sank")], "its weight is 1"),
    ],
)
def test_what_cannot_be_settled_is_reported_and_still_counts_once(parts, spans, message):
    record, (notice,) = read_pyramid("x.pyr", pyramid(NAMED, *parts))
    assert (marked(record), record.scus[0].weight) == (spans, 1)
    assert message in notice.message
    assert str(notice.origin) == "x.pyr, line 2"


def peer(uid=4):
    text = "It sank.\nIt sank again. Rain."
    matched = f'<peerscu uid="{uid}" label="">{contributors(part(text, "It sank"), part(text, "again", 2))}</peerscu>'
    rest = f'<peerscu uid="0" label="">{contributors(part(text, "Rain"))}</peerscu>'
    return f"<peerAnnotation>{pyramid()}<annotation>{lines(text)}{matched}{rest}</annotation><score/></peerAnnotation>"


def test_peer_marks():
    record, _ = read_peer_marks("pans/114.D0631.M.250.A.10.pan", peer())
    assert (record.annotator, record.topic, record.summarizer) == ("114", "D0631", "10")
    spans = [(4, (0, 7)), (4, (17, 22)), (None, (24, 28))]
    assert record.marks == tuple(MarkRecord(scu=scu, parts=(span,)) for scu, span in spans)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("x.pyr", pyramid()[:-5], "line 2: this is not well-formed XML"),
        ("x.pyr", "<other/>", "not a DUCView pyramid"),
        ("x.pyr", pyramid().replace('uid="4"', 'uid="four"'), "line 2: the uid 'four' is not a number"),
        ("x.pyr", pyramid(FIRST + SECOND), "cannot be told apart"),
        ("x.pyr", '<!DOCTYPE pyramid [<!ENTITY a "b">]>' + pyramid(), "declares an entity"),
        ("D0631.M.250.A.1.pan", peer(uid=5), "SCU 5, which its pyramid does not have"),
        ("D0632.M.250.A.1.pan", peer(), "holds the pyramid of D0631"),
        ("mine.pan", peer(), "name the file after its peer"),
    ],
    ids=range(8),
)
def test_malformed_files(read, name, content, message):
    with pytest.raises(FormatError, match=message):
        read(name, content)


def test_real_pyramids_keep_every_scu_weight_and_span(shared_data):
    for path in (shared_data / "ducview").iterdir():
        record, notices = read_pyramid(path.name, path.read_text())
        root = parse(path).getroot()
        assert (len(record.references), notices) == (5, [])
        assert [(scu.uid, scu.weight) for scu in record.scus] == [(int(s.get("uid")), len(s)) for s in root.iter("scu")]
        for scu, node in zip(record.scus, root.iter("scu"), strict=True):
            texts = (record.references[c.reference].text[a:b] for c in scu.contributors for a, b in c.parts)
            assert sorted(map(str.split, texts)) == sorted(each.get("label").split() for each in node.iter("part"))
        assert read_pyramid(path.name, write_pyramid(record, ["1", "2", "3", "4", "5"])) == (record, [])


@pytest.mark.parametrize("text", [NAMED, NAMED.replace("#4", "#4 models"), f"#4\n---\n{FIRST}\n---\n{SECOND}"])
def test_a_contributor_above_the_first_header_is_reported_and_left_out(text):
    record, (notice,) = read_pyramid("x.pyr", pyramid(text, part(text, "#4"), part(text, "ferry")))
    assert (len(record.references), marked(record), record.scus[0].weight) == (2, [(0, "ferry")], 1)
    assert "before the first header" in notice.message


@pytest.mark.parametrize(("text", "reports"), [("It sank.", [True]), ("", [])])
def test_a_peer_with_text_and_no_mark_is_reported(text, reports):
    content = f"<peerAnnotation>{pyramid()}<annotation>{lines(text)}</annotation></peerAnnotation>"
    _, notices = read_peer_marks("D0631.M.250.A.10.pan", content)
    assert ["no mark at all" in notice.message for notice in notices] == reports
