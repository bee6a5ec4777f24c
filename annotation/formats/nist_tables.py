"""NIST's tables of responsiveness and linguistic quality: a legend drawn with bars, then one judgment a row."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from statistics import fmean

from annotation.formats import fields
from annotation.formats.errors import FormatError, Origin
from annotation.formats.names import code_order, topic_key, topic_selector
from annotation.formats.records import JudgmentRecord
from annotation.text.words import normalize_whitespace

QUALITY_KEYS = ("grammaticality", "non-redundancy", "referential-clarity", "focus", "coherence")
RESPONSIVENESS = {"content": "Content Responsiveness Score", "overall": "Overall Responsiveness Score"}
FIRST_COLUMNS = ("Topic", "Selector", "Assessor", "Summarizer")
QUALITY_COLUMNS = ("Quality Question Number", "Quality Score")
GRADES = {1, 2, 3, 4, 5}
LEGEND = re.compile(r"^\|[|\s]{0,100}Summarizer[ \t]*$", re.MULTILINE | re.IGNORECASE)


def question_of(file_name: str, head: str) -> str | None:
    """`content`, `overall` or `quality`, by the legend or else by the file's name. None for any other table."""
    legend = " ".join(line for line in head.split("\n", 40)[:40] if line.startswith("|")).lower()
    name = file_name.lower()
    if "scaled" in name + legend or name.startswith("avg"):
        return None
    for word, question in (("quality", "quality"), ("overall", "overall"), ("content", "content")):
        if word in legend:
            return question
    for word, question in (("quality", "quality"), ("overall", "overall"), ("content|responsiveness", "content")):
        if re.search(word, name):
            return question
    return "content" if "responsiveness" in legend else None


def read_nist_table(name: str, text: str, question: str) -> Iterator[JudgmentRecord]:
    columns = [*FIRST_COLUMNS, *(QUALITY_COLUMNS if question == "quality" else ["Score"])]
    in_rows = False
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        cells = _cells(line, len(columns))
        in_rows = in_rows or line.startswith("|") or (len(cells) == len(columns) and cells[-1][:1].isdigit())
        if not in_rows or not line or line.startswith(("|", "#")) or line.lower() == "topic":
            continue
        origin = Origin(name, number)
        if len(cells) != len(columns):
            raise FormatError(origin, f"a row has {len(columns)} columns: {', '.join(columns).lower()}")
        yield _judgment(cells, question, origin)
    if not in_rows:
        raise FormatError(Origin(name, 1), f"no row has the {len(columns)} columns {', '.join(columns).lower()}")


def _cells(line: str, count: int) -> list[str]:
    """Tabs part the cells, so that a name may hold a space; but editors turn tabs into spaces."""
    cells = [cell.strip() for cell in line.split("\t")]
    return cells if len(cells) == count else line.split()


def _judgment(cells: list[str], question: str, origin: Origin) -> JudgmentRecord:
    if question == "quality":
        question = QUALITY_KEYS[fields.integer(cells[4], "question number", origin, 1, len(QUALITY_KEYS)) - 1]
    score = fields.number(cells[-1], "score", origin)
    if not min(GRADES) <= score <= max(GRADES):
        raise FormatError(origin, f"the score {fields.shown(cells[-1])} is not on NIST's scale of 1 to 5")
    return JudgmentRecord(
        origin=origin,
        topic=fields.topic(cells[0], origin),
        assessor=fields.assessor(cells[2], origin),
        summarizer=fields.summarizer(cells[3], origin),
        question=question,
        score=score,
    )


def write_nist_tables(judgments: Iterable[JudgmentRecord], selectors: Mapping[str, str]) -> dict[str, str]:
    """The files by name. A question is left out unless all its scores are grades from 1 to 5."""
    by_question = defaultdict(list)
    for judgment in judgments:
        by_question[judgment.question].append(judgment)
    graded = {key: group for key, group in by_question.items() if all(each.score in GRADES for each in group)}
    files = {}
    for key, heading in RESPONSIVENESS.items():
        if key in graded:
            files[f"{key}.table"] = _table([heading], graded[key], selectors)
            files[f"avg_{key}"] = _averages(graded[key])
    if quality := [judgment for key in QUALITY_KEYS for judgment in graded.get(key, [])]:
        files["linguistic_quality.table"] = _table(QUALITY_COLUMNS, quality, selectors)
    return files


def _table(last_columns: Iterable[str], judgments: list[JudgmentRecord], selectors: Mapping[str, str]) -> str:
    columns = [*FIRST_COLUMNS, *last_columns]
    bar = "|".ljust(8)
    legend = [*(bar * place + column for place, column in enumerate(columns)), (bar * len(columns)).rstrip()]
    rows = sorted(_row(each, selectors.get(each.topic) or topic_selector(each.topic) or "A") for each in judgments)
    return "\n".join([*legend, *rows, ""])


def _row(judgment: JudgmentRecord, selector: str) -> str:
    cells = [topic_key(judgment.topic), selector, normalize_whitespace(judgment.assessor) or "-", judgment.summarizer]
    if judgment.question in QUALITY_KEYS:
        cells.append(str(QUALITY_KEYS.index(judgment.question) + 1))
    return "\t".join([*cells, str(int(judgment.score))])


def _averages(judgments: list[JudgmentRecord]) -> str:
    """Each summarizer's mean over topics of the mean over assessors, best first."""
    scores: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for judgment in judgments:
        scores[judgment.summarizer][judgment.topic].append(judgment.score)
    means = {code: fmean(map(fmean, topics.values())) for code, topics in scores.items()}
    ranked = sorted(means, key=lambda code: (-means[code], code_order(code)))
    return "".join(f"{code}\t{means[code]:.4f}\n" for code in ranked)
