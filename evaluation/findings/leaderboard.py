"""Every summarizer's mean with its interval, and the groups of systems that do not differ."""

from functools import partial
from math import comb, isnan
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from annotation.summaries.models import Summarizer
from annotation.text.phrases import counted
from evaluation.findings import marks
from evaluation.findings.drawing import GREY
from evaluation.findings.grids import AMONG_SYSTEMS, Grid, Measure, choose_grid, measures_of, uneven_coverage
from evaluation.findings.inquiry import Inquiry
from evaluation.findings.naming import kind_of, label_of
from evaluation.findings.parts import Finding, Heading, Interval, Link, Note, Part, Plot, Table, Value
from evaluation.findings.tables import p_phrase
from evaluation.stats.errors import TooLittleData
from evaluation.stats.groups import Grouping, friedman, letter, tukey
from evaluation.stats.means import FEWEST_TOPICS, Mask, Mean, known_mean, mean_of
from evaluation.stats.ranks import tied

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MEANING = (
    "Each mean comes with a 95% interval for the mean on all topics of this sort, and systems that share a letter do "
    "not differ significantly."
)
SCALED = (
    "A scaled score is a summary's rank within its topic, from 1 for the worst, with ties sharing their mean rank, as "
    "DUC 2005 reported responsiveness: once among the systems, and once with the humans."
)

HUMANS, RANKED, LEFT_OUT = range(3)  # from the top


class Standing(NamedTuple):
    summarizer: Summarizer
    mean: Mean
    rank: int | None  # None for one that is not compared
    groups: list[int]
    centre: float | None


def build(inquiry: Inquiry) -> Finding:
    grid, subject = choose_grid(inquiry)
    compared, topics = choose_compared(inquiry, grid)
    parts: list[Part] = [Note(SCALED)] if grid.measure.scaling else []
    if uneven := uneven_coverage(grid, compared, topics):
        parts.append(Note(uneven, is_caution=True))
    try:
        grouping = (friedman if grid.measure.is_grade else tukey)(grid.values[compared][:, topics])
        parts.append(Note(verdict(grouping, grid.measure, topics.sum())))
    except TooLittleData as lack:
        grouping = None
        parts.append(Note(f"There are no letter groups. {lack}", is_caution=True))
    standings = standings_of(grid, compared, topics, grouping)
    key = f"leaderboard-{grid.measure.key.replace('.', '-')}"
    axis = f"{subject}; systems on {counted(topics.sum(), 'topic')}" if compared.any() else subject
    inches = marks.inches_for_rows(len(standings))
    parts += [
        Plot(key, "Means and groups", plot_caption(standings, grid.measure), partial(draw, standings, axis), inches),
        table_of(inquiry, key, grid.measure, standings),
    ]
    return Finding(MEANING, parts, subject)


def every_measure(inquiry: Inquiry) -> list[dict[str, str]]:
    return [{"measure": each.key} for each in measures_of(inquiry.edition)] or [{}]


def choose_compared(inquiry: Inquiry, grid: Grid) -> tuple[Mask, Mask]:
    systems, topics = grid.shared()
    blocks = {"systems": ("Systems", systems, topics)}
    scored = grid.topics_of(grid.systems)
    complete = grid.systems & grid.known[:, scored].all(1)
    if topics.sum() < scored.sum() and complete.sum() > 1:
        blocks["complete"] = "Systems that have every topic", complete, scored
    if systems.any() and (humans := grid.humans & grid.known[:, topics].all(1)).any():
        blocks["humans"] = "Systems and humans", systems | humans, topics
    return blocks[inquiry.choose("among", "Ranked", {key: block[0] for key, block in blocks.items()})][1:]


def verdict(grouping: Grouping, measure: Measure, topics: int) -> str:
    count, degrees = len(grouping.centres), ", ".join(map(str, grouping.degrees))
    pairwise, test, symbol, centres = ("Nemenyi's", "Friedman's test", "χ²", "mean ranks")
    if not measure.is_grade:
        pairwise, test, symbol, centres = ("Tukey's", "ANOVA by system and topic", "F", "means")
    found = f"separates {grouping.differing_pairs:,} of the {comb(count, 2):,} pairs"
    if count == 2:
        found = "separates the two" if grouping.differing_pairs else "does not separate the two"
    return (
        f"On {counted(topics, 'topic')}, {pairwise} test at 0.05 {found}: "
        f"{centres} must be more than {grouping.least_difference:{measure.spec}} apart. "
        f"{test}: {symbol}({degrees}) = {grouping.statistic:.2f}, {p_phrase(grouping.p)}."
    )


