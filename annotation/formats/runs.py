"""A participant's run: NIST's XML, JSON Lines, CSV, xlsx, or an archive with one file per topic."""

import re
from collections.abc import Iterable, Iterator
from math import isnan
from typing import Any

from annotation.formats import fields, jsonlines, xml_files
from annotation.formats.decoding import read_text
from annotation.formats.delimited import Columns, Table, find_header, read_rows
from annotation.formats.errors import FormatError, Origin
from annotation.formats.limits import MIB, MOST_XML_ELEMENTS, RUN
from annotation.formats.names import DUC_TOPIC, SummaryName, is_about_the_data
from annotation.formats.records import SummaryRecord
from annotation.formats.sources import OFFICE_SUFFIXES, WORKBOOK_SUFFIXES, SourceFile, unpack
from annotation.formats.workbooks import read_sheets

# In TREC RAG 2024 `topic` is the question itself, so the identifiers come first.
TOPIC_KEYS = ("topic_id", "narrative_id", "request_id", "qid", "query_id", "docset", "docsubset", "topic")
# `text` comes last, since beside one of the others it is the source.
SUMMARY_KEYS = (
    "summary",
    "prediction",
    "generated_summary",
    "output",
    "answer",
    "responses",
    "response",
    "answer_text",
    "text",
)
SYSTEM_KEYS = ("run_id", "sysid", "summarizer", "system", "run")
COLUMNS: Columns = {
    "topicid": ("qid", "queryid", "docset", "topic"),
    "summary": ("prediction", "generatedsummary", "output", "answer", "response", "text"),
}
SYSTEM_COLUMN: Columns = {"system": ("runid", "sysid", "summarizer", "run")}
INLINE_TAGS = {"a", "b", "em", "i", "span", "strong", "sub", "sup", "u"}
OTHER_ENCODING = re.compile(
    r"""\s*<\?xml[^>]*encoding=["'](?!utf|us-ascii|iso-8859-1["']|latin-?1["']|windows-1252)""", re.I
)
RUN_SUFFIXES = {".xml", ".jsonl", ".ndjson", ".json", ".csv", ".tsv", *WORKBOOK_SUFFIXES}
LOG = re.compile(r".*\.(log|err)(\.txt|\.[0-9]+)?|(logs?|nohup|std(out|err)|slurm-[0-9_]+)(\.txt|\.out)?", re.I)
STRAY_SUFFIXES = {".py", ".ipynb", ".sh", ".yaml", ".yml", ".toml", ".cfg", ".ini", ".pdf", ".png", ".pkl"}
FORMS = (
    "NIST-style XML, JSON Lines, CSV or xlsx with the columns topic and summary, or a zip or tar of one file per topic"
)


def read_run(file: SourceFile) -> list[SummaryRecord]:
    """The summaries in the order of the file. Duplicate and unknown topics are the caller's to judge."""
    if file.size > RUN.size:
        raise FormatError(Origin(file.name), f"a run may hold at most {RUN.size // MIB} MiB")
    records: list[SummaryRecord] = []
    workbooks = 0
    for member in unpack([file], RUN):
        workbooks += member.suffix in WORKBOOK_SUFFIXES
        if workbooks > 1:  # each unpacks within limits of its own, which must not add up
            raise FormatError(Origin(file.name), "a run may hold one workbook; put all its topics in that")
        for record in _read_member(member):
            records.append(record)
            if len(records) > RUN.files:
                raise FormatError(record.origin, f"a run may hold at most {RUN.files:,} summaries")
    if not records:
        raise FormatError(Origin(file.name), f"there is no summary in it; a run is {FORMS}")
    return records


