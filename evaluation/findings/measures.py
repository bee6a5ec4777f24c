"""How far the measures agree."""

from functools import partial
from math import ceil, prod

import numpy as np

from evaluation.findings.grids import AMONG_ALL, RESPONSIVENESS, Measure, choose_topics, grid_of, measures_of
from evaluation.findings.inquiry import Inquiry
from evaluation.findings.pairs import (
    FEWEST_POOLED,
    FEWEST_SYSTEMS,
    FEWEST_TO_RESAMPLE,
    POOLED,
    SUMMARY,
    SYSTEM,
    Level,
    Pair,
    add_intervals,
    correlate,
    pairs_of,
)
from evaluation.findings.parts import Finding, Heading, Interval, Note, Part, Plot, Table, Value
from evaluation.findings.scatters import PANELS_IN_A_ROW, draw_pair, draw_row, pair_caption
from evaluation.stats.correlation import COEFFICIENTS, RESAMPLES
from evaluation.stats.errors import TooLittleData
from evaluation.table import RANKING_MEASURE

MEANING = (
    "A correlation near 1 means that two measures order the systems alike (system level), or the summaries of one "
    "topic (summary level); near 0, one says nothing about the other."
)
NEEDED = f"Correlations take {FEWEST_SYSTEMS} systems or {FEWEST_POOLED} summaries with scores for two measures."
QUICK_TO_RESAMPLE = 13_000  # scores, over all pairs


def build(inquiry: Inquiry) -> Finding:
    measures = [each for each in measures_of(inquiry.edition) if each.scaling != AMONG_ALL]
    if len(measures) < 2:
        raise TooLittleData("Correlations take current scores for two measures.")
    inquiry.columns += [each.column for each in measures]
    labels = {each.key: each.label for each in measures}
    measure, against = choose_pair(inquiry, measures)
    topics, phrase = choose_topics(inquiry)
    pairs = pairs_of([grid_of(inquiry.edition, each, topics) for each in measures])
    if not pairs:
        raise TooLittleData(NEEDED)
    row = [pair for pair in pairs if against in keys_of(pair)]
    chosen = [pair for pair in row if measure in keys_of(pair)]
    correlate(pairs)
    resampled = choose_resampled(inquiry, pairs, chosen)
    ending = ", for the chosen pair: the menu above gives them all." if len(resampled) < len(pairs) else "."
    if is_put_off := inquiry.is_urgent and not is_quick(resampled):
        ending = ", and are being worked out."
    else:
        add_intervals(resampled)
    parts: list[Part] = [*cautions(pairs, len(measures))]
    title = f"{labels[measure]} against {labels[against]}"
    parts.append(
        pair_plot(chosen[0], against, title) if chosen else Note(f"These two share too few scores. {NEEDED}", title)
    )
    for level in (SYSTEM, SUMMARY, POOLED):
        if having := [pair for pair in dict.fromkeys(chosen + row + pairs) if level in pair.values]:
            parts.append(table_of(level, having, against, ending))
    if len(row := [pair for pair in row if SYSTEM in pair.values]) > 1:
        parts.append(row_plot(row, against, f"Every measure against {labels[against]}"))
    return Finding(MEANING, parts, phrase, [part.key for part in parts if is_put_off and isinstance(part, Table)])


def pair_plot(pair: Pair, against: str, title: str) -> Plot:
    return Plot("scatter", title, pair_caption(pair), partial(draw_pair, pair, against), (3.25 * len(pair.levels), 3.1))


def row_plot(pairs: list[Pair], against: str, title: str) -> Plot:
    inches = 6.5, 0.25 + 1.7 * ceil(len(pairs) / PANELS_IN_A_ROW)
    caption = "Each point is one system's mean. The values are Pearson's r."
    return Plot("scatters", title, caption, partial(draw_row, pairs, against), inches)


def every_interval(inquiry: Inquiry) -> list[dict[str, str]]:
    return [{"intervals": "all"}]


def choose_pair(inquiry: Inquiry, measures: list[Measure]) -> tuple[str, str]:
    """By default the official score against what people judged."""
    labels = {each.key: each.label for each in measures}
    manual = [each for group in (RESPONSIVENESS, "Pyramid") for each in measures if each.column.group == group]
    against = inquiry.choose("against", "Against", labels, (manual or measures[-1:])[0].key)
    others = {key: label for key, label in labels.items() if key != against}
    plain = (each.key for each in measures if each.key in others and not each.scaling)
    default = RANKING_MEASURE if RANKING_MEASURE in others else next(plain, "")
    return inquiry.choose("measure", "Measure", others, default), against


def keys_of(pair: Pair) -> tuple[str, str]:
    return pair.first.measure.key, pair.second.measure.key


def is_quick(pairs: list[Pair]) -> bool:
    return sum(prod(pair.size) for pair in pairs) <= QUICK_TO_RESAMPLE


def choose_resampled(inquiry: Inquiry, pairs: list[Pair], chosen: list[Pair]) -> list[Pair]:
    if is_quick(pairs):
        return pairs
    options = {"chosen": "For this pair", "all": "For every pair (slower)"}
    return pairs if inquiry.choose("intervals", "Intervals", options) == "all" else chosen


def cautions(pairs: list[Pair], measures: int) -> list[Note]:
    sentences = []
    if len({pair.size for pair in pairs}) > 1:
        sentences.append("The measures cover different systems or topics, so each pair is on those that it shares.")
    if any(POOLED in pair.values for pair in pairs):
        sentences.append(
            f"System and summary level take {FEWEST_SYSTEMS} systems, so pairs that have fewer pool their summaries."
        )
    if len(pairs) < measures * (measures - 1) // 2:
        sentences.append("Pairs that share too few scores are left out.")
    if not all(pair.can_resample for pair in pairs):
        sentences.append(f"Intervals take {FEWEST_TO_RESAMPLE} topics and, unless pooled, as many systems.")
    if any(FEWEST_SYSTEMS <= pair.size[0] < FEWEST_TO_RESAMPLE for pair in pairs):
        sentences.append("Among so few systems, even a correlation near 1 often arises by chance.")
    if any(np.isnan(low).any() for pair in pairs for low, _ in pair.intervals.values()):
        sentences.append("There is no interval where the resamples do not vary: it would claim too much.")
    if any(np.isnan(values).any() for pair in pairs for values in pair.values.values()):
        sentences.append("A dash stands for a correlation with a measure that does not vary.")
    return [Note(" ".join(sentences), is_caution=True)] if sentences else []


def table_of(level: Level, pairs: list[Pair], against: str, ending: str) -> Table:
    headings = [Heading("Measure"), Heading("Against"), Heading("Systems", "d"), Heading("Topics", "d")]
    for name in COEFFICIENTS:
        headings += [Heading(name, ".3f"), Heading(f"{name}, 95%", ".3f", True)]
    rows = []
    for pair in pairs:
        row: list[Value] = [*(grid.measure.label for grid in pair.sides(against)), *pair.size]
        for place, value in enumerate(pair.values[level].tolist()):
            bounds = pair.intervals.get(level)
            row += [value, bounds and Interval(float(bounds[0][place]), float(bounds[1][place]))]
        rows.append(row)
    resampled = "topics" if level is POOLED else "both topics and systems"
    caption = f"{level.caption} Intervals are from {RESAMPLES:,} resamples of {resampled}{ending}"
    return Table(f"correlations-{level.key}", level.title, caption, headings, rows)
