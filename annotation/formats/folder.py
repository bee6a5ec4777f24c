"""Recognizes each file of a campaign by its content and name, wherever it lies, and reads it."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice, pairwise

from annotation.formats import documents, ducview, fields, jsonlines, nist_tables, runs, tables, topics
from annotation.formats.decoding import BinaryFileError, read_text, text_pieces
from annotation.formats.delimited import Columns, Table, find_header
from annotation.formats.errors import FormatError, Origin
from annotation.formats.limits import LARGEST_DUCVIEW_FILE, MIB, MOST_WORKBOOK_ELEMENTS
from annotation.formats.manifest import Manifest, read_manifest
from annotation.formats.names import MANIFEST, SummaryName, is_about_the_data, is_letter
from annotation.formats.records import Record, Skipped, SummaryRecord
from annotation.formats.settings import read_settings
from annotation.formats.sources import OFFICE_SUFFIXES, WORKBOOK_SUFFIXES, SourceFile, unpack
from annotation.formats.workbooks import Sheet, read_sheets

Records = Iterable[Record]

HEAD = 16_384
JSON_OBJECTS_TRIED = 20
TABLES: dict[str, tuple[Columns, Callable[[str, Table], Records]]] = {
    "judgments": (tables.JUDGMENTS, tables.read_judgments),
    "presence": (tables.PRESENCE, tables.read_presence),
    "scus": (tables.SCUS, tables.read_scus),
    "summarizers": (tables.SUMMARIZERS, tables.read_summarizers),
}
UNKNOWN_TABLE = "a table whose header is not that of judgments, summarizers, SCUs, presence or a run"
FIRST_KNOWN_TAG = re.compile(
    r"(?:^|>)[ \t]*+<(?:!DOCTYPE\s++)?(?:(doc|docno|topic|top|pyramid|peerAnnotation)[\s>]"
    r"|\w++\s[^<>]{0,200}?\b(?:SYSID|DOCSET|DOCSUBSET)\s*+=)",
    re.IGNORECASE | re.MULTILINE | re.ASCII,
)
RESULT_FILE = re.compile(
    r"(^|[_.-])scores\.|^avg_|^processed_pans|^manual\.(peer|model)|^(rouge|simple).*\.(in|out|avg)$", re.IGNORECASE
)
BLANK = re.compile(r'[\s,;"]*+')  # a spreadsheet saves emptied cells too
BASIC_ELEMENT = re.compile(r"[^|]++\|[^|]++\|[^|\s]*+")
DOCUMENT_FOLDER = re.compile(r"(.*[_ -])?(docs?|documents|corpus|articles)", re.IGNORECASE)
TOPIC_NAME = re.compile(r"D[0-9]{3,}[A-Z]?(-[A-Z])?", re.IGNORECASE)
RUN_FOLDERS = {"peers", "runs", "submissions"}
TEXT_SUFFIXES = {".txt", ".text"}
OTHER_SUFFIX = re.compile(r"\.(?!md$)[a-z]{1,5}")


def read_campaign_files(files: Iterable[SourceFile]) -> Iterator[Record]:
    """The records of all the files. A manifest speaks for the files that come after it."""
    manifests: list[Manifest] = []
    for file in unpack(files):
        if any(manifest.marks_derived(file.name) for manifest in manifests):
            continue
        if file.base_name == MANIFEST and (manifest := _manifest(file)):
            manifests = [*(outer for outer in manifests if manifest.root.startswith(outer.root)), manifest]
        else:
            yield from _or_skipped(file.name, _read(file))


def _manifest(file: SourceFile) -> Manifest | None:
    try:
        return read_manifest(file.name, read_text(file))
    except BinaryFileError:
        return None


def _skip(file: SourceFile, reason: str) -> Records:
    return [Skipped(origin=Origin(file.name), reason=reason)]


def _or_skipped(name: str, records: Records) -> Iterator[Record]:
    """What gives nothing is listed, as its sender may have meant another file."""
    records = iter(records)
    yield next(records, None) or Skipped(origin=Origin(name), reason="empty, or nothing but a header")
    yield from records


def _read(file: SourceFile) -> Records:
    if file.suffix not in (".pyr", ".pan") and (name := runs.summary_name(file)):
        return _named_summary(file, name)
    if is_about_the_data(file.base_name) and file.suffix not in (".sgml", ".pyr"):
        return _skip(file, "a README, a licence or the like")
    if file.suffix in WORKBOOK_SUFFIXES:
        return _workbook(file)
    if file.suffix in OFFICE_SUFFIXES:
        return _skip(file, "an office file; save it as xlsx, as CSV or as plain text")
    try:
        head = next(text_pieces(file), "")[:HEAD]
    except BinaryFileError:
        if file.suffix in (".sgml", ".pyr", ".pan", ".table", ".toml", ".csv", ".jsonl"):
            raise
        return _skip(file, "not a text file")
    is_empty = all(map(BLANK.fullmatch, chain([head], text_pieces(file))))
    for recognize in () if is_empty else (_settings, _json, _table, _markup, _nist_table, _qrels):
        if (records := recognize(file, head)) is not None:
            return records
    if system := _system_of_topic_file(file):
        return _as_run([runs.read_topic_file(file)], system)
    return [] if is_empty else _plain(file)


def _named_summary(file: SourceFile, name: SummaryName) -> Records:
    record = runs.read_named_summary(file, name)
    # NIST's releases keep each summary's Basic Elements under the summary's own name.
    lines = record.text.strip().split("\n")
    if all(map(BASIC_ELEMENT.fullmatch, lines)) and "BE" in file.folders[:3]:
        return _skip(file, "Basic Elements, not a summary")
    around = [folder for folder in map(str.lower, file.folders[:2]) if folder in ("models", "peers")]
    return [replace(record, is_reference=around[0] == "models" if around else is_letter(record.summarizer))]


def _system_of_topic_file(file: SourceFile) -> str:
    """The run's folder or archive, if this is one file of a run that has one for each topic."""
    is_duc_name = TOPIC_NAME.fullmatch(runs.topic_in_name(file))
    if not (is_duc_name or file.suffix in TEXT_SUFFIXES) or _lies_among_documents(file):
        return ""
    folders = file.folders
    for inner, outer in pairwise(folders[:3]):
        if outer.lower() in RUN_FOLDERS:
            return inner
    return folders[0] if is_duc_name and file.in_archive else ""


