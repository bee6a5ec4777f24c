"""One measure plotted against another."""

from itertools import compress
from math import ceil, prod
from typing import TYPE_CHECKING

import numpy as np

from evaluation.findings import marks
from evaluation.findings.drawing import BLUE
from evaluation.findings.grids import Grid
from evaluation.findings.pairs import SUMMARY, SYSTEM, Level, Pair
from evaluation.findings.tables import shown
from evaluation.rouge.arrays import Floats
from evaluation.stats.ranks import tied

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

PANELS_IN_A_ROW = 4
MOST_GRADES_TO_SPREAD = 10


def pearson(pair: Pair, level: Level) -> str:
    return f"r = {shown(float(pair.values[level][0]), '.3f')}"


def mark_systems(axes: "Axes", pair: Pair, x: Grid, y: Grid) -> None:
    systems = list(compress(x.summarizers, pair.systems))
    marks.mark_kinds(axes, systems, pair.scores(x).mean(0), pair.scores(y).mean(0))


def grade_step(pair: Pair, grid: Grid) -> float:
    """The gap between grades, if they are so few that summaries would hide one another. Otherwise 0."""
    distinct = np.unique(tied(pair.scores(grid)))
    return float(np.diff(distinct).min()) if grid.measure.is_grade and 1 < len(distinct) <= MOST_GRADES_TO_SPREAD else 0


def spread(pair: Pair, grid: Grid, seed: int) -> Floats:
    scores = pair.scores(grid).ravel()
    return np.asarray(scores + grade_step(pair, grid) * np.random.default_rng(seed).uniform(-0.25, 0.25, scores.size))


def pair_caption(pair: Pair) -> str:
    points = "one system's mean, or one summary" if SYSTEM in pair.values else "one summary"
    is_spread = grade_step(pair, pair.first) or grade_step(pair, pair.second)
    return f"Each point is {points}." + (" The summaries' grades are spread a little." if is_spread else "")


def draw_pair(pair: Pair, against: str, figure: "Figure") -> None:
    x, y = pair.sides(against)
    panels = figure.subplots(1, len(pair.levels), squeeze=False)[0]
    if SYSTEM in pair.values:
        mark_systems(panels[0], pair, x, y)
        points = np.stack([pair.scores(x).mean(0), pair.scores(y).mean(0)], 1)
        marks.name_points(panels[0], [each.code for each in compress(x.summarizers, pair.systems)], points)
        marks.legend_above(figure, panels[0])
    count = prod(pair.size)
    look = {"markersize": 3.5 if count < 300 else 2.2, "alpha": min(0.7, 14 / count**0.5), "markeredgewidth": 0}
    points = np.stack([spread(pair, grid, seed) for seed, grid in enumerate((x, y))])
    panels[-1].plot(*points, "o", color=BLUE, rasterized=count > 3000, **look)
    for axes, level in zip(panels, pair.levels, strict=True):
        title = f"{level.title}: {'mean ' * (level is SUMMARY)}{pearson(pair, level)}"
        axes.set(xlabel=x.measure.label, ylabel=y.measure.label, title=title)
        axes.locator_params(nbins=6)


def draw_row(pairs: list[Pair], against: str, figure: "Figure") -> None:
    columns = ceil(len(pairs) / ceil(len(pairs) / PANELS_IN_A_ROW))
    rows = ceil(len(pairs) / columns)
    panels = figure.subplots(rows, columns, sharey=True, squeeze=False, gridspec_kw={"hspace": 0.08}).ravel()
    for axes, pair in zip(panels, pairs, strict=False):
        x, y = pair.sides(against)
        mark_systems(axes, pair, x, y)
        for line in axes.lines:
            line.set_markersize(2.8)
        axes.set(xlabel=marks.short(x.measure.label, 26), title=pearson(pair, SYSTEM))
        axes.locator_params(nbins=3)
        axes.tick_params(labelsize=7)
    for axes in panels[len(pairs) :]:
        axes.remove()
    figure.supylabel(y.measure.label, fontsize=8)
    marks.legend_above(figure, max(panels[: len(pairs)], key=lambda axes: len(axes.lines)))
