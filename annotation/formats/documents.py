"""Documents: TREC SGML, plain text and JSON Lines."""

import datetime
import re
from collections.abc import Iterator

from annotation.formats import fields, jsonlines, sgml
from annotation.formats.dates import date_in_number, parse_date
from annotation.formats.decoding import read_text, text_pieces
from annotation.formats.errors import FormatError, Origin
from annotation.formats.limits import LONGEST_DOCUMENT
from annotation.formats.records import DocumentRecord, Notice
from annotation.formats.sources import SourceFile
from annotation.text.words import normalize_whitespace

HEADLINE_TAGS = ("HEADLINE", "TITLE", "HL", "HEAD", "TI")
DATE_TAGS = ("DATE", "DATE_TIME", "DATE1")
SOURCE_TAGS = ("SOURCE", "PUB", "BIB")
# CORRECTION is listed so that tags inside it are not taken for the story's own.
FIELDS = sgml.field_pattern("DOCNO", "TEXT", "GRAPHIC", "CORRECTION", *HEADLINE_TAGS, *DATE_TAGS, *SOURCE_TAGS)
ID_ATTRIBUTE = re.compile(r"""\b(?:id|docno)\s*+=\s*+["']?([^"'\s]++)""", re.IGNORECASE)
PARAGRAPH_TAG = re.compile(r"</?(?:P|TABLE|TABLEROW|ANNOTATION)(?:\s[^<>]*+)?>", re.IGNORECASE)
CELL_TAG = re.compile(r"</?(?:TABLECELL|CELLRULE)(?:\s[^<>]*+)?>\s*+", re.IGNORECASE)
BLANK_LINES = re.compile(r"\n\n\n+")
FT_PREFIX = re.compile(r"\s*+FT\s++\d\d?\s++[A-Z]{3}\s++\d\d\s*+/")
COLLECTION = re.compile(r"(FT|LA|APW|NYT|XIE)(?:_ENG_)?\d{3}")
SOURCES = {
    "FT": "The Financial Times",
    "LA": "Los Angeles Times",
    "APW": "Associated Press",
    "NYT": "The New York Times",
    "XIE": "Xinhua",
}

NUMBER_KEYS = ("docno", "docid", "doc_id", "document_id", "id", "_id", "number", "pid")
TEXT_KEYS = ("text", "contents", "content", "body", "segment", "passage", "article", "document")
HEADLINE_KEYS = ("headline", "title")
DATE_KEYS = ("date", "published", "published_at", "published_date", "publication_date")
SOURCE_KEYS = ("source", "publisher", "publication")


def tidy(text: str) -> str:
    """Lines without padding, and one blank line between paragraphs."""
    return BLANK_LINES.sub("\n\n", "\n".join(map(str.strip, text.split("\n")))).strip()


def read_sgml_documents(file: SourceFile) -> Iterator[DocumentRecord | Notice]:
    folder, has_warned = _folder_of(file), False
    first: Origin | None = None
    has_body = False
    for origin, attributes, block in sgml.blocks(file.name, text_pieces(file), "DOC"):
        contents = sgml.closed_fields(sgml.without_cdata(block), FIELDS, origin)
        number = _number(contents, attributes, origin)
        first, has_body = first or origin, has_body or "TEXT" in contents or "GRAPHIC" in contents
        source, dated = _first(contents, SOURCE_TAGS), _first(contents, DATE_TAGS)
        date = _date(dated, number)
        if dated and not date and not has_warned and (spelled := sgml.line_of(dated)):
            has_warned = True
            yield _unclear_date(spelled, origin)
        yield DocumentRecord(
            origin=origin,
            number=number,
            text=_body(contents.get("TEXT", [])) or _body(contents.get("GRAPHIC", [])),
            headline=_headline(_first(contents, HEADLINE_TAGS) or ""),
            date=date,
            source=_collection(number) if source is None else sgml.line_of(source),
            folder=folder,
        )
    # Real collections have the odd story without one, so only a whole file of them is a mistake.
    if first and not has_body:
        raise FormatError(first, "no <DOC> in this file has a <TEXT>; put each document's text in one")


def _folder_of(file: SourceFile) -> str:
    return next(iter(file.folders), "")


def _first(contents: dict[str, list[str]], tags: tuple[str, ...]) -> str | None:
    for tag in tags:
        if tag in contents:
            return contents[tag][0]
    return None


def _number(contents: dict[str, list[str]], attributes: str, origin: Origin) -> str:
    named = ID_ATTRIBUTE.search(attributes)
    numbers = contents.get("DOCNO") or ([named[1]] if named else [])
    if len(numbers) != 1:
        raise FormatError(origin, "this <DOC> has more than one <DOCNO>" if numbers else "this <DOC> has no <DOCNO>")
    return fields.document_number(sgml.line_of(numbers[0]), origin)