def _lies_among_documents(file: SourceFile) -> bool:
    folders = file.folders[:2]
    return any(map(DOCUMENT_FOLDER.fullmatch, folders)) or any(map(TOPIC_NAME.fullmatch, folders[:1]))


def _run_name(file: SourceFile) -> str:
    """Files such as `D301.json` are parts of the run that their folder names."""
    return file.folders[0] if TOPIC_NAME.fullmatch(file.stem) and file.folders else file.stem


def _as_run(records: Iterable[SummaryRecord], name: str) -> Records:
    """A run that does not name its system is named after its file."""
    code = fields.as_code(name)
    for record in records:
        if not (record.summarizer or code):
            raise FormatError(record.origin, "the run needs a name of letters and digits; rename the file")
        yield record if record.summarizer else replace(record, summarizer=code)


def _settings(file: SourceFile, head: str) -> Records | None:
    is_ours = file.base_name.lower().startswith("campaign") or "word_limit" in head or "[[questions]]" in head
    if is_ours and file.base_name.lower().endswith((".toml", ".toml.txt")):
        return [read_settings(file.name, read_text(file, MIB))]
    return None


def _json(file: SourceFile, head: str) -> Records | None:
    if file.suffix not in (".jsonl", ".ndjson") and not re.match(r'\s*+(\[\s*+)?\{\s*+"', head):
        return None
    try:
        # Not the first alone, or a field that it lacks would have the whole file skipped.
        for _, item in islice(jsonlines.read_objects(file), JSON_OBJECTS_TRIED):
            if documents.is_document(item):
                return documents.read_json_documents(file)
            if runs.is_answer(item, file) and "nuggets" not in item:
                return _as_run(runs.read_json_run(file), _run_name(file))
    except FormatError:
        if file.suffix in (".jsonl", ".ndjson", ".json"):
            raise
        return None
    return _skip(file, "JSON that holds neither documents (id, text) nor a run (topic, summary)")


