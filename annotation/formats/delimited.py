"""Tables as people save them, in CSV with any usual separator or on a sheet: with titles, gaps and extra columns."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, zip_longest

from annotation.formats import fields
from annotation.formats.errors import FormatError, Origin
from annotation.formats.workbooks import Sheet, Unusable
from annotation.text.words import with_lf_line_ends

Columns = Mapping[str, Sequence[str]]  # each column's name, and the other headings that it goes by
Table = str | Sheet  # a text is CSV
Row = tuple[Origin, dict[str, str]]

SEPARATORS = ",;\t|"
TOTALS = {"Total", "Totals", "TOTAL", "Grand Total"}
HEADER_WITHIN = 30  # lines
LONGEST_HEADER = 10_000
# A cell that a spreadsheet would run. Apostrophes count too, so that adding one can always be undone.
FORMULA = re.compile(r"['\s]*+[=+\-@]")
QUOTED_CELL = re.compile(r'"[^"]*+"')


@dataclass(frozen=True, slots=True)
class Header:
    line: int
    separator: str  # empty on a sheet
    headings: list[str]

    @property
    def width(self) -> int:
        return max(place for place, heading in enumerate(self.headings, 1) if heading)

    def place_of(self, column: str, aliases: Sequence[str]) -> int | None:
        return next((self.headings.index(name) for name in (column, *aliases) if name in self.headings), None)


def _heading(cell: str) -> str:
    return re.sub(r"[\W_]+", "", cell.lower())


def find_header(table: Table, columns: Columns) -> Header | None:
    """The first line that names all the columns."""
    for number, separator, cells in _opening_rows(table):
        header = Header(number, separator, [_heading(cell) for cell in cells])
        if all(header.place_of(*column) is not None for column in columns.items()):
            return header
    return None


def _opening_rows(table: Table) -> Iterator[tuple[int, str, list[str]]]:
    if not isinstance(table, str):
        yield from ((number, "", cells) for number, cells in table[:HEADER_WITHIN])
        return
    for number, line in enumerate(table[: HEADER_WITHIN * LONGEST_HEADER].split("\n")[:HEADER_WITHIN], 1):
        for separator in SEPARATORS:
            if separator in line and len(line) <= LONGEST_HEADER:
                yield number, separator, next(csv.reader([line], delimiter=separator, skipinitialspace=True))


def read_rows(name: str, table: Table, columns: Columns, optional: Columns | None = None) -> Iterator[Row]:
    """The cells of each row that has any, by column and stripped. A missing optional column gives empty cells."""
    header = find_header(table, columns)
    if header is None:
        raise FormatError(Origin(name, 1), f"the header row must name the columns {', '.join(columns)}")
    places = {column: header.place_of(column, aliases) for column, aliases in {**columns, **(optional or {})}.items()}
    for column, place in places.items():
        if place is not None and header.headings.count(header.headings[place]) > 1:
            raise FormatError(Origin(name, header.line), f"the header names the column {column} twice")
    width = header.width
    needed = 1 + max(places[column] or 0 for column in columns)
    overflow = _overflow_places(header, places.values())
    for line, cells in _csv_rows(name, table, header) if isinstance(table, str) else _sheet_rows(table, header):
        if not any(cells) or _repeats(header, cells):
            continue
        origin = Origin(name, line)
        if header.separator and any(cells[width:]):
            cause = f"the row has more cells than the header; put quotes around text that holds {header.separator!r}"
            raise FormatError(origin, cause)
        for place in overflow:
            if any(cells[place : place + 1]):
                cause = f"the cell {fields.shown(cells[place])} has no heading, so it may belong to the one on its left"
                raise FormatError(origin, f"{cause}; join the two, or give its column a heading")
        if len(cells) < needed:
            raise FormatError(origin, f"the row has only {len(cells)} of the header's {width} cells")
        if cells[0] in TOTALS:
            raise FormatError(origin, "this is a row of totals; remove it")
        cells += [""] * (width - len(cells))
        yield (
            origin,
            {column: "" if place is None else _value(cells[place], origin) for column, place in places.items()},
        )


def _overflow_places(header: Header, read: Iterable[int | None]) -> list[int]:
    """Where the rest of a cell lands when a spreadsheet splits it: right of the table, or under no heading."""
    following = (place + 1 for place in read if place is not None)
    return [*(place for place in following if place < header.width and not header.headings[place]), header.width]


def _csv_rows(name: str, text: str, header: Header) -> Iterator[tuple[int, list[str]]]:
    body = "".join(text.split("\n", header.line)[header.line :])
    is_plain = header.separator == "\t" and _quotes_are_text(body, len(header.headings))
    reader = csv.reader(
        io.StringIO(body),
        delimiter=header.separator,
        quoting=csv.QUOTE_NONE if is_plain else csv.QUOTE_MINIMAL,
        skipinitialspace=True,
        strict=True,
    )
    line = header.line + 1
    try:
        for row in reader:
            yield line, list(map(str.strip, row))
            line = header.line + reader.line_num + 1
    except csv.Error as error:
        cause = f"the row cannot be read ({error}); close each quote, and double the quotes inside a cell"
        raise FormatError(Origin(name, line), cause) from None


def _quotes_are_text(body: str, width: int) -> bool:
    """A script that joins cells with tabs quotes none. It shows in whole rows, and a cell that only opens a quote."""
    found = False
    for line in io.StringIO(body if '"' in body else ""):
        cells = [cell.strip() for cell in line.split("\t", width)]
        if any(cells) and (len(cells) != width or not cells[0]):
            return False
        for cell in cells:
            if cell.startswith('"') and '""' in cell[1:]:  # a spreadsheet has doubled them
                return False
            found = found or (cell.startswith('"') and not QUOTED_CELL.fullmatch(cell))
    return found


def _sheet_rows(sheet: Sheet, header: Header) -> Iterator[tuple[int, list[str]]]:
    """What an empty column parts from the table is a note, and what is missing is empty."""
    width = header.width + 1
    return ((number, (cells + [""] * width)[:width]) for number, cells in sheet if number > header.line)


def _repeats(header: Header, cells: list[str]) -> bool:
    """Tables that were joined keep their header rows."""
    return all(_heading(cell) == heading for cell, heading in zip_longest(cells, header.headings, fillvalue=""))


def _value(cell: str, origin: Origin) -> str:
    if isinstance(cell, Unusable):
        raise FormatError(origin, cell)
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell) else cell


def write_csv(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """Text that looks like a formula gets an apostrophe, so give negative numbers as numbers. None is empty."""
    output = io.StringIO()
    writer = csv.writer(output, lineterminator="\n")
    writer.writerows(map(_guarded, row) for row in chain([header], rows))
    return output.getvalue()


def _guarded(cell: object) -> object:
    if not isinstance(cell, str):
        return cell
    text = with_lf_line_ends(cell)  # the writer leaves a lone CR unquoted, where it would start a new row
    return f"'{text}" if FORMULA.match(text) else text
