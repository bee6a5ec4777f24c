"""Each writer is the inverse of its reader, whatever the text."""

import string
from dataclasses import replace

from hypothesis import assume, given
from hypothesis import strategies as st

from annotation.formats import documents, ducview, nist_tables, runs, settings, tables, topics
from annotation.formats.records import (
    ContributorRecord,
    DocumentRecord,
    JudgmentRecord,
    MarkRecord,
    PeerMarksRecord,
    PyramidRecord,
    PyramidText,
    QuestionRecord,
    ScuRecord,
    SettingsRecord,
    SummarizerRecord,
    SummaryRecord,
    TopicRecord,
)

TRAPS = [
    *"<>&\"',;|\t\n\r =+-@\x01\x0b\x1c\x7f\x85\xa0\u2028\ufeff\ue000\uffff😀é",
    *[
        "</TEXT>",
        "</DOC>",
        "<DOC>",
        "<P>",
        "</narr>",
        "<topic>",
        "&amp;",
        "&quot;",
        "&QL;",
        "&#10;",
        "]]>",
        "<![CDATA[",
    ],
    *["\n\n", "\n---\n", "\n----------\nD301.M.250.I.A\n----------\n", "FT 07 FEB 92 /", "=SUM(A1)", "'=1", "word"],
]
texts = st.lists(st.sampled_from(TRAPS) | st.characters(min_codepoint=1, codec="utf-8"), max_size=10).map("".join)
identifiers = texts.map(lambda text: text[:100]).filter(bool)
# A table's cells come back stripped and with LF line ends.
cells = texts.map(lambda text: text.replace("\r", "\n").strip())
filled_cells = cells.map(lambda text: text[:100].strip()).filter(bool)
codes = st.sampled_from(["1", "07", "A", "AB", "lead", "my_run-2"])
keys = st.text(string.ascii_lowercase, min_size=1, max_size=8)
word_limits = st.none() | st.integers(1, 5000)


def tuples(strategy, **options):
    return st.lists(strategy, **{"max_size": 3, **options}).map(tuple)


@given(
    st.builds(
        DocumentRecord,
        number=identifiers | st.sampled_from(["LA010189-0001", "APW19990707.0181"]),
        text=texts | texts.map(documents.tidy),
        headline=texts,
        date=st.none() | st.dates(),
        source=texts,
    )
)
def test_documents(read, document):
    assert read("docs/all.sgml", documents.write_document(document) * 2) == [document, document]


@given(
    tuples(
        st.builds(
            TopicRecord,
            identifier=identifiers,
            title=texts,
            narrative=texts,
            granularity=st.sampled_from(["", "general", "specific"]),
            documents=tuples(identifiers),
            word_limit=word_limits,
        ),
        min_size=1,
    )
)
def test_topics(read, records):
    assert tuple(read("topics.sgml", topics.write_topics(records))) == records


questions = st.builds(
    QuestionRecord,
    key=keys,
    text=texts,
    low=st.just(0),
    high=st.just(2),
    guidance=texts,
    labels=st.just(()) | tuples(texts, min_size=3),
    shows_topic=st.booleans(),
    relative=st.booleans(),
)


@given(
    st.builds(
        SettingsRecord,
        name=texts,
        language=st.none() | keys,
        word_limit=word_limits,
        extra_rouge=st.none() | tuples(keys),
        questions=st.none() | tuples(questions, unique_by=lambda question: question.key),
    )
)
def test_settings(read, record):
    assert read("campaign.toml", settings.write_settings(record)) == [record]


@given(tuples(st.builds(SummarizerRecord, code=codes, name=cells)))
def test_summarizers(read, records):
    assume(records)  # a header alone is listed as skipped
    assert tuple(read("summarizers.csv", tables.write_summarizers(records))) == records


scores = st.floats(-1000, 1000)


@given(
    tuples(
        st.builds(
            JudgmentRecord, topic=filled_cells, summarizer=codes, assessor=filled_cells, question=keys, score=scores
        )
    )
)
def test_judgments(read, records):
    assume(records)
    assert tuple(read("judgments.csv", tables.write_judgments(records))) == records