def _read_member(file: SourceFile) -> Iterable[SummaryRecord]:
    if name := summary_name(file):
        return [read_named_summary(file, name)]
    if file.in_archive and (is_about_the_data(file.base_name) or LOG.fullmatch(file.base_name)):
        return []
    if file.in_archive and file.suffix in STRAY_SUFFIXES:
        raise FormatError(Origin(file.name), "this is not a summary in plain text; take it out of the archive")
    if file.suffix in WORKBOOK_SUFFIXES:
        return _read_workbook_run(file)
    if file.suffix in OFFICE_SUFFIXES or file.base_name == "[Content_Types].xml":
        raise FormatError(Origin(file.name), "save a spreadsheet as .xlsx or .csv, and a document as plain text")
    if file.suffix in (".xz", ".txz", ".bz2", ".tbz2", ".zst", ".7z", ".rar"):
        raise FormatError(Origin(file.name), "this kind of archive is not read; pack it as zip, tar or tar.gz")
    text = read_text(file)
    start = text.lstrip()[:1]
    is_one_topic = file.in_archive or DUC_TOPIC.fullmatch(topic_in_name(file))
    if is_one_topic and file.suffix not in RUN_SUFFIXES:
        return [read_topic_file(file)]
    if start == "<" or (start and file.suffix == ".xml"):
        return read_xml_run(file.name, text)
    if file.suffix == ".json" and topic_of_whole_file(file) and re.match(r'\s*+(\[\s*+)?"', text):
        origin = Origin(file.name)
        return [_summary(origin, file.stem, "", _answer(jsonlines.parse(text, origin), "summary", origin))]
    if start in ("{", "[") or (start and file.suffix in (".jsonl", ".ndjson", ".json")):
        return read_json_run(file)
    if (start and file.suffix in (".csv", ".tsv")) or find_header(text, COLUMNS):
        return read_table_run(file.name, text)
    raise FormatError(Origin(file.name), f"{'this is not a run' if start else 'the file is empty'}; a run is {FORMS}")


def topic_in_name(file: SourceFile) -> str:
    """Other suffixes stay, since a topic's identifier may hold dots."""
    return re.sub(r"(?i)(\.(txt|text|md))+$", "", file.base_name).strip()


def topic_of_whole_file(file: SourceFile) -> str:
    """The topic of a file such as `D301.json`, or empty."""
    return file.stem if DUC_TOPIC.fullmatch(file.stem) else ""


def summary_name(file: SourceFile) -> SummaryName | None:
    return None if file.suffix in RUN_SUFFIXES else SummaryName.parse(topic_in_name(file))


def read_named_summary(file: SourceFile, name: SummaryName) -> SummaryRecord:
    origin = Origin(file.name)
    return SummaryRecord(
        origin=origin,
        topic=fields.topic(name.topic, origin),
        summarizer=fields.summarizer(name.summarizer, origin),
        text=fields.summary(read_text(file, MIB), origin),
        kind=name.kind,
        word_limit=fields.word_limit(str(name.word_limit), origin) if name.word_limit else None,
        selector=name.selector,
    )


def read_topic_file(file: SourceFile) -> SummaryRecord:
    """Named after its topic or, as in `D301/summary.txt`, lying in a folder that is."""
    names = [topic_in_name(file), *file.folders[:1]] if file.in_archive else []
    topic = next(filter(DUC_TOPIC.fullmatch, names), topic_in_name(file))
    return _summary(Origin(file.name), topic, "", read_text(file, MIB))


def _summary(origin: Origin, topic: str, system: str, text: str) -> SummaryRecord:
    return SummaryRecord(
        origin=origin,
        topic=fields.topic(topic.strip(), origin),
        summarizer=fields.run_code(system),
        text=fields.summary(text, origin),
    )


def read_table_run(name: str, table: Table) -> Iterator[SummaryRecord]:
    if not find_header(table, COLUMNS):
        raise FormatError(Origin(name, 1), "the header row must name the columns topic and summary")
    for origin, row in read_rows(name, table, COLUMNS, SYSTEM_COLUMN):
        yield _summary(origin, row["topicid"], row["system"], row["summary"])


def _read_workbook_run(file: SourceFile) -> Iterator[SummaryRecord]:
    sheets = {
        name: sheet for name, sheet in read_sheets(file, MOST_XML_ELEMENTS).items() if find_header(sheet, COLUMNS)
    }
    if not sheets:
        raise FormatError(Origin(file.name), "no visible sheet has a header row with the columns topic and summary")
    for name, sheet in sheets.items():
        yield from read_table_run(name, sheet)


