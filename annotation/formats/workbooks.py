"""Reads the sheets of an xlsx workbook as texts. openpyxl is slow to import, so that waits until one is met."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from datetime import date, time, timedelta
from typing import Any

from annotation.errors import InputError
from annotation.formats import archives, fields
from annotation.formats.errors import FormatError, Origin
from annotation.formats.limits import MIB, WORKBOOK
from annotation.formats.sources import SourceFile
from annotation.text.words import with_lf_line_ends

Sheet = list[tuple[int, list[str]]]  # the rows that hold anything, each with its number

COLUMNS_READ = 100
MOST_ROWS = 1 << 20  # Excel's limit for a sheet, here for all of them and with the empty rows
FORMULA_TAG = re.compile(rb"[<:]f[\s>/]")
ESCAPED_CONTROL = re.compile(r"_x(00[01][0-9A-F])_")


class Unusable(str):
    """Stands for a cell without a value to read, and says why. It matters only in a column that is needed."""


class _Parts(io.BytesIO):
    """The checked parts as a zip. Each is needed a few times, unless many sheets name the same one."""

    name = ""
    has_formulas = False
    allowance = 0

    def read(self, size: int | None = -1) -> bytes:
        data = super().read(size)
        self.allowance -= len(data)
        if self.allowance < 0:
            raise FormatError(Origin(self.name), "the workbook is damaged: its sheets share their content")
        return data


def read_sheets(file: SourceFile, most_elements: int) -> dict[str, Sheet]:
    """The visible sheets that hold anything, by a name for messages. A formula gives the value saved with it."""
    parts = _checked_parts(file, most_elements)
    sheets: dict[str, Sheet] = {}
    characters = 0
    try:
        with warnings.catch_warnings(action="ignore"):  # about features that openpyxl would lose in saving
            for title, number, cells in _rows(parts):
                # One stored text may fill any number of cells.
                characters += sum(map(len, cells))
                if characters > WORKBOOK.size:
                    raise FormatError(Origin(file.name), f"the cells hold more than {WORKBOOK.size // MIB} MiB of text")
                name = f"{file.name}, sheet {fields.shown(title)}"
                fields.storable("".join(cells), Origin(name, number))
                sheets.setdefault(name, []).append((number, cells))
    except InputError:
        raise
    except Exception as error:  # openpyxl has no error of its own for a part that makes no sense
        cause = f"the workbook is damaged ({fields.shown(error)}); save it again as xlsx or CSV"
        raise FormatError(Origin(file.name), cause) from None
    return sheets


def _checked_parts(file: SourceFile, most_elements: int) -> _Parts:
    """Unpacked like any other zip and packed again, so that openpyxl sees nothing that was not measured."""
    if archives.packing_of(file.stream) != "zip":
        cause = "this is not an xlsx workbook, or it has a password; save it as xlsx without one, or as CSV"
        raise FormatError(Origin(file.name), cause if file.size else "the file is empty")
    parts, elements = _Parts(), 0
    parts.name = file.name
    budget = archives.Budget(file.name, file.stream, WORKBOOK)
    with warnings.catch_warnings(action="ignore"), zipfile.ZipFile(parts, "w") as archive:
        for path, stream in archives.members("zip", file.name, file.stream, budget):
            stream.seek(0)
            content = stream.read()
            elements += content.count(b"<") - content.count(b"</")
            if elements > most_elements:
                cause = f"the workbook has more than {most_elements:,} XML elements; save the table as CSV"
                raise FormatError(Origin(file.name), cause)
            parts.has_formulas = parts.has_formulas or bool(FORMULA_TAG.search(content))
            archive.writestr(path, content)
    parts.allowance = 5 * parts.tell() + MIB // 4
    return parts


def _rows(parts: _Parts) -> Iterator[tuple[str, int, list[str]]]:
    # Read for its values, a formula that was never worked out looks like an empty cell.
    formulas = {
        (title, number, place)
        for title, number, row in (_cells(parts, values=False) if parts.has_formulas else ())
        for place, cell in row.items()
        if cell.data_type == "f"
    }
    for title, number, row in _cells(parts, values=True):
        texts = {place: _text(cell, (title, number, place) in formulas) for place, cell in row.items()}
        if width := max((place for place, text in texts.items() if text), default=0):
            yield title, number, [texts.get(place, "") for place in range(1, width + 1)]


def _cells(parts: _Parts, *, values: bool) -> Iterator[tuple[str, int, dict[int, Any]]]:
    from openpyxl import load_workbook
    from openpyxl.cell.read_only import EMPTY_CELL

    workbook: Any = load_workbook(parts, read_only=True, data_only=values, keep_links=False)
    rows, previous = 0, None
    for sheet in workbook.worksheets:
        if sheet.sheet_state != "visible":
            continue
        sheet.reset_dimensions()  # some programs state too few rows
        for number, row in enumerate(sheet.iter_rows(max_col=COLUMNS_READ), 1):
            if (rows := rows + 1) > MOST_ROWS:
                raise FormatError(Origin(parts.name), f"the workbook has more than {MOST_ROWS:,} rows")
            if row is not previous:  # a gap comes as one empty row, over and over
                yield sheet.title, number, {cell.column: cell for cell in row if cell is not EMPTY_CELL}
            previous = row


def _text(cell: Any, is_formula: bool) -> str:
    match cell.value:
        case None if is_formula and cell.data_type != "str":
            return Unusable(f"the formula in {cell.coordinate} has no saved value; open the workbook and save it again")
        case None:
            return ""
        case error if cell.data_type == "e":
            return Unusable(f"cell {cell.coordinate} holds the error {fields.shown(error)}")
        case date() | time() | timedelta():
            return Unusable(f"cell {cell.coordinate} has become a date or a time; format it as text and type it again")
        case bool(truth):
            return str(truth).upper()
        case int(number) | float(number):
            digits = cell.number_format if re.fullmatch("0{1,20}", cell.number_format) else ""  # as in topic 007
            return f"{number:.15g}".zfill(len(digits))
        case text:
            return with_lf_line_ends(ESCAPED_CONTROL.sub(lambda found: chr(int(found[1], 16)), text)).strip()
