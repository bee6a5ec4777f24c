import datetime
import io
import re
import time
import zipfile

import openpyxl
import pytest

from annotation.formats.errors import FormatError
from annotation.formats.limits import MIB
from annotation.formats.records import Skipped
from annotation.formats.runs import read_run
from annotation.formats.workbook_writing import SheetContent, write_workbook
from annotation.formats.workbooks import read_sheets

HEADER = ["Topic", "Summary"]
SHEET = "xl/worksheets/sheet1.xml"


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if title == "hidden" else "visible"
        for row in rows:
            sheet.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


@pytest.fixture
def edited(zipped):
    """A run of one row, with a part changed as openpyxl would not write it."""

    def edit(pattern, replacement, part=SHEET, row=("D1", "text")):
        archive = zipfile.ZipFile(io.BytesIO(workbook(run=[HEADER, row])))
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
        parts[part], count = re.subn(pattern, replacement, parts.get(part, ""), count=1)
        assert count
        return zipped(parts)

    return edit


@pytest.fixture
def run(source):
    return lambda content, name="run.xlsx": [(each.topic, each.text) for each in read_run(source(name, content))]


def test_a_run_is_found_on_any_visible_sheet_among_titles_gaps_and_notes(run):
    rows = [["Our run"], [], [None, "SUMMARY", "Topic ID"], [None, " One.\nTwo. ", 301, None, "check"], []]
    rows += [[None, None, 302.0], [None, 1.5, "d303i"]]
    content = workbook(notes=[["Read me"]], hidden=[HEADER, ["D9", "draft"]], run=rows)
    assert run(content) == [("301", "One.\nTwo."), ("302", ""), ("d303i", "1.5")]


def test_a_topic_keeps_the_zeros_that_its_cell_shows(run):
    book = openpyxl.load_workbook(io.BytesIO(workbook(run=[HEADER, [7, "text"]])))
    book.active["A2"].number_format = "000"
    book.save(saved := io.BytesIO())
    assert run(saved.getvalue()) == [("007", "text")]


@pytest.mark.parametrize("value", ["Saved text.", ""])
def test_a_formula_gives_its_saved_value(run, edited, value):
    content = edited('<c r="B2".*?</c>', f'<c r="B2" t="str"><f>T(C2)</f><v>{value}</v></c>')
    assert run(content) == [("D1", value)]


def test_excels_escaped_line_end_is_a_line_end(run):
    assert run(workbook(run=[HEADER, ["D1", "One._x000D_\nTwo."]])) == [("D1", "One.\nTwo.")]


def test_rows_beyond_a_wrongly_stated_size_are_read(run, edited):
    assert run(edited('<dimension ref="A1:B2"', '<dimension ref="A1"')) == [("D1", "text")]


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        ("=C2", "formula in B2 has no saved value"),
        ("#REF!", "B2 holds the error"),
        (datetime.date(2024, 1, 2), "a date"),
    ],
)
def test_a_cell_without_a_value_is_refused_only_where_it_is_needed(run, cell, cause):
    with pytest.raises(FormatError, match=f"run.xlsx, sheet 'run', line 2: .*{cause}"):
        run(workbook(run=[HEADER, ["D1", cell]]))
    assert run(workbook(run=[[*HEADER, "Note"], ["D1", "text", cell]])) == [("D1", "text")]


def test_what_is_no_workbook_of_a_run_is_explained(run, edited, zipped):
    good = workbook(run=[HEADER, ["D1", "text"]])
    for content, name, cause in [
        (workbook(run=[["a", "b"]]), "run.xlsx", "no visible sheet has a header row"),
        (b"topic,summary\nD1,text\n", "run.xlsx", "not an xlsx workbook"),
        (good[:-40], "run.xlsx", "damaged"),
        (edited("</sheetData>", ""), "run.xlsx", "damaged"),
        (edited("<worksheet", '<!DOCTYPE w [<!ENTITY a "b">]><worksheet'), "run.xlsx", "damaged"),
        (good, "upload", "save a spreadsheet as .xlsx"),
        (zipped({"a.xlsx": good, "b.xlsx": good}), "run.zip", "one workbook"),
    ]:
        with pytest.raises(FormatError, match=cause):
            run(content, name)


@pytest.mark.parametrize(
    ("pattern", "replacement", "part", "cause"),
    [
        ("^", lambda _: " " * 33 * MIB, "xl/.hidden", "unpacks to more than 32 MiB"),
        ("^", "x", "../outside", "leads outside the archive"),
        ("<sheetData>", "<sheetData>" + "<row/>" * 100_000, SHEET, "more than 100,000 XML elements"),
        ('<row r="2"', '<row r="999999999"', SHEET, "more than 1,048,576 rows"),
        ("<sheet .*?/>", lambda found: found[0] * 500, "xl/workbook.xml", "damaged"),
    ],
    ids=["size", "path", "elements", "rows", "sheets"],
)
def test_a_workbook_past_a_limit_is_refused(run, edited, pattern, replacement, part, cause):
    with pytest.raises(FormatError, match=cause):
        run(edited(pattern, replacement, part))


def test_one_text_in_many_cells_counts_each_time(run):
    with pytest.raises(FormatError, match="more than 32 MiB"):
        run(workbook(run=[HEADER, *[["D1", "x" * 32_000]] * 1_100]))


def test_an_import_reads_each_sheet_as_it_would_the_csv(read):
    tables = {
        "grades": [["topic", "summarizer", "assessor", "question", "score"], ["D1", 2, "A", "content", 4.5]],
        "names": [["summarizer", "name"], [2, "Ours"]],
        "scus": [["topic", "scu", "weight", "label"], ["D1", 1, 2, "it sank"]],
        "presence": [["topic", "summarizer", "scu", "present"], ["D1", 2, 1, True]],
        "run": [HEADER, ["D1", "text"]],
    }
    as_csv = ("\n".join(",".join(map(str, row)) for row in rows) for rows in tables.values())
    *records, skipped = read("mine.xlsx", workbook(**tables, notes=[["Read me"]]))
    assert records == [record for text in as_csv for record in read("mine.csv", text)]
    assert len(records) == len(tables)
    assert isinstance(skipped, Skipped)
    assert str(skipped.origin) == "mine.xlsx, sheet 'notes'"


def test_written_text_stays_text(source):
    texts = ["=1+1", "+1", "-1", "@SUM(A1)", "#N/A", "007", "bell\a and \x1f!", "<a> & 😀"]
    content = write_workbook({"One": SheetContent(["=head", "number"], [[text, -1.5] for text in texts])})
    sheet = openpyxl.load_workbook(io.BytesIO(content))["One"]
    assert {cell.data_type for cell in sheet["A"]} == {"s"}
    assert [cell.quotePrefix for cell in sheet["A"][:6]] == [True] * 5 + [False]
    [rows] = read_sheets(source("x.xlsx", content), 10_000).values()
    assert [cells for _, cells in rows[1:]] == [[text, "-1.5"] for text in texts]


def test_a_written_workbook_does_not_tell_the_time(monkeypatch):
    sheets = {"One": SheetContent(["a"], [[1]])}
    first = write_workbook(sheets)
    monkeypatch.setattr(time, "time", lambda: 4e9)
    assert write_workbook(sheets) == first
    assert re.findall(rb">(\d{4})-", zipfile.ZipFile(io.BytesIO(first)).read("docProps/core.xml")) == [b"1980"] * 2
