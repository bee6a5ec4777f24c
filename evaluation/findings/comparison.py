"""One summarizer against another, topic by topic."""

from functools import partial
from math import comb, isnan
from typing import TYPE_CHECKING

import numpy as np
from django.utils.text import capfirst

from annotation.text.phrases import counted
from evaluation.findings import marks
from evaluation.findings.drawing import BLUE, FAINT, INK, ORANGE
from evaluation.findings.grids import Grid, choose_grid
from evaluation.findings.inquiry import Inquiry
from evaluation.findings.lighting import lit_pieces
from evaluation.findings.naming import called, label_of, topic_label
from evaluation.findings.parts import (
    P_VALUE,
    Finding,
    Heading,
    Interval,
    Link,
    Note,
    Part,
    Passage,
    Plot,
    SideBySide,
    Table,
    Value,
)
from evaluation.rouge.arrays import Floats
from evaluation.stats import paired
from evaluation.stats.distributions import ALPHA
from evaluation.stats.errors import TooLittleData
from evaluation.stats.means import FEWEST_TOPICS, mean_of
from evaluation.stats.ranks import tied

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MEANING = (
    "Each p is the chance of a gap at least this large, either way, between two summarizers that are equally good; "
    "the corrected p allows for having picked this pair from many."
)
GRAM_SIZES = {"rouge-1": 1, "rouge-3": 3, "rouge-4": 4}


def build(inquiry: Inquiry) -> Finding:
    grid, label = choose_grid(inquiry)
    pair = choose_pair(inquiry, grid)
    differences = tied(pair.values[0] - pair.values[1])
    first, second = map(called, pair.summarizers)
    parts: list[Part] = [Note(grid.omissions, is_caution=True)] if grid.omissions else []
    scored = grid.known[[grid.summarizers.index(each) for each in pair.summarizers]].any(0).sum()
    if len(differences) < scored:
        shared = f"the {counted(len(differences), 'topic')} that they share, of {scored}"
        parts.append(Note(f"They were scored on different topics, and are compared on {shared}.", is_caution=True))
    wins, losses = (differences > 0).sum(), (differences < 0).sum()
    tally = f"The first is ahead on {counted(wins, 'topic')} and the second on {losses}"
    parts.append(means_table(pair, differences, f"{tally}; they tie on {len(differences) - wins - losses}."))
    parts.append(tests(pair, differences, comb(int(grid.systems.sum() + pair.humans.sum()), 2)))
    band = "" if isnan(mean_of(differences).low) else ", and the band its 95% interval"
    caption = f"The dashed line is the mean difference{band}."
    parts.append(Plot("differences", "Differences by topic", caption, partial(draw, pair, differences)))
    parts += [side_by_side(inquiry, pair, differences), topics_table(inquiry, pair, differences)]
    return Finding(MEANING, parts, f"{first} and {second} on {label}")


def choose_pair(inquiry: Inquiry, grid: Grid) -> Grid:
    """The two on the topics that they share. By default they are the best two systems."""
    rows = {each.code: row for row, each in enumerate(grid.summarizers)}
    if len(rows) < 2:
        raise TooLittleData("A comparison takes two summarizers with scores.")
    labels = {each.code: label_of(each) for each in grid.summarizers}
    systems, topics = grid.shared()
    leaders = grid.of(systems).on(topics)
    best = [leaders.summarizers[row].code for row in leaders.best_first()] + list(rows)
    first = inquiry.choose("first", "First", labels, best[0])
    second = inquiry.choose("second", "Second", labels, next(code for code in best if code != first))
    if first == second:
        raise TooLittleData("Choose two different summarizers.")
    chosen = [rows[first], rows[second]]
    pair = Grid(grid.measure, [grid.summarizers[row] for row in chosen], grid.topics, grid.values[chosen])
    shared = pair.known[0] & pair.known[1]
    if not shared.any():
        raise TooLittleData(f"{first} and {second} have no scores on the same topic.")
    return pair.on(shared)


def means_table(pair: Grid, differences: Floats, caption: str) -> Table:
    names = [*map(label_of, pair.summarizers), "Difference"]
    means = map(mean_of, [*pair.values, differences])
    rows = [(name, mean.value, Interval(mean.low, mean.high)) for name, mean in zip(names, means, strict=True)]
    if len(differences) >= FEWEST_TOPICS and any(isnan(interval.low) for _, _, interval in rows):
        caption += " What is the same on every topic has no interval."
    spec = pair.measure.spec
    headings = [Heading("Summarizer"), Heading("Mean", spec), Heading("95% interval", spec, True)]
    return Table("means", "Means", caption, headings, rows)