def _table(file: SourceFile, head: str) -> Records | None:
    is_csv = file.suffix in (".csv", ".tsv")
    if not is_csv and (head.lstrip().startswith("<") or not re.search("topic|summari[sz]er", head[:2_000].lower())):
        return None
    for columns, read in TABLES.values():
        if find_header(head, columns):
            return read(file.name, read_text(file))
    if is_csv and file.stem.lower() in TABLES:
        return TABLES[file.stem.lower()][1](file.name, read_text(file))
    if find_header(head, runs.COLUMNS) and (is_csv or not _lies_among_documents(file)):
        return _as_run(runs.read_table_run(file.name, read_text(file)), _run_name(file))
    if is_csv and not RESULT_FILE.search(file.base_name):
        return _skip(file, UNKNOWN_TABLE)
    return None


def _workbook(file: SourceFile) -> Iterator[Record]:
    sheets = read_sheets(file, MOST_WORKBOOK_ELEMENTS)
    for name, sheet in sheets.items():
        yield from _or_skipped(name, _sheet(file, name, sheet, is_alone=len(sheets) == 1))


def _sheet(file: SourceFile, name: str, sheet: Sheet, *, is_alone: bool) -> Records:
    for columns, read in TABLES.values():
        if find_header(sheet, columns):
            return read(name, sheet)
    if find_header(sheet, runs.COLUMNS):
        return _as_run(runs.read_table_run(name, sheet), _run_name(file))
    if is_alone and file.stem.lower() in TABLES:
        return TABLES[file.stem.lower()][1](name, sheet)
    return [Skipped(origin=Origin(name), reason=UNKNOWN_TABLE)]


def _markup(file: SourceFile, head: str) -> Records | None:
    found = FIRST_KNOWN_TAG.search(head) if "<" in head else None
    tag = (found[1] or "run").lower() if found else {".pyr": "pyramid", ".pan": "peerannotation"}.get(file.suffix)
    match tag:
        case "doc" | "docno":
            return documents.read_sgml_documents(file)
        case "topic":
            return topics.read_topics(file)
        case "top":
            return topics.read_trec_topics(file)
        case "run":
            return _as_run(runs.read_xml_run(file.name, read_text(file)), _run_name(file))
        case "pyramid":
            pyramid, notices = ducview.read_pyramid(file.name, read_text(file, LARGEST_DUCVIEW_FILE))
            return [pyramid, *notices]
        case "peerannotation":
            peer, notices = ducview.read_peer_marks(file.name, read_text(file, LARGEST_DUCVIEW_FILE))
            if not peer.summarizer:
                raise FormatError(peer.origin, "name the file after its peer, as in D301.M.250.I.7.pan")
            return [peer, *notices]
    return None


def _nist_table(file: SourceFile, head: str) -> Records | None:
    if file.suffix != ".table" and not ("|" in head and nist_tables.LEGEND.search(head)):
        return None
    if question := nist_tables.question_of(file.base_name, head):
        return nist_tables.read_nist_table(file.name, read_text(file), question)
    return _skip(file, "a table of neither responsiveness nor linguistic quality")


def _qrels(file: SourceFile, head: str) -> Records | None:
    if RESULT_FILE.search(file.base_name):
        return None
    lines = [line.strip() for line in head.split("\n", 10)[:10] if line.strip()]
    if "qrel" in file.base_name.lower():
        return topics.read_qrels(file) if file.suffix not in (".py", ".pl", ".sh", ".html") else None
    return topics.read_qrels(file) if topics.looks_like_qrels(lines) and not _lies_among_documents(file) else None


def _plain(file: SourceFile) -> Records:
    among_documents = _lies_among_documents(file)
    if RESULT_FILE.search(file.base_name) and not among_documents:
        return _skip(file, "results, which are computed and never imported")
    if any(folder.lower() in ("models", "peers") for folder in file.folders[:1]):
        return _skip(file, "a summary's file is named as in D301.M.250.I.A")
    if file.suffix in TEXT_SUFFIXES or (among_documents and not OTHER_SUFFIX.fullmatch(file.suffix)):
        return [documents.read_plain_document(file)]
    return _skip(file, "not a known format")
