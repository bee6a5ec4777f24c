"""Each assessor's harshness and pace."""

from functools import partial

import numpy as np

from evaluation.findings.assessors.grades import FEWEST_ITEMS
from evaluation.findings.assessors.work import Graded
from evaluation.findings.forest import Dot, draw_forests, forest_inches
from evaluation.findings.parts import Heading, Interval, Note, Part, Plot, Table, Value
from evaluation.stats.agreement import FEWEST_TOPICS
from evaluation.stats.harshness import leanings

MOST_PLOTTED = 30
HEADINGS = [
    Heading("Question"),
    Heading("Assessor"),
    Heading("Summaries", ",d"),
    Heading("Mean", ".2f"),
    Heading("Shared", ",d"),
    Heading("Leaning", "+.2f"),
    Heading("95% interval", "+.2f", is_interval=True),
]
LEANING = (
    "A leaning is how far above the average assessor someone comes out on the same summaries, in the question’s own "
    "points, so below 0 is harsh."
)
CAPTION = (
    f"{LEANING} It needs {FEWEST_ITEMS} shared summaries, and its interval {FEWEST_TOPICS} topics. A plain mean also "
    "reflects which topics the person had. People whom no chain of shared summaries links cannot be compared."
)


def harshness(graded: list[Graded], names: dict[int, str]) -> list[Part]:
    rows: list[list[Value]] = []
    panels: dict[str, list[Dot]] = {}
    for each in graded:
        found, judges = leanings(each.paired), set(each.ratings.assessors.tolist())
        for member in (member for member in names if member in judges):
            given, leaning = each.ratings.values[each.ratings.assessors == member], found.get(member)
            rows.append([each.label, names[member], len(given), given.mean(), leaning.items if leaning else 0])
            if leaning and leaning.items >= FEWEST_ITEMS:
                panels.setdefault(each.label, []).append(Dot(names[member], leaning.estimate, leaning.interval))
                rows[-1] += [leaning.estimate, leaning.interval and Interval(*leaning.interval)]
            else:
                rows[-1] += [None, None]
    parts: list[Part] = [Table("harshness", "Each assessor’s harshness", CAPTION, HEADINGS, rows)] if rows else []
    if panels and len({dot.label for dots in panels.values() for dot in dots}) <= MOST_PLOTTED:
        draw = partial(draw_forests, panels, "Leaning, in points (below 0 is harsh)")
        caption = f"{LEANING} Bars are 95% intervals, and hollow dots have too few topics for one."
        parts.insert(0, Plot("harshness", "Harsh and generous assessors", caption, draw, forest_inches(panels)))
    return parts


def pace(seconds: dict[tuple[int, str], list[float]], names: dict[int, str]) -> Part:
    title = "Each assessor’s pace"
    if not seconds:
        return Note("No times are known. They are noted as people judge and mark here, and files hold none.", title)
    rows: list[list[Value]] = []
    for task in sorted({task for _, task in seconds}):
        for member in (member for member in names if (member, task) in seconds):
            low, median, high = np.quantile(seconds[member, task], [0.25, 0.5, 0.75]).tolist()
            rows.append([task, names[member], len(seconds[member, task]), median, Interval(low, high)])
    headings = [Heading("Task"), Heading("Assessor"), Heading("Summaries", ",d"), Heading("Median seconds", ",.0f")]
    caption = (
        "The time for one summary. In judging it is the time spent on all of the task’s questions. In marking it runs "
        "from the first edit to the last, breaks included."
    )
    return Table("pace", title, caption, [*headings, Heading("Middle half", ",.0f", is_interval=True)], rows)