def tests(pair: Grid, differences: Floats, comparisons: int) -> Part:
    if len(differences) < FEWEST_TOPICS:
        return Note(f"Intervals and tests take scores on at least {FEWEST_TOPICS} shared topics.", "Tests")
    resamples = paired.resamples_for(comparisons)
    lean = differences.mean()
    results = [
        ("Paired bootstrap", paired.bootstrap_p(differences, resamples), lean),
        ("Permutation", paired.permutation_p(differences, resamples), lean),
        ("Wilcoxon signed-rank", paired.wilcoxon_p(differences), paired.signed_ranks(differences).sum()),
    ]
    rows: list[list[Value]] = []
    for name, p, direction in results:
        corrected = paired.corrected(p, comparisons)
        rows.append([name, p, corrected, verdict(p, corrected, called(pair.summarizers[int(direction < 0)]))])
    caption = (
        f"Two-sided, with up to {resamples:,} resamples, and Bonferroni's correction for "
        f"{counted(comparisons, 'pair')}. The plain p holds only for a pair chosen before the scores were seen."
    )
    headings = [Heading("Test"), Heading("p", P_VALUE), Heading("Corrected p", P_VALUE), Heading("At 0.05")]
    return Table("tests", "Tests", caption, headings, rows)


def verdict(p: float, corrected: float, leader: str) -> str:
    if isnan(p):
        return f"Takes {paired.FEWEST_TO_BOOTSTRAP} or more topics, with gaps that vary"
    if corrected <= ALPHA:
        return f"Favours {leader}"
    return f"Favours {leader} only without the correction" if p <= ALPHA else "No difference is shown"


def side_by_side(inquiry: Inquiry, pair: Grid, differences: Floats) -> SideBySide:
    widest = pair.topics[abs(differences).argmax()]
    key = inquiry.choose("topic", "Summaries of", {each.key: topic_label(each) for each in pair.topics}, widest.key)
    topic = inquiry.edition.topic(key)
    summaries = inquiry.edition.details(topic).summaries
    size = GRAM_SIZES.get(pair.measure.key.rpartition("-")[0], 2)
    passages = []
    for author, score in zip(pair.summarizers, pair.values[:, pair.topics.index(topic)], strict=True):
        references = [each.text for pk, each in summaries.items() if each.is_reference and pk != author.pk]
        text = summaries[author.pk].text if author.pk in summaries else ""
        url = f"{inquiry.edition.url}topics/{key}/{author.code}/"
        link = Link(f"{label_of(author)}: {score:{pair.measure.spec}}", url)
        passages.append(Passage(link, lit_pieces(text, references, size, inquiry.campaign.language)))
    caption = (
        f"Lit are the {'words' if size == 1 else f'runs of {size} words'} that a reference has too, by their stems."
    )
    return SideBySide(f"Both summaries of {topic_label(topic)}", caption, passages)


def topics_table(inquiry: Inquiry, pair: Grid, differences: Floats) -> Table:
    query = {choice.name: choice.chosen for choice in inquiry.choices if choice.name != "topic"}
    rows = []
    for place in np.argsort(-differences, kind="stable"):
        topic = pair.topics[place]
        link = Link(topic_label(topic), inquiry.url("comparison", **query, topic=topic.key) + "#texts")
        rows.append([link, *pair.values[:, place].tolist(), float(differences[place])])
    labels = [*(capfirst(called(each)) for each in pair.summarizers), "Difference"]
    headings = [Heading("Topic"), *(Heading(label, pair.measure.spec) for label in labels)]
    return Table("differences", "Scores by topic", "", headings, rows)


def draw(pair: Grid, differences: Floats, figure: "Figure") -> None:
    axes = figure.subplots()
    order = np.argsort(-differences, kind="stable")
    ordered, places = differences[order], np.arange(1, len(order) + 1)
    width = min(0.75, len(order) / 8) if len(order) <= marks.MOST_LABELS else 1
    for author, colour, side in zip(pair.summarizers, (BLUE, ORANGE), (ordered > 0, ordered < 0), strict=True):
        if side.any():
            label = f"{marks.legend_label(author)} ahead"
            axes.bar(places[side], ordered[side], width, color=colour, label=label)
    mean = mean_of(differences)
    if not isnan(mean.low):
        axes.axhspan(mean.low, mean.high, color=FAINT, linewidth=0, zorder=0, label="95% interval")
    axes.axhline(mean.value, color=INK, linewidth=0.8, linestyle="--", label="Mean")
    axes.axhline(0, color=INK, linewidth=0.6)
    marks.name_topics(axes, [pair.topics[place].identifier for place in order], "by difference")
    axes.set_ylabel(f"Difference in {pair.measure.label}")
    marks.legend_above(figure, axes)
