"""`scores.csv` and `results.xlsx`."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from annotation.formats.delimited import write_csv
from annotation.formats.records import JudgmentRecord
from annotation.formats.workbook_writing import SheetContent, Value, write_workbook
from evaluation.exporting import Results
from evaluation.table import Column, automatic_apart, narrowed

# A jackknifed score is a mean of scores that have five.
DECIMALS = 8


class Fixed(float):
    """Written with all its decimals and no exponent."""

    def __str__(self) -> str:
        return f"{self:.{DECIMALS}f}"

    __repr__ = __str__


def scores_csv(results: Results) -> str:
    rows = (
        (*summary, measure, Fixed(value))
        for summary, scores in results.summaries.items()
        for measure, value in scores.items()
    )
    return write_csv(("topic", "summarizer", "measure", "value"), rows)


def results_workbook(results: Results, names: Mapping[str, str], judgments: Sequence[JudgmentRecord]) -> bytes:
    official, automatic = automatic_apart(results.columns)
    estimates = [column.measure for column in automatic]
    sheets = {
        "Results": table_sheet(results, official, names),
        "Scores by topic": scores_sheet(results, [each for each in results.measures if each not in estimates]),
        "Automatic results": table_sheet(results, automatic, names),
        "Automatic scores by topic": scores_sheet(results, estimates),
        "Judgments": judgments_sheet(results, judgments),
        "Signatures": SheetContent(("scores", "signature"), list(results.signatures.items())),
    }
    return write_workbook({title: sheet for title, sheet in sheets.items() if sheet.rows})


def table_sheet(results: Results, columns: list[Column], names: Mapping[str, str]) -> SheetContent:
    labels = ("summarizer", "name", "kind")
    rows = [
        (
            row.summarizer.code,
            names.get(row.summarizer.code),
            "human" if row.summarizer.is_human else "system",
            *(rounded(cell.mean) for cell in row.cells),
            ", ".join(f"{cell.column.measure} ({cell.topics})" for cell in row.cells if cell.is_partial),
        )
        for row in narrowed(results.rows, columns)
    ]
    header = (*labels, *(column.measure for column in columns), "on fewer topics")
    decimals = {place: column.decimals for place, column in enumerate(columns, len(labels))}
    return SheetContent(header, rows, decimals)


def scores_sheet(results: Results, measures: list[str]) -> SheetContent:
    rows = [
        (*summary, *(rounded(scores.get(measure)) for measure in measures))
        for summary, scores in results.summaries.items()
        if not scores.keys().isdisjoint(measures)
    ]
    return SheetContent(("topic", "summarizer", *measures), rows)


def judgments_sheet(results: Results, judgments: Sequence[JudgmentRecord]) -> SheetContent:
    grades: dict[tuple[str, str, str], dict[str, float]] = defaultdict(dict)
    for each in judgments:
        grades[each.topic, each.summarizer, each.assessor][each.question] = each.score
    questions = [key for key in results.questions if key in results.measures]
    rows = [(*who, *map(given.get, questions)) for who, given in grades.items()]
    return SheetContent(("topic", "summarizer", "assessor", *questions), rows)


def rounded(value: float | None) -> Value:
    return None if value is None else round(value, DECIMALS)