def is_answer(item: jsonlines.JsonObject, file: SourceFile) -> bool:
    has_topic = jsonlines.first_key(_with_metadata(item), TOPIC_KEYS) or (
        topic_of_whole_file(file) and "summary" in item
    )
    return bool(has_topic and jsonlines.first_key(item, SUMMARY_KEYS))


def _with_metadata(item: jsonlines.JsonObject) -> jsonlines.JsonObject:
    metadata = item.get("metadata")
    return {**jsonlines.as_object(metadata, Origin("")), **item} if isinstance(metadata, dict) else item


def read_json_run(file: SourceFile) -> Iterator[SummaryRecord]:
    for origin, item in jsonlines.read_objects(file):
        if item and all(map(DUC_TOPIC.fullmatch, item)):
            yield from (_summary(origin, topic, "", _answer(text, topic, origin)) for topic, text in item.items())
            continue
        if not (key := jsonlines.first_key(item, SUMMARY_KEYS)):
            advice = "; if the file is no part of the run, take it out of the archive" if file.in_archive else ""
            raise FormatError(origin, f"the object has no field 'summary' (or 'answer', or 'responses'){advice}")
        labels = _with_metadata(item)
        topic, system = (jsonlines.text_at(labels, keys, origin) for keys in (TOPIC_KEYS, SYSTEM_KEYS))
        if not (topic := topic or topic_of_whole_file(file)):
            raise FormatError(origin, "the topic is missing; give it in a field 'topic'")
        yield _summary(origin, topic, system, _answer(item[key], key, origin))


def _answer(value: Any, key: str, origin: Origin) -> str:
    """A text, or a list of sentences, each a text or an object with one. Citations are dropped."""
    if not isinstance(value, list):
        # NaN is how pandas writes a missing text.
        return (
            ""
            if value is None or (isinstance(value, float) and isnan(value))
            else jsonlines.as_text(value, key, origin)
        )
    return "\n".join(
        jsonlines.as_text(jsonlines.as_object(sentence, origin).get("text"), "text", origin).strip()
        if isinstance(sentence, dict)
        else jsonlines.as_text(sentence, key, origin).strip()
        for sentence in value
    )


def read_xml_run(name: str, text: str) -> Iterator[SummaryRecord]:
    if OTHER_ENCODING.match(text) and not text.isascii():
        raise FormatError(Origin(name, 1), "this encoding is not read; save the file as UTF-8, and declare that")
    root = xml_files.parse(name, text)
    system = jsonlines.text_at(root.attrib, SYSTEM_KEYS, root.origin)
    keeps_spacing = root.get("{http://www.w3.org/xml/1998/namespace}space") == "preserve"
    for entry in root.nodes():
        if not (topic := jsonlines.text_at(entry.attrib, (*TOPIC_KEYS, "id"), entry.origin)):
            raise FormatError(entry.origin, f"<{entry.tag.upper()}> has no attribute DOCSET to name its topic")
        content = _content_of(next(entry.nodes("summary"), entry))
        yield _summary(entry.origin, topic, system, content if keeps_spacing else content.strip())


def _content_of(entry: xml_files.Node) -> str:
    """Sentences or paragraphs may have elements of their own, and words may have them for their style."""
    if not len(entry):
        return entry.text or ""
    for element in entry.iter():
        if element.tag not in INLINE_TAGS:
            element.text, element.tail = f"\n{element.text or ''}", f"\n{element.tail or ''}"
    return "\n".join(filter(None, map(str.strip, "".join(entry.itertext()).split("\n"))))


def write_run(system: str, records: Iterable[SummaryRecord]) -> str:
    records = list(records)
    spacing = ' xml:space="preserve"' if any(record.text != record.text.strip() for record in records) else ""
    entries = "".join(
        f"<MULTI DOCSET={xml_files.as_attribute(record.topic)}>{xml_files.as_content(record.text)}</MULTI>\n"
        for record in records
    )
    root = "DUCTASKSUBMISSION"
    return xml_files.as_file(f"<{root} SYSID={xml_files.as_attribute(system)}{spacing}>\n{entries}</{root}>\n")
