"""How the results move with the number of references and of topics."""

from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from annotation.text.phrases import counted
from evaluation.findings.drawing import BLUE, GREEN, GREY, ORANGE, RED
from evaluation.findings.parts import Heading, Interval, Part, Plot, Table
from evaluation.findings.references.study import RESAMPLES, Study
from evaluation.stats.subsampling import Point

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

Lines = dict[str, tuple[list[Point], list[Point]]]  # by label: the points, and those that show a repeat
TITLES = ("Mean gap between systems", "Rank stability (τ)", "Significant pairs")
STYLES = {"references": [(BLUE, "o"), (RED, "s")], "topics": [(ORANGE, "^"), (GREEN, "D"), (BLUE, "o")]}
METHOD = (
    f"Means over {RESAMPLES:,} draws of k references a topic and n topics; nothing here is extrapolated. Noise widens "
    "the gaps where data is scant. Rank stability is Kendall’s τ with the ranking by all the data, which flatters "
    "large draws as they overlap it, and with a second draw of other topics, which is what a repeat would find. "
    "At or below 0 there is no stable ranking: where systems are level, one half’s luck is the other’s loss. "
    "Pairs are tested by Tukey’s HSD at 5%."
)
HEADINGS = [
    Heading("Drawn from"),
    Heading("References", "d"),
    Heading("Topics", "d"),
    Heading("Mean score", ".4f"),
    Heading("95% of draws", ".4f", is_interval=True),
    Heading("Mean gap", ".4f"),
    Heading("τ with all data", ".3f"),
    Heading("τ with a repeat", ".3f"),
    Heading("Significant pairs", ".1%"),
]


def parts(study: Study) -> list[Part]:
    if not study.panels:
        return []
    plots: list[Part] = []
    for axis, lines in (("references", by_references(study)), ("topics", by_topics(study))):
        if lines:
            caption = f"{counted(study.systems, 'system')}. {METHOD} Bands hold 95% of the draws."
            title = f"{study.label} by the number of {axis}"
            plots.append(
                Plot(f"{study.key}-by-{axis}", title, caption, partial(draw, study.label, lines, axis), (6.5, 4.3))
            )
    return plots


def table(study: Study) -> Table:
    rows = [
        [
            counted(panel.topics, "topic"),
            point.references if study.is_by_reference else None,
            point.topics,
            point.score,
            Interval(*point.score_range),
            *(point.gap, point.tau_with_all, point.tau_on_repeat, point.significant),
        ]
        for panel in study.panels
        for point in panel.points
    ]
    return Table(f"{study.key}-resamples", f"{study.label}: every k and n", METHOD, HEADINGS, rows)


def by_references(study: Study) -> Lines:
    """For each panel its points on all of its topics, and on half of them, which alone can be repeated."""
    return {
        f"The {panel.topics} topics with {panel.depth} or more references": (
            panel.at(topics=panel.topics),
            panel.at(topics=panel.topics // 2),
        )
        for panel in study.panels
        if panel.depth > 1
    }


def by_topics(study: Study) -> Lines:
    panel = study.panels[0]
    return {
        counted(count, "reference") if study.is_by_reference else "All references": (panel.at(references=count),) * 2
        for count in sorted({1, min(2, panel.depth), panel.depth})
    }


def draw(measure: str, lines: Lines, axis: str, figure: "Figure") -> None:
    grid = figure.subplots(2, 2, sharex=True)
    score, gap, stability, significant = grid.ravel()
    styles = STYLES[axis][: len(lines)] if axis == "references" else STYLES[axis][-len(lines) :]
    for (label, (points, repeated)), (colour, marker) in zip(lines.items(), styles, strict=True):
        line = partial(draw_line, axis, color=colour, marker=marker, markersize=3.2, zorder=3 if colour == BLUE else 2)
        line(score, points, "score", label=label)
        lows, highs = zip(*(point.score_range for point in points), strict=True)
        score.fill_between([getattr(point, axis) for point in points], lows, highs, color=colour, alpha=0.12, lw=0)
        line(gap, points, "gap")
        line(stability, points, "tau_with_all")
        line(stability, repeated, "tau_on_repeat", linestyle=":", markerfacecolor="white")
        line(significant, points, "significant")
    label_axes(grid, measure, axis)
    figure.legend(*score.get_legend_handles_labels(), loc="outside lower center", ncols=len(lines))


def label_axes(grid: Any, measure: str, axis: str) -> None:
    score, gap, stability, significant = grid.ravel()
    for axes, title in zip(grid.ravel(), (f"{measure}, mean", *TITLES), strict=True):
        axes.set_title(title)
        axes.update_datalim([(0, 0)], updatex=False)
        axes.autoscale_view()
        axes.locator_params(axis="x", integer=True, steps=[1, 2, 5, 10])
        axes.grid(axis="y")
    for axes, least in (score, 0.001), (gap, 0.001), (significant, 0.2):
        axes.set_ylim(0, max(axes.get_ylim()[1], least) if axes.dataLim.y1 > 0 else 1)
    stability.set_ylim(stability.get_ylim()[0] if stability.dataLim.y0 < 0 else 0, 1.04)
    significant.yaxis.set_major_formatter(lambda share, _: f"{share * 100:.3g}%")
    for axes in grid[1]:
        axes.set_xlabel("References a topic, k" if axis == "references" else "Topics, n")
    can_repeat = any(line.get_linestyle() == ":" and np.isfinite(line.get_ydata()).any() for line in stability.lines)
    stability.plot([], [], color=GREY, label="with all the data")
    if can_repeat:
        stability.plot([], [], ":", color=GREY, label="between halves" if axis == "references" else "with a repeat")
    stability.legend(loc="best", fontsize="small")


def draw_line(axis: str, axes: "Axes", points: list[Point], figure: str, **style: Any) -> None:
    values = np.array([getattr(point, figure) for point in points], float)
    axes.plot([getattr(point, axis) for point in points], values, clip_on=False, in_layout=False, **style)
