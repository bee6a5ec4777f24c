import pytest

from annotation.formats.errors import FormatError
from annotation.formats.records import Skipped
from annotation.formats.runs import read_run
from annotation.formats.workbook_writing import SheetContent, write_workbook


@pytest.fixture
def texts(source):
    return lambda name, content: [record.text for record in read_run(source(name, content))]


def sheet(header, *rows):
    return write_workbook({"run": SheetContent(header, rows)})


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("run.xlsx", sheet(["topic", "summary", ""], ["D1", "It sank", "and rose."])),
        ("run.xlsx", sheet(["topic", "summary", "", "note"], ["D1", "It sank", "and rose.", ""])),
        ("run.xlsx", sheet(["topic", "summary", "note", ""], ["D1", "It sank", "twice", "and rose."])),
        ("run.csv", "topic,summary,,note\nD1,It sank,and rose.,\n"),
    ],
    ids=["last column", "inner column", "past a note", "saved as CSV"],
)
def test_a_summary_that_spills_into_the_next_cell_is_refused(texts, name, content):
    with pytest.raises(FormatError, match=r"line 2: the cell 'and rose.' has no heading"):
        texts(name, content)


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ('D1\t"No," she said.\nD2\t"Yes."\n', ['"No," she said.', '"Yes."']),
        ('D1\t"It sank\n\nD2\tHe is 6\'2"\n', ['"It sank', "He is 6'2\""]),
        ('D1\t"""No,"" she said."\nD2\t"Yes."\n', ['"No," she said.', "Yes."]),
        ('D1\t"One.\nTwo."\n', ["One.\nTwo."]),
        ('D1\t"One.\n\tTwo."\n', ["One.\n\tTwo."]),
    ],
)
def test_quotes_between_tabs_are_text_unless_they_enclose_cells(texts, rows, expected):
    assert texts("run.tsv", f"topic\tsummary\n{rows}") == expected


def test_a_quote_left_open_among_quoted_cells_is_refused(texts):
    with pytest.raises(FormatError, match=r"line 3: .*close each quote"):
        texts("run.tsv", 'topic\tsummary\nD1\t"A ""b"" c."\nD2\t"Open\n')


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("judgments.csv", "topic,summarizer,assessor,question,score\n"),
        ("judgments.csv", ";;;;\r\n;;;;\r\n"),
        ("scus.csv", "\n" * 20_000),
        ("run.tsv", "topic\tsummary\n\t\n"),
        ("run.xml", '<R SYSID="a"></R>'),
        ("content.table", "Topic\n|  Selector\n"),
        ("run.xlsx", sheet(["topic", "summary"])),
        ("run.xlsx", sheet([""])),
    ],
    ids=range(8),
)
def test_a_table_without_rows_is_listed_as_skipped(read, name, content):
    [skipped] = read(name, content)
    assert isinstance(skipped, Skipped)
    assert skipped.reason == "empty, or nothing but a header"
    assert skipped.origin.file.startswith(name)
