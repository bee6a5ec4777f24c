"""The one table of systems and humans: each cell is the plain mean over the topics that have a score."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from operator import itemgetter
from statistics import fmean

from annotation.campaigns.models import Campaign
from annotation.formats.names import code_order
from annotation.summaries.models import Summarizer
from annotation.topics.models import Topic
from evaluation.rouge.measures import EXTRA_MEASURES
from evaluation.signatures import Scores

RANKING_MEASURE = "rouge-2-r"


@dataclass(frozen=True)
class Column:
    measure: str
    group: str
    label: str
    decimals: int
    explanation: str = ""

    def shown(self, value: float | None) -> str:
        return "–" if value is None else f"{value:.{self.decimals}f}"


@dataclass(frozen=True)
class Cell:
    column: Column
    mean: float | None
    topics: int
    is_partial: bool  # a run with a score on fewer topics than another has

    @property
    def shown(self) -> str:
        return self.column.shown(self.mean)


@dataclass(frozen=True)
class Row:
    summarizer: Summarizer
    cells: list[Cell]


MATCHED = "The modified score, with a matcher in place of the assessor"
PARSED = "Recall of Basic Elements from spaCy's parser, which is not the one NIST used"
# A campaign shows these only once it has such scores.
AUTOMATIC = (
    Column("pyramid-auto", "Automatic", "Auto pyramid", 4, MATCHED),
    Column("pyramid-draft", "Automatic", "Auto draft pyramid", 4, f"{MATCHED}, on a pyramid that the matcher drafted"),
    Column("be-hm-r", "Automatic", "Auto BE-HM", 5, f"{PARSED}: head and modifier"),
    Column("be-hmr-r", "Automatic", "Auto BE-HMR", 5, f"{PARSED}: head, modifier and relation"),
)


def columns_of(campaign: Campaign) -> list[Column]:
    rouge = {"rouge-2": "ROUGE-2", "rouge-su4": "ROUGE-SU4"} | {
        key: EXTRA_MEASURES[key] for key in campaign.extra_rouge
    }
    questions = sorted(campaign.questions.all(), key=lambda question: not question.shows_topic)
    return [
        *(Column(f"{measure}-r", "Recall", label, 5) for measure, label in rouge.items()),
        Column("pyramid-modified", "Pyramid", "Modified", 4, "Against the whole pyramid"),
        Column("pyramid-jackknifed", "Pyramid", "Jackknifed", 4, "Each reference left out in turn, so humans compare"),
        *(
            Column(
                question.key,
                "Responsiveness" if question.shows_topic else "Linguistic quality",
                re.sub(r"(?<!non)[-_]", " ", question.key).capitalize(),
                2,
                question.text,
            )
            for question in questions
        ),
    ]


def automatic_apart(columns: list[Column]) -> tuple[list[Column], list[Column]]:
    """The official columns and the automatic ones, which never share a table."""
    return [each for each in columns if each not in AUTOMATIC], [each for each in columns if each in AUTOMATIC]


def narrowed(rows: Iterable[Row], columns: list[Column]) -> list[Row]:
    """Only these columns, and only the rows that have a score in one."""
    cut = (Row(row.summarizer, [cell for cell in row.cells if cell.column in columns]) for row in rows)
    return [row for row in cut if any(cell.topics for cell in row.cells)]


def rows_of(campaign: Campaign, columns: list[Column], scores: Scores) -> list[Row]:
    return ranked_rows(campaign.summarizers.select_related("member"), columns, scores)


def ranked_rows(
    summarizers: Iterable[Summarizer], columns: list[Column], scores: Scores, sort: str = RANKING_MEASURE
) -> list[Row]:
    """Best first by the `sort` measure, for everyone who has any score."""
    values = {column.measure: by_summarizer(scores.get(column.measure, {})) for column in columns}
    topics = {measure: topic_count(scores.get(measure, {})) for measure in values}

    def cell(column: Column, summarizer: Summarizer) -> Cell:
        found = values[column.measure].get(summarizer.pk, [])
        is_partial = not summarizer.is_human and 0 < len(found) < topics[column.measure]
        return Cell(column, fmean(found) if found else None, len(found), is_partial)

    def rank(summarizer: Summarizer) -> tuple[object, ...]:
        found = values.get(sort, {}).get(summarizer.pk)
        return not found, -fmean(found or [0]), code_order(summarizer.code)

    scored = set().union(*values.values())
    ranked = sorted((each for each in summarizers if each.pk in scored), key=rank)
    return [Row(each, [cell(column, each) for column in columns]) for each in ranked]


def by_summarizer(cells: dict[tuple[int, int], float]) -> dict[int, list[float]]:
    values = defaultdict(list)
    for (_, summarizer), value in cells.items():
        values[summarizer].append(value)
    return values


def topic_count(cells: dict[tuple[int, int], float]) -> int:
    return len(set(map(itemgetter(0), cells)))


def on_topic(scores: Scores, topic: Topic) -> Scores:
    return {
        measure: {cell: value for cell, value in values.items() if cell[0] == topic.pk}
        for measure, values in scores.items()
    }