def _headline(content: str) -> str:
    prefix = FT_PREFIX.match(content)
    return sgml.line_of(PARAGRAPH_TAG.sub(" ", content[prefix.end() :] if prefix else content))


def _date(content: str | None, number: str) -> datetime.date | None:
    if content is None:
        return date_in_number(number)
    spelled = sgml.line_of(content)
    return (parse_date(spelled) or date_in_number(number)) if spelled else None


def _unclear_date(spelled: str, origin: Origin) -> Notice:
    message = f"dates such as {fields.shown(spelled)} are unclear and were left out; write them as 2005-12-31"
    return Notice(origin=origin, message=message)


def _collection(number: str) -> str:
    found = COLLECTION.match(number)
    return SOURCES[found[1]] if found else ""


def _body(contents: list[str]) -> str:
    text, tagged = PARAGRAPH_TAG.subn("\n\n", "\n\n".join(contents))
    if "<" in text:
        text = _without_cells(text)
    if not tagged and ("\n " in text or "\n\t" in text):
        text = _parted_at_indents(text)
    return sgml.unescape(tidy(sgml.without_markup(text)))


def _without_cells(text: str) -> str:
    """A table's row is one paragraph, with a line for each cell."""
    first, *cells = CELL_TAG.split(text)
    return first + "".join(cell if cell.endswith("\n") else cell + "\n" for cell in cells if cell)


def _parted_at_indents(text: str) -> str:
    """Without <P>, a paragraph starts at a tab (AQUAINT), or where a line is indented and the last was not."""
    lines, was_indented = [], False
    for line in text.split("\n"):
        indented = line.startswith((" ", "\t"))
        lines.append("\n" + line if indented and (line[0] == "\t" or not was_indented) else line)
        was_indented = indented
    return "\n".join(lines)


def read_plain_document(file: SourceFile) -> DocumentRecord:
    origin = Origin(file.name)
    name = file.stem if file.suffix in (".txt", ".text", ".md") else file.base_name
    return DocumentRecord(
        origin=origin,
        number=fields.document_number(name.strip(), origin),
        text=tidy(read_text(file, LONGEST_DOCUMENT)),
        folder=_folder_of(file),
        named_after_file=True,
    )


def is_document(item: jsonlines.JsonObject) -> bool:
    return bool(jsonlines.first_key(item, NUMBER_KEYS) and jsonlines.first_key(item, TEXT_KEYS))


def read_json_documents(file: SourceFile) -> Iterator[DocumentRecord | Notice]:
    folder, has_warned = _folder_of(file), False
    for origin, item in jsonlines.read_objects(file):
        if not jsonlines.first_key(item, TEXT_KEYS):
            raise FormatError(origin, "the document has no field 'text'")
        spelled = jsonlines.text_at(item, DATE_KEYS, origin).strip()
        date = parse_date(spelled) if spelled else None
        if spelled and not date and not has_warned:
            has_warned = True
            yield _unclear_date(spelled, origin)
        yield DocumentRecord(
            origin=origin,
            number=fields.document_number(jsonlines.text_at(item, NUMBER_KEYS, origin).strip(), origin),
            text=tidy(jsonlines.text_at(item, TEXT_KEYS, origin)),
            headline=normalize_whitespace(jsonlines.text_at(item, HEADLINE_KEYS, origin)),
            date=date,
            source=normalize_whitespace(_json_source(item, origin)),
            folder=folder,
        )


def _json_source(item: jsonlines.JsonObject, origin: Origin) -> str:
    """News services give the source as an object with a name."""
    if isinstance(source := item.get("source"), dict):
        return jsonlines.text_at(source, ["name"], origin)
    return jsonlines.text_at(item, SOURCE_KEYS, origin)


def write_document(record: DocumentRecord) -> str:
    lines = ["<DOC>", f"<DOCNO> {sgml.escape_line(record.number)} </DOCNO>"]
    # An empty field keeps the reader from working its value out from the number.
    if record.date or date_in_number(record.number):
        lines.append(f"<DATE> {record.date or ''} </DATE>")
    if record.source or _collection(record.number):
        lines.append(f"<SOURCE> {sgml.escape_line(record.source)} </SOURCE>")
    if headline := sgml.escape_line(record.headline):
        headline = headline.replace("/", "&#47;", 1) if FT_PREFIX.match(headline) else headline
        lines.append(f"<HEADLINE> {headline} </HEADLINE>")
    if record.text == tidy(record.text):
        paragraphs = [sgml.escape(paragraph) for paragraph in record.text.split("\n\n") if paragraph]
    else:
        paragraphs = [sgml.escape_line(record.text)]
    lines += ["<TEXT>", *(f"<P>\n{paragraph}\n</P>" for paragraph in paragraphs), "</TEXT>", "</DOC>", ""]
    return "\n".join(lines)
