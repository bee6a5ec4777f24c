"""Writes xlsx workbooks whose bytes depend on their cells alone."""

import io
import re
import zipfile
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

Value = str | float | None

NO_TIME = datetime(1980, 1, 1, tzinfo=UTC)  # as in an undated zip
WIDEST_COLUMN = 60
# What XML cannot hold, and an underscore that would be taken for the format's escape of it.
TO_ESCAPE = re.compile("[\0-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


@dataclass(frozen=True)
class SheetContent:
    header: Sequence[str]
    rows: Sequence[Sequence[Value]]
    decimals: Mapping[int, int] = field(default_factory=dict)  # how many to show, by a column's place


def write_workbook(sheets: Mapping[str, SheetContent]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.writer.excel import ExcelWriter

    workbook = Workbook(write_only=True)
    workbook.properties.creator = "duclab"
    workbook.properties.created = workbook.properties.modified = NO_TIME
    for title, content in sheets.items():
        _fill(workbook.create_sheet(title), content)
    # Not `workbook.save`, which notes the time.
    ExcelWriter(workbook, zipfile.ZipFile(dated := io.BytesIO(), "w")).save()
    with zipfile.ZipFile(dated) as source, zipfile.ZipFile(undated := io.BytesIO(), "w") as target:
        for name in source.namelist():
            target.writestr(zipfile.ZipInfo(name), source.read(name), zipfile.ZIP_DEFLATED)
    return undated.getvalue()


def _fill(sheet: Any, content: SheetContent) -> None:
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    def text_cell(text: str) -> Any:
        cell = WriteOnlyCell(sheet, TO_ESCAPE.sub(lambda found: f"_x{ord(found[0]):04X}_", text))
        cell.data_type = "s"  # or a text could become a formula or an error
        if text.lstrip().startswith(("=", "+", "-", "@")):
            cell.quotePrefix = True  # and stays text when it is edited
        return cell

    def written(value: Value, decimals: int | None) -> Any:
        if isinstance(value, str):
            return text_cell(value) if value else None
        if value is None or not decimals:
            return value
        cell = WriteOnlyCell(sheet, value)
        cell.number_format = "0." + "0" * decimals
        return cell

    for place, column in enumerate(zip(content.header, *content.rows, strict=True), 1):
        sheet.column_dimensions[get_column_letter(place)].width = _width(column)
    sheet.freeze_panes = "A2"
    sheet.auto_filter.ref = f"A1:{get_column_letter(len(content.header))}{len(content.rows) + 1}"
    header = [text_cell(heading) for heading in content.header]
    for cell in header:
        cell.font = Font(name="Calibri", size=11, bold=True)
    sheet.append(header)
    for row in content.rows:
        sheet.append([written(value, content.decimals.get(place)) for place, value in enumerate(row)])


def _width(column: Iterable[Value]) -> int:
    """With room for the filter's button."""
    return min(WIDEST_COLUMN, 4 + max(len(value) if isinstance(value, str) else 8 for value in column))
