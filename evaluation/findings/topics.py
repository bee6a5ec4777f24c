"""Topics by systems, and which topics are hard."""

from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from annotation.summaries.models import Summarizer
from evaluation.findings import marks
from evaluation.findings.drawing import GREY
from evaluation.findings.grids import Grid, choose_grid, uneven_coverage
from evaluation.findings.inquiry import Inquiry
from evaluation.findings.naming import BASELINE, kind_of, label_of, topic_label
from evaluation.findings.parts import Finding, Heading, Link, Note, Part, Plot, Table, Value
from evaluation.rouge.arrays import Floats
from evaluation.stats.errors import TooLittleData
from evaluation.stats.groups import variance_shares
from evaluation.stats.means import FEWEST_TOPICS, known_mean
from evaluation.stats.ranks import tied

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

MEANING = "A topic is hard when the systems' mean on it is low; where the humans' mean is high, systems can gain."
ADJUSTED = "A topic's adjusted mean allows for how strong its systems are on the shared topics, and sets the order."
PALEST = 0.2  # of the colour scale, since a paler cell would look like a missing one
LONGEST_NAME = 18  # in the heat map, whose topics need the room


def build(inquiry: Inquiry) -> Finding:
    grid, subject = choose_grid(inquiry, with_scaled=False)
    systems, topics = grid.shared()
    if not systems.any():
        raise TooLittleData(f"No system has a score for {subject}.")
    parts: list[Part] = []
    if uneven := uneven_coverage(grid, systems, topics):
        parts.append(Note(f"{uneven} {ADJUSTED}", is_caution=True))
    block = grid.values[systems][:, topics]
    if len(block) > 1 and topics.sum() >= FEWEST_TOPICS and tied(block - block.mean()).any():
        shares = (
            "Topics account for {1:.0%} of the variation in these scores, systems for {0:.0%}, and the rest, {2:.0%}, "
        )
        parts.append(Note(shares.format(*variance_shares(block)) + "is particular to one system on one topic."))
    grid = grid.on(grid.topics_of(grid.systems))
    shown = grid.of(grid.systems)
    # Or the few topics on which the best system was judged would look easy.
    ease = known_mean(shown.values - np.nan_to_num(leads(shown)[0])[:, None], 0)
    caption = "The best system is at the top." + ("" if shown.known.all() else " Hatched cells have no score.")
    if systems.sum() < len(shown.summarizers):
        caption += " Those below the line are not compared."
    width, height = marks.inches_for_rows(len(shown.summarizers))
    parts += [
        Plot("heat-map", "Topics by systems", caption, partial(draw, shown, ease), (width, height + 0.5)),
        hard_topics(inquiry, grid, ease),
        systems_table(inquiry, shown),
    ]
    return Finding(MEANING, parts, subject)


def hard_topics(inquiry: Inquiry, grid: Grid, ease: Floats) -> Table:
    values, spec = grid.values[grid.systems], grid.measure.spec
    key = grid.measure.key
    columns: dict[Heading, list[Value]] = {
        Heading("Topic"): [
            Link(topic_label(each), inquiry.url("topic", measure=key, topic=each.key)) for each in grid.topics
        ],
        Heading("Granularity"): [each.granularity or None for each in grid.topics],
        Heading("References", "d"): [inquiry.edition.references.get(each.pk, 0) for each in grid.topics],
        Heading("Systems", "d"): grid.known[grid.systems].sum(0).tolist(),
        Heading("Their mean", spec): known_mean(values, 0).tolist(),
        Heading("Adjusted", spec): ease.tolist() if np.isnan(values).any() else [None] * len(ease),
        Heading("Worst", spec): np.nanmin(values, 0).tolist(),
        Heading("Best", spec): np.nanmax(values, 0).tolist(),
    }
    if grid.humans.any():
        columns[Heading("Humans' mean", spec)] = known_mean(grid.values[grid.humans], 0).tolist()
    columns = {heading: cells for heading, cells in columns.items() if any(each is not None for each in cells)}
    rows = list(zip(*columns.values(), strict=True))
    hardest_first = [rows[place] for place in tied(ease).argsort(kind="stable")]
    return Table("hard-topics", "Topics, hardest first", "", list(columns), hardest_first)


def leads(grid: Grid) -> tuple[Floats, list[int]]:
    """How far each system is above the mean of all on the shared topics, and their order. NaN and last if left out."""
    systems, topics = grid.shared()
    means = np.where(systems, grid.values[:, topics].mean(1), np.nan)
    return means - means[systems].mean(), np.argsort(-tied(means), kind="stable").tolist()


def systems_table(inquiry: Inquiry, grid: Grid) -> Table:
    (systems, topics), (lead, order) = grid.shared(), leads(grid)
    ranked = tied(grid.values[:, topics])
    firsts, lasts = ((ranked == extreme(ranked[systems], 0)).sum(1).tolist() for extreme in (np.max, np.min))
    rows: list[list[Value]] = []
    for row in order:
        system = grid.summarizers[row]
        link = Link(label_of(system), inquiry.url("system", measure=grid.measure.key, system=system.code))
        figures = [int(topics.sum()), float(lead[row]), firsts[row], lasts[row]] if systems[row] else [None] * 4
        rows.append([link, kind_of(system), *figures])
    headings = [Heading("System"), Heading("Kind"), Heading("Topics", "d")]
    headings += [Heading("Above the systems' mean by", grid.measure.spec)]
    headings += [Heading("Times best", "d"), Heading("Times worst", "d")]
    return Table("systems", "Systems", "A tie for best or worst counts for each system in it.", headings, rows)


def draw(grid: Grid, ease: Floats, figure: "Figure") -> None:
    from matplotlib import colormaps, colors

    axes = figure.subplots()
    (lead, rows), columns = leads(grid), tied(ease).argsort(kind="stable")
    summarizers = [grid.summarizers[row] for row in rows]
    extent = (0.5, len(columns) + 0.5, len(rows) - 0.5, -0.5)
    blues = colors.ListedColormap(colormaps["Blues"](np.linspace(PALEST, 1, 256)))
    image = axes.imshow(grid.values[rows][:, columns], blues, aspect="auto", interpolation="nearest", extent=extent)
    if not grid.known.all():
        axes.axhspan(
            extent[2], extent[3], hatch="//////", fill=False, edgecolor=GREY, lw=0, zorder=-1, label="No score"
        )
    marks.part_rows(axes, np.isnan(lead[rows]).tolist())
    mark_baselines(axes, summarizers)
    marks.name_rows(axes, summarizers, LONGEST_NAME)
    inches = 5.3 - 0.05 * max(len(marks.short(label_of(each), LONGEST_NAME)) for each in summarizers)
    marks.name_topics(axes, [grid.topics[place].identifier for place in columns], "hardest first", inches)
    axes.set_ylim(extent[2:])
    axes.grid(False)
    axes.spines[:].set_visible(False)
    axes.tick_params(length=0)
    bar = figure.colorbar(image, label=grid.measure.label, aspect=max(10, len(rows)), pad=0.02)
    bar.outline.set_visible(False)
    marks.legend_above(figure, axes, fewest=1)


def mark_baselines(axes: "Axes", summarizers: list[Summarizer]) -> None:
    """Between their names and their rows."""
    if rows := [row for row, each in enumerate(summarizers) if kind_of(each) == BASELINE]:
        marker, colour = marks.MARKS[BASELINE]
        beside = axes.get_yaxis_transform()
        axes.plot([-0.012] * len(rows), rows, marker, color=colour, transform=beside, clip_on=False, label="Baseline")
        axes.tick_params(axis="y", pad=9)
