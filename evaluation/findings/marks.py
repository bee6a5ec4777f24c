"""What the plots of systems share: names that fit, and a shape and colour for each kind of summarizer."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from annotation.summaries.models import Summarizer
from evaluation.findings.drawing import BLUE, GREEN, INK, RED
from evaluation.findings.naming import BASELINE, HUMAN, SYSTEM, kind_of, label_of
from evaluation.rouge.arrays import Floats

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

MARKS = {SYSTEM: ("o", BLUE), BASELINE: ("s", RED), HUMAN: ("D", GREEN)}
ROW_INCHES = 0.145
MOST_LABELS = 60
LONGEST_NAME = 34
LONGEST_LEGEND = 64  # characters in one row


def short(text: str, most: int = LONGEST_NAME) -> str:
    """Control characters would break an SVG file. Long names often differ only at their end."""
    text = "".join(each if each.isprintable() else " " for each in text)
    return text if len(text) <= most else f"{text[: most // 2]}…{text[len(text) - (most - 1) // 2 :]}"


def legend_label(summarizer: Summarizer) -> str:
    return f"{kind_of(summarizer).capitalize()} {short(label_of(summarizer), 28)}"


def inches_for_rows(rows: int) -> tuple[float, float]:
    return 6.5, 0.95 + ROW_INCHES * max(rows, 6)


def mark_kinds(axes: "Axes", summarizers: Sequence[Summarizer], x: Floats, y: Floats) -> None:
    kinds = np.array([kind_of(each) for each in summarizers])
    for kind, (marker, colour) in MARKS.items():
        if (chosen := kinds == kind).any():
            axes.plot(x[chosen], y[chosen], marker, color=colour, label=kind.capitalize(), zorder=3)


def name_rows(axes: "Axes", summarizers: Sequence[Summarizer], most: int = LONGEST_NAME) -> None:
    axes.set_yticks(range(len(summarizers)), [short(label_of(each), most) for each in summarizers], fontsize=7)
    axes.set_ylim(len(summarizers) - 0.4, -0.6)
    axes.tick_params(axis="y", length=0)
    axes.spines["left"].set_visible(False)
    axes.grid()


def part_rows(axes: "Axes", tiers: Sequence[int]) -> None:
    """A line between rows that do not compare with each other."""
    for row in np.flatnonzero(np.diff(tiers)):
        axes.axhline(row + 0.5, color=INK, linewidth=0.6, linestyle=(0, (4, 3)))


def name_topics(axes: "Axes", identifiers: Sequence[str], order: str, inches: float = 5) -> None:
    """Along the x axis, which counts them instead where their names would collide."""
    count = len(identifiers)
    if count <= MOST_LABELS:
        names = [short(each, 14) for each in identifiers]
        is_crowded = count * max(map(len, names)) > 70
        size = min(7, 60 * inches / count)  # a line of text takes a sixtieth of an inch for each point
        axes.set_xticks(range(1, count + 1), names, rotation=90 * is_crowded, fontsize=size)
    axes.set_xlim(0.5, count + 0.5)
    axes.set_xlabel(f"Topics, {order}")


def name_points(axes: "Axes", names: Sequence[str], points: Floats) -> None:
    """Those whose name, to their right, would cover no other point."""
    spread = points / np.maximum(np.ptp(points, axis=0), 1e-9)
    for name, point, own in zip([short(each, 8) for each in names], points, spread, strict=True):
        right, up = (spread - own).T
        if ((right >= 0) & (right < 0.05 + 0.025 * len(name)) & (abs(up) < 0.04)).sum() == 1:
            axes.annotate(name, point, (3.5, 0), textcoords="offset points", fontsize=6, va="center")
    axes.margins(x=0.08)


def legend_above(figure: "Figure", axes: "Axes", fewest: int = 2) -> None:
    handles, labels = axes.get_legend_handles_labels()
    if len(labels) >= fewest:
        columns = len(labels) if sum(map(len, labels)) <= LONGEST_LEGEND else 2
        figure.legend(handles, labels, loc="outside upper center", ncols=columns, handletextpad=0.4)
