"""Topics by systems, and which topics are hard."""

from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from evaluation.findings import marks
from evaluation.findings.drawing import GREY
from evaluation.findings.grids import Grid, choose_grid, uneven_coverage
from evaluation.findings.inquiry import Inquiry
from evaluation.findings.naming import label_of, topic_label
from evaluation.findings.parts import Finding, Heading, Link, Note, Part, Plot, Table, Value
from evaluation.rouge.arrays import Floats
from evaluation.stats.errors import TooLittleData
from evaluation.stats.groups import variance_shares
from evaluation.stats.means import FEWEST_TOPICS, known_mean
from evaluation.stats.ranks import tied

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MEANING = "A topic is hard when the systems' mean on it is low; where the humans' mean is high, systems can gain."
LONGEST_NAME = 18  # in the heat map, whose topics need the room


def build(inquiry: Inquiry) -> Finding:
    grid, subject = choose_grid(inquiry, with_scaled=False)
    systems, topics = grid.shared()
    if not systems.any():
        raise TooLittleData(f"No system has a score for {subject}.")
    parts: list[Part] = []
    if uneven := uneven_coverage(grid, systems, topics):
        parts.append(Note(f"{uneven} A topic's mean is over the systems that have it.", is_caution=True))
    block = grid.values[systems][:, topics]
    if len(block) > 1 and topics.sum() >= FEWEST_TOPICS and tied(block - block.mean()).any():
        shares = (
            "Topics account for {1:.0%} of the variation in these scores, systems for {0:.0%}, and the rest, {2:.0%}, "
        )
        parts.append(Note(shares.format(*variance_shares(block)) + "is particular to one system on one topic."))
    grid = grid.on(grid.topics_of(grid.systems))
    ease = known_mean(grid.values[grid.systems], 0)
    shown = grid.of(grid.systems)
    caption = "The best system is at the top." + ("" if shown.known.all() else " Hatched cells have no score.")
    width, height = marks.inches_for_rows(len(shown.summarizers))
    parts += [
        Plot("heat-map", "Topics by systems", caption, partial(draw, shown, ease), (width, height + 0.5)),
        hard_topics(inquiry, grid, ease),
        systems_table(inquiry, shown, ease),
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
        Heading("Their mean", spec): ease.tolist(),
        Heading("Worst", spec): np.nanmin(values, 0).tolist(),
        Heading("Best", spec): np.nanmax(values, 0).tolist(),
    }
    if grid.humans.any():
        columns[Heading("Humans' mean", spec)] = known_mean(grid.values[grid.humans], 0).tolist()
    columns = {heading: cells for heading, cells in columns.items() if any(each is not None for each in cells)}
    rows = list(zip(*columns.values(), strict=True))
    hardest_first = [rows[place] for place in ease.argsort(kind="stable")]
    return Table("hard-topics", "Topics, hardest first", "", list(columns), hardest_first)


def leads(grid: Grid, ease: Floats) -> tuple[Floats, list[int]]:
    """How far each system is above a topic's mean, on average, which is fair to one that had the hard topics."""
    lead = known_mean(grid.values - ease, 1)
    return lead, np.argsort(-tied(lead), kind="stable").tolist()


def systems_table(inquiry: Inquiry, grid: Grid, ease: Floats) -> Table:
    lead, order = leads(grid, ease)
    ranked = tied(grid.values)
    firsts, lasts = ((ranked == extreme(ranked, 0)).sum(1) for extreme in (np.nanmax, np.nanmin))
    rows: list[list[Value]] = []
    for row in order:
        system = grid.summarizers[row]
        link = Link(label_of(system), inquiry.url("system", measure=grid.measure.key, system=system.code))
        rows.append([link, int(grid.known[row].sum()), float(lead[row]), int(firsts[row]), int(lasts[row])])
    headings = [Heading("System"), Heading("Topics", "d"), Heading("Above the topics' means by", grid.measure.spec)]
    headings += [Heading("Times best", "d"), Heading("Times worst", "d")]
    return Table("systems", "Systems", "A tie for best or worst counts for each system in it.", headings, rows)


def draw(grid: Grid, ease: Floats, figure: "Figure") -> None:
    axes = figure.subplots()
    rows, columns = leads(grid, ease)[1], ease.argsort(kind="stable")
    extent = (0.5, len(columns) + 0.5, len(rows) - 0.5, -0.5)
    image = axes.imshow(grid.values[rows][:, columns], "Blues", aspect="auto", interpolation="nearest", extent=extent)
    marks.name_rows(axes, [grid.summarizers[row] for row in rows], LONGEST_NAME)
    inches = 5.3 - 0.05 * max(len(marks.short(label_of(each), LONGEST_NAME)) for each in grid.summarizers)
    marks.name_topics(axes, [grid.topics[place].identifier for place in columns], "hardest first", inches)
    axes.set_ylim(extent[2:])
    axes.patch.set(hatch="//////", edgecolor=GREY)
    axes.grid(False)
    axes.spines[:].set_visible(False)
    axes.tick_params(length=0)
    bar = figure.colorbar(image, label=grid.measure.label, aspect=max(10, len(rows)), pad=0.02)
    bar.outline.set_visible(False)