@given(
    st.lists(
        st.builds(
            JudgmentRecord,
            topic=st.sampled_from(["D301", "matter-1"]),
            summarizer=codes,
            assessor=st.sampled_from(["A", "Second rater", "Ü"]),
            question=st.sampled_from(["content", "overall", *nist_tables.QUALITY_KEYS]),
            score=st.integers(1, 5),
        ),
        unique=True,
    )
)
def test_nist_tables(read, records):
    files = nist_tables.write_nist_tables(records, {"D301": "I"})
    found = [record for name, text in files.items() if name.endswith(".table") for record in read(name, text)]
    assert len(found) == len(records)
    assert set(found) == set(records)


@given(
    filled_cells, st.lists(st.tuples(cells, st.booleans()), min_size=1, max_size=4), cells.map(lambda c: c[:50].strip())
)
def test_pyramids_without_spans(read, topic, labels, annotator):
    scus = tuple(ScuRecord(uid=uid, label=label, weight=uid + 1) for uid, (label, _) in enumerate(labels))
    pyramid = PyramidRecord(topic=topic, scus=scus)
    marks = tuple(MarkRecord(scu=uid) for uid, (_, present) in enumerate(labels) if present)
    peer = PeerMarksRecord(topic=topic, summarizer="7", marks=marks, annotator=annotator)
    assert read("scus.csv", tables.write_scus([pyramid])) == [pyramid]
    assert read("presence.csv", tables.write_presence([replace(peer, pyramid=pyramid)])) == [peer]


@given(st.lists(st.tuples(filled_cells, texts), min_size=1, max_size=3), codes)
def test_runs(source, entries, system):
    records = [SummaryRecord(topic=topic, summarizer=system, text=text) for topic, text in entries]
    assert runs.read_run(source("run.xml", runs.write_run(system, records))) == records


def spans_in(text):
    if not text:
        return st.just(())
    ends = st.lists(st.integers(0, len(text)), min_size=2, max_size=2, unique=True)
    return tuples(ends.map(lambda pair: tuple(sorted(pair))))


@st.composite
def pyramids(draw):
    references = tuple(
        PyramidText(summarizer=letter, text=text)
        for letter, text in zip("ABC", draw(tuples(texts, min_size=1)), strict=False)
    )
    contributors = st.one_of(
        st.builds(ContributorRecord, reference=st.just(index), parts=spans_in(reference.text), comment=texts)
        for index, reference in enumerate(references)
    )
    scus = tuple(
        ScuRecord(
            uid=uid,
            label=draw(texts),
            comment=draw(texts),
            contributors=tuple(sorted(group, key=lambda c: (c.reference, c.parts, c.comment))),
            weight=len({c.reference for c in group}),
        )
        for uid, group in enumerate(draw(tuples(tuples(contributors, min_size=1))), 1)
    )
    return PyramidRecord(topic="D301", scus=scus, references=references)


def headers(pyramid):
    return [f"D301.M.250.I.{reference.summarizer}" for reference in pyramid.references]


@given(pyramids())
def test_pyramids(read, pyramid):
    assert read("D301.pyr", ducview.write_pyramid(pyramid, headers(pyramid))) == [pyramid]


@given(pyramids(), texts, st.data())
def test_peer_marks(read, pyramid, text, data):
    marks = [
        mark
        for uid in [*(scu.uid for scu in pyramid.scus), None]
        for mark in data.draw(tuples(st.builds(MarkRecord, scu=st.just(uid), parts=spans_in(text), comment=texts)))
    ]
    peer = PeerMarksRecord(topic="D301", summarizer="7", marks=tuple(marks), text=text, pyramid=pyramid)
    written = ducview.write_peer_marks(peer, headers(pyramid))
    for prefix, annotator in ("", ""), ("B.", "B"):
        record, *notices = read(f"{prefix}D301.M.250.I.7.pan", written)
        assert record == replace(peer, annotator=annotator)
        assert ["no mark at all" in each.message for each in notices] == ([True] if text.strip() and not marks else [])
