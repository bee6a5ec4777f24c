"""One topic across the summarizers, and one summarizer across the topics."""

from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from evaluation.findings import marks
from evaluation.findings.drawing import FAINT, GREY
from evaluation.findings.grids import Grid, choose_measure, grid_of
from evaluation.findings.inquiry import Inquiry
from evaluation.findings.naming import kind_of, label_of, topic_label
from evaluation.findings.parts import Finding, Heading, Link, Note, Part, Plot, Table, Value
from evaluation.rouge.arrays import Floats
from evaluation.stats.errors import TooLittleData
from evaluation.stats.means import known_mean
from evaluation.stats.ranks import tied

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def chosen_grid(inquiry: Inquiry) -> Grid:
    topics = np.ones(len(inquiry.edition.topics), bool)
    return grid_of(inquiry.edition, choose_measure(inquiry), topics).on(topics)


def scored(
    inquiry: Inquiry, grid: Grid, name: str, options: dict[str, str], having: list[str], default: int = 0
) -> int:
    """The place of the chosen topic or summarizer. One without scores must not turn into another."""
    if not having:
        raise TooLittleData(f"There are no scores for {grid.measure.label}.")
    chosen = inquiry.choose(name, name.capitalize(), options, having[default])
    if chosen not in having:
        raise TooLittleData(f"{options[chosen]} has no score for {grid.measure.label}.")
    return having.index(chosen)


def summary_link(inquiry: Inquiry, text: str, key: str, code: str) -> Link:
    return Link(text, f"{inquiry.edition.url}topics/{key}/{code}/")


def topic(inquiry: Inquiry) -> Finding:
    grid = chosen_grid(inquiry)
    options = {each.key: topic_label(each) for each in inquiry.edition.topics}
    column = scored(inquiry, grid, "topic", options, [each.key for each in grid.topics])
    chosen, spec = grid.topics[column], grid.measure.spec
    grid = grid.of(grid.known[:, column])
    order = np.argsort(-tied(grid.values[:, column]), kind="stable")
    grid = Grid(grid.measure, [grid.summarizers[row] for row in order], grid.topics, grid.values[order])
    here, elsewhere = grid.values[:, column], known_mean(np.delete(grid.values, column, 1), 1)
    rows: list[list[Value]] = [
        [summary_link(inquiry, label_of(each), chosen.key, each.code), kind_of(each), score, usual, score - usual]
        for each, score, usual in zip(grid.summarizers, here.tolist(), elsewhere.tolist(), strict=True)
    ]
    headings = [Heading("Summarizer"), Heading("Kind"), Heading("Score", spec)]
    headings += [Heading("Mean on other topics", spec), Heading("Difference", spec)]
    draw = partial(draw_topic, grid, here, elsewhere)
    parts: list[Part] = [
        *([Note(chosen.narrative)] if chosen.narrative else []),
        Plot("topic", "This topic and the others", "", draw, marks.inches_for_rows(len(rows))),
        Table("topic", "Scores", "", headings, rows),
    ]
    meaning = "Where most summarizers score below their mean on the other topics, the topic is a hard one."
    return Finding(meaning, parts, topic_label(chosen))


def draw_topic(grid: Grid, here: Floats, elsewhere: Floats, figure: "Figure") -> None:
    axes = figure.subplots()
    rows = np.arange(len(here), dtype=float)
    marks.mark_kinds(axes, grid.summarizers, here, rows)
    if len(grid.topics) > 1:
        axes.hlines(rows, elsewhere, here, GREY, linewidth=0.7)
        axes.plot(elsewhere, rows, "o", color=GREY, markerfacecolor="white", label="Mean on other topics")
    marks.name_rows(axes, grid.summarizers)
    axes.set_xlabel(grid.measure.label)
    marks.legend_above(figure, axes)


def system(inquiry: Inquiry) -> Finding:
    grid = chosen_grid(inquiry)
    options = {each.code: label_of(each) for each in grid.summarizers + inquiry.edition.summarizers}
    first_system = next((row for row, each in enumerate(grid.summarizers) if not each.is_human), 0)
    row = scored(inquiry, grid, "system", options, [each.code for each in grid.summarizers], first_system)
    chosen, spec = grid.summarizers[row], grid.measure.spec
    grid = grid.on(grid.known[row])
    row = grid.summarizers.index(chosen)
    own, others = grid.values[row], np.delete(grid.values, row, 0)[np.delete(grid.systems, row)]
    usual = known_mean(others, 0)
    ranks = 1 + (tied(others) > tied(own)).sum(0)
    columns: dict[Heading, list[Value]] = {
        Heading("Topic"): [summary_link(inquiry, topic_label(each), each.key, chosen.code) for each in grid.topics],
        Heading("Score", spec): own.tolist(),
        Heading("Other systems' mean", spec): usual.tolist(),
        Heading("Difference", spec): (own - usual).tolist(),
    }
    if not chosen.is_human:
        columns[Heading("Rank", "d")] = ranks.tolist()
    rows = list(zip(*columns.values(), strict=True))
    worst_first = [rows[place] for place in (own - usual).argsort(kind="stable")]
    parts: list[Part] = [
        Plot("system", "Against the other systems", "", partial(draw_system, grid, row, others)),
        Table("system", "Topics, from its weakest", "", list(columns), worst_first),
    ]
    meaning = "Scores well below the other systems' mean show the topics on which this summarizer has most to gain."
    return Finding(meaning, parts, f"{label_of(chosen)} ({kind_of(chosen)})")


def draw_system(grid: Grid, row: int, others: Floats, figure: "Figure") -> None:
    axes = figure.subplots()
    usual = known_mean(others, 0)
    order, places = usual.argsort(kind="stable"), np.arange(1, len(usual) + 1)
    is_dense = len(order) > marks.MOST_LABELS
    if len(others):
        lows, highs = np.fmin.reduce(others)[order], np.fmax.reduce(others)[order]
        axes.vlines(places, lows, highs, FAINT, linewidth=1 if is_dense else 4.5, label="Other systems' range")
        axes.plot(places, usual[order], "_", color=GREY, markersize=1 if is_dense else 4.5, label="Their mean")
    chosen = grid.summarizers[row]
    marker, colour = marks.MARKS[kind_of(chosen)]
    label = marks.legend_label(chosen)
    axes.plot(places, grid.values[row, order], marker, color=colour, markersize=1.8 if is_dense else 4, label=label)
    marks.name_topics(axes, [grid.topics[place].identifier for place in order], "hardest first")
    axes.set_ylabel(grid.measure.label)
    marks.legend_above(figure, axes)