def standings_of(grid: Grid, compared: Mask, topics: Mask, grouping: Grouping | None) -> list[Standing]:
    """Humans first, on as many of the shared topics as they have, and systems left out last."""
    means = tied(known_mean(grid.values[compared][:, topics], 1))
    groups = grouping.groups() if grouping else []
    standings = []
    for row, summarizer in enumerate(grid.summarizers):
        is_apart = not compared.any() or not (summarizer.is_human or compared[row])
        mean = mean_of(grid.values[row] if is_apart else grid.values[row, topics])
        if compared[row]:
            place = int(compared[:row].sum())
            rank = 1 + int((means > means[place]).sum())
            tested = (groups[place], float(grouping.centres[place])) if grouping else ([], None)
            standings.append(Standing(summarizer, mean, rank, *tested))
        elif mean.topics:
            standings.append(Standing(summarizer, mean, None, [], None))
    return sorted(standings, key=lambda each: (tier(each), each.rank or -each.mean.value))


def tier(standing: Standing) -> int:
    return RANKED if standing.rank else HUMANS if standing.summarizer.is_human else LEFT_OUT


def plot_caption(standings: list[Standing], measure: Measure) -> str:
    sentences = []
    if not all(isnan(each.mean.low) for each in standings):
        sentences.append("Lines are 95% intervals over topics.")
    if any(each.groups for each in standings):
        sentences.append("Systems that one bar joins do not differ significantly.")
        if measure.is_grade and not measure.scaling:
            sentences.append("The bars follow the mean rank within topics, and so may skip a system.")
    return " ".join(sentences)


def table_of(inquiry: Inquiry, key: str, measure: Measure, standings: list[Standing]) -> Table:
    columns: dict[Heading, list[Value]] = {
        Heading("Summarizer"): [
            Link(label_of(each.summarizer), inquiry.url("system", measure=measure.key, system=each.summarizer.code))
            for each in standings
        ],
        Heading("Kind"): [kind_of(each.summarizer) for each in standings],
        Heading("Rank", "d"): [each.rank for each in standings],
        Heading("Topics", "d"): [each.mean.topics for each in standings],
        Heading("Mean", measure.spec): [each.mean.value for each in standings],
        Heading("95% interval", measure.spec, True): [Interval(each.mean.low, each.mean.high) for each in standings],
    }
    caption = "The intervals hold the differences between topics, which the test removes, so they can overlap for "
    caption += "systems that differ. Those without a rank are not tested, and may be on other topics."
    if any(isnan(each.mean.low) for each in standings):
        caption += f" An interval takes {FEWEST_TOPICS} topics, with scores that vary."
    if measure.is_grade and measure.scaling != AMONG_SYSTEMS:
        columns[Heading("Mean rank", ".2f")] = [each.centre for each in standings]
        caption += " The groups follow the mean rank within topics, where higher is better."
    columns[Heading("Groups")] = [" ".join(map(letter, each.groups)) or None for each in standings]
    return Table(key, "Standings", caption, list(columns), list(zip(*columns.values(), strict=True)))


def draw(standings: list[Standing], label: str, figure: "Figure") -> None:
    count = 1 + max((number for each in standings for number in each.groups), default=-1)
    if count:
        width = min(0.12 * max(count, 4), 2)
        axes, bars = figure.subplots(1, 2, width_ratios=[5 - width, width])
        cells = np.array([(number, row) for row, each in enumerate(standings) for number in each.groups])
        bars.vlines(cells[:, 0], cells[:, 1] - 0.52, cells[:, 1] + 0.52, GREY, linewidth=2.2)
        bars.set_xticks(range(count), map(letter, range(count)), fontsize=7 if count < 20 else 4.5)
        bars.set(xlim=(-0.7, count - 0.3), ylim=(len(standings) - 0.4, -0.6), yticks=[], xlabel="Groups")
        bars.tick_params(length=0, pad=7)
        bars.set_frame_on(False)
    else:
        axes = figure.subplots()
    summarizers, rows = [each.summarizer for each in standings], np.arange(len(standings), dtype=float)
    means, lows, highs, _ = np.array([each.mean for each in standings]).T
    colours = [GREY if tier(each) == LEFT_OUT else marks.MARKS[kind_of(each.summarizer)][1] for each in standings]
    axes.hlines(rows, lows, highs, colours, linewidth=1.1)
    tiers = [tier(each) for each in standings]
    marks.part_rows(axes, tiers)
    end = len(tiers) - tiers.count(LEFT_OUT)
    marks.mark_kinds(axes, summarizers[:end], means[:end], rows[:end])
    if LEFT_OUT in tiers:
        axes.plot(means[end:], rows[end:], "o", color=GREY, markerfacecolor="white", label="Not ranked: other topics")
    marks.name_rows(axes, summarizers)
    axes.set_xlabel(label)
    marks.legend_above(figure, axes)
