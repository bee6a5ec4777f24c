"""Agreement on grades."""

from functools import partial

import numpy as np

from annotation.summaries.models import Summary
from annotation.text.phrases import listed
from evaluation.findings.assessors.work import Graded
from evaluation.findings.forest import Dot, draw_forests, forest_inches
from evaluation.findings.inquiry import Inquiry
from evaluation.findings.naming import label_of
from evaluation.findings.parts import Heading, Interval, Link, Note, Part, Plot, Table, Value
from evaluation.stats.agreement import FEWEST_TOPICS, Alpha, grade_alpha

TITLE = "Agreement on grades"
FEWEST_ITEMS = 5
MOST_DISPUTES = 15
HEADINGS = [
    Heading("Question"),
    Heading("Summaries", ",d"),
    Heading("Topics", ",d"),
    Heading("Assessors", "d"),
    Heading("Ordinal alpha", ".3f"),
    Heading("Ordinal, 95%", ".3f", is_interval=True),
    Heading("Interval alpha", ".3f"),
    Heading("Interval, 95%", ".3f", is_interval=True),
]
CAPTION = (
    "On the summaries that two or more people graded. Ordinal alpha uses only the order of the grades, and interval "
    f"alpha their distance too. An interval needs {FEWEST_TOPICS} topics, and holds for these assessors."
)


def agreement(graded: list[Graded]) -> list[Part]:
    if not graded:
        return [Note("No summary has been graded.", TITLE)]
    few = [each.label for each in graded if len(np.unique(each.paired.items)) < FEWEST_ITEMS]
    lack = f"Alpha needs {FEWEST_ITEMS} summaries that two people have each graded"
    if len(few) == len(graded):
        return [Note(f"{lack}. Give some topics’ judging to a second assessor.", TITLE)]
    rows, dots, even = [], [], []
    for each in (each for each in graded if each.label not in few):
        ordinal, interval = (grade_alpha(each.paired, is_ordinal=is_ordinal) for is_ordinal in (True, False))
        counts = (len(np.unique(ids)) for ids in (each.paired.items, each.paired.topics, each.paired.assessors))
        rows.append([each.label, *counts, *alpha_cells(ordinal), *alpha_cells(interval)])
        if ordinal:
            dots.append(Dot(each.label, *ordinal))
        else:
            even.append(each.label)
    parts: list[Part] = [Table("grade-agreement", TITLE, CAPTION, HEADINGS, rows)]
    if few:
        parts.append(Note(f"{lack}, so it leaves out {listed(few)}."))
    if even:
        parts.append(Note(f"Every grade is the same in {listed(even)}, so agreement cannot be told from chance."))
    return parts + ([alpha_plot(dots)] if dots else [])


def alpha_cells(alpha: Alpha | None) -> list[Value]:
    return [alpha.estimate, alpha.interval and Interval(*alpha.interval)] if alpha else [None, None]


def alpha_plot(dots: list[Dot]) -> Plot:
    draw = partial(draw_forests, {"": dots}, "Krippendorff’s alpha (ordinal)", reach=1)
    caption = "Each question’s ordinal alpha with its 95% interval."
    return Plot("grade-agreement", "Agreement by question", caption, draw, forest_inches({"": dots}))


def disputes(inquiry: Inquiry, graded: list[Graded], names: dict[int, str]) -> list[Part]:
    widest = sorted((row for each in graded for row in widest_in(each)), key=lambda row: -row[0])[:MOST_DISPUTES]
    summaries = Summary.objects.select_related("topic", "summarizer").in_bulk([summary for _, summary, _ in widest])
    rows: list[list[Value]] = []
    for share, pk, each in widest:
        summary, given = summaries[pk], each.paired.items == pk
        grades = dict(zip(each.paired.assessors[given].tolist(), each.paired.values[given].tolist(), strict=True))
        said = ", ".join(f"{name}: {grades[member]:g}" for member, name in names.items() if member in grades)
        url = f"{inquiry.edition.url}topics/{summary.topic.key}/{summary.summarizer.code}/"
        rows.append([summary.topic.identifier, Link(label_of(summary.summarizer), url), each.label, said, share])
    headings = [*map(Heading, ["Topic", "Summary", "Question", "Grades"]), Heading("Share of the scale", ".0%")]
    caption = "The summaries whose highest and lowest grade lie furthest apart."
    return [Table("disputed-grades", "Grades most in dispute", caption, headings, rows)] if rows else []


def widest_in(graded: Graded) -> list[tuple[float, int, Graded]]:
    """The share of the scale that a summary's grades span, and the summary's id."""
    assert graded.question
    summaries, starts = np.unique(graded.paired.items, return_index=True)  # they come in order
    spans = np.maximum.reduceat(graded.paired.values, starts) - np.minimum.reduceat(graded.paired.values, starts)
    scale = graded.question.high - graded.question.low
    places = (-spans).argsort(kind="stable")[:MOST_DISPUTES]
    return [(spans.item(place) / scale, summaries.item(place), graded) for place in places if spans[place]]
