"""Named estimates as dots with their intervals, in one panel or several."""

from math import ceil
from typing import TYPE_CHECKING, NamedTuple

from evaluation.findings.drawing import BLUE, GREY
from evaluation.findings.marks import short

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MOST_COLUMNS = 4
SPACING = {"wspace": 0.08, "hspace": 0.06}


class Dot(NamedTuple):
    label: str
    value: float
    interval: tuple[float, float] | None


def labels_in(panels: dict[str, list[Dot]]) -> list[str]:
    return list(dict.fromkeys(dot.label for dots in sorted(panels.values(), key=len, reverse=True) for dot in dots))


def forest_inches(panels: dict[str, list[Dot]]) -> tuple[float, float]:
    rows = ceil(len(panels) / MOST_COLUMNS)
    return 6.5 if len(panels) > 1 else 4.5, 0.3 + rows * (0.55 + 0.17 * len(labels_in(panels)))


def draw_forests(panels: dict[str, list[Dot]], axis: str, figure: "Figure", reach: float = 0) -> None:
    """Each panel shows 0 and `reach`, and has a row for every label."""
    labels, rows = labels_in(panels), ceil(len(panels) / MOST_COLUMNS)
    grid = figure.subplots(rows, ceil(len(panels) / rows), sharey=True, squeeze=False, gridspec_kw=SPACING).ravel()
    for axes, (title, dots) in zip(grid, panels.items(), strict=False):
        for dot in dots:
            row = labels.index(dot.label)
            axes.plot(dot.interval or [], [row] * len(dot.interval or []), color=BLUE)
            axes.plot(dot.value, row, "o", color=BLUE, markerfacecolor=BLUE if dot.interval else "white")
        axes.axvline(0, color=GREY, linewidth=0.6, zorder=1)
        axes.update_datalim([(0, 0), (reach, 0)])
        axes.autoscale_view()
        axes.locator_params(axis="x", nbins=4 if len(panels) > 2 else 6)
        axes.set(title=short(title, 22), ylim=(len(labels) - 0.4, -0.6))
        axes.set_yticks(range(len(labels)), [short(label, 24) for label in labels])
        axes.tick_params(axis="y", length=0)
        axes.grid(axis="y")
    for unused in grid[len(panels) :]:
        unused.remove()
    if len(panels) > 1:
        figure.supxlabel(axis, fontsize="medium")
    else:
        grid[0].set_xlabel(axis)
