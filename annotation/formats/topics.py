"""DUC topics, TREC topics and qrels."""

import re
from collections.abc import Iterable, Iterator

from annotation.formats import fields, sgml
from annotation.formats.decoding import read_lines, text_pieces
from annotation.formats.errors import FormatError, Origin
from annotation.formats.limits import LARGEST_NUMBER
from annotation.formats.records import RelevanceRecord, TopicRecord, TrecTopicRecord
from annotation.formats.sources import SourceFile
from annotation.text.words import normalize_whitespace

DUC_FIELDS = sgml.field_pattern("num", "title", "narr", "narrative", "granularity", "docs", "length")
ID_ATTRIBUTE = re.compile(r"""\b(?:id|num|number)\s*+=\s*+["']([^"']++)""", re.IGNORECASE)
GRANULARITIES = ("general", "specific")
TREC_FIELD = re.compile(r"<(num|title|desc|narr)>", re.IGNORECASE | re.ASCII)
TREC_LABEL = re.compile(r"\A\s*+(?:Number|Topic|Description|Narrative)\s*+:", re.IGNORECASE)
QRELS_ROW = re.compile(r"\S++\s++(?:Q?[0-9.]++)\s++\S++\s++-?[0-9]++", re.IGNORECASE)


def read_topics(file: SourceFile) -> Iterator[TopicRecord]:
    for origin, attributes, block in sgml.blocks(file.name, text_pieces(file), "topic"):
        found = sgml.closed_fields(sgml.without_cdata(block), DUC_FIELDS, origin)
        if repeated := [tag for tag, contents in found.items() if len(contents) > 1]:
            raise FormatError(origin, f"this <topic> has more than one <{repeated[0].lower()}>")
        yield _topic({tag: contents[0] for tag, contents in found.items()}, attributes, origin)


def _topic(contents: dict[str, str], attributes: str, origin: Origin) -> TopicRecord:
    named = ID_ATTRIBUTE.search(attributes)
    identifier = sgml.line_of(contents.get("NUM", named[1] if named else ""))
    if not identifier:
        raise FormatError(origin, "this <topic> has no <num>")
    if not contents.keys() & {"TITLE", "NARR", "NARRATIVE"}:
        raise FormatError(origin, "this <topic> has neither <title> nor <narr>")
    granularity = sgml.line_of(contents.get("GRANULARITY", ""))
    if granularity and granularity.lower() not in GRANULARITIES:
        raise FormatError(origin, f"the granularity {fields.shown(granularity)} is neither 'general' nor 'specific'")
    length = sgml.line_of(contents.get("LENGTH", ""))
    numbers = re.split(r"[\s,]+", sgml.TAG.sub(" ", contents.get("DOCS", "")))
    return TopicRecord(
        origin=origin,
        identifier=fields.topic(identifier, origin),
        title=sgml.unescape(normalize_whitespace(contents.get("TITLE", ""))),
        narrative=sgml.unescape(contents.get("NARR", contents.get("NARRATIVE", "")).strip()),
        granularity=granularity.lower(),
        documents=tuple(fields.document_number(sgml.unescape(number), origin) for number in numbers if number),
        word_limit=fields.word_limit(length, origin) if length else None,
    )


def write_topics(records: Iterable[TopicRecord]) -> str:
    return "\n".join(map(_write_topic, records))


def _write_topic(topic: TopicRecord) -> str:
    lines = ["<topic>", f"<num> {sgml.escape_line(topic.identifier)} </num>"]
    lines.append(f"<title> {sgml.escape_line(topic.title)} </title>")
    if topic.narrative:
        lines += ["<narr>", sgml.escape(topic.narrative), "</narr>"]
    if topic.granularity:
        lines.append(f"<granularity> {topic.granularity} </granularity>")
    if topic.word_limit:
        lines.append(f"<length> {topic.word_limit} </length>")
    if topic.documents:
        numbers = (sgml.escape_line(number).replace(" ", "&#32;").replace(",", "&#44;") for number in topic.documents)
        lines += ["<docs>", *numbers, "</docs>"]
    return "\n".join([*lines, "</topic>", ""])


def read_trec_topics(file: SourceFile) -> Iterator[TrecTopicRecord]:
    for origin, _, block in sgml.blocks(file.name, text_pieces(file), "top"):
        pieces = TREC_FIELD.split(block)
        contents = {tag.lower(): _trec_field(rest) for tag, rest in zip(pieces[1::2], pieces[2::2], strict=True)}
        if not (number := contents.get("num")):
            raise FormatError(origin, "this <top> has no <num>")
        yield TrecTopicRecord(
            origin=origin,
            number=_trec_number(number, origin),
            title=contents.get("title", ""),
            description=contents.get("desc", ""),
            narrative=contents.get("narr", ""),
        )


def _trec_number(text: str, origin: Origin) -> str:
    """TREC's early topics are 051 and so on, while their qrels say 51."""
    number = fields.topic(text, origin)
    return (number.lstrip("0") or "0") if number.isdigit() else number


def _trec_field(rest: str) -> str:
    """TREC does not close its fields, so each runs to the next tag."""
    return sgml.line_of(TREC_LABEL.sub("", sgml.TAG.split(rest, maxsplit=1)[0]))


def looks_like_qrels(lines: list[str]) -> bool:
    rows = [line for line in lines if not line.startswith("#")][:3]
    return bool(rows) and all(map(QRELS_ROW.fullmatch, rows))


def read_qrels(file: SourceFile) -> Iterator[RelevanceRecord]:
    for index, (origin, line) in enumerate(read_lines(file)):
        cells = line.split(maxsplit=4)
        is_heading = index == 0 and not any(cell.isdigit() for cell in cells[1:])
        if is_heading or line.startswith("#"):
            continue
        if len(cells) != 4:
            raise FormatError(origin, "a line of qrels has four columns: topic, iteration, document and relevance")
        yield RelevanceRecord(
            origin=origin,
            topic=_trec_number(cells[0], origin),
            document=fields.document_number(cells[2], origin),
            relevance=fields.integer(cells[3], "relevance", origin, -LARGEST_NUMBER),
        )
