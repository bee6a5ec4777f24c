"""An edition's scores as matrices, and the menus that choose among them."""

from dataclasses import dataclass, replace
from itertools import chain, compress

import numpy as np

from annotation.formats.names import code_order
from annotation.summaries.models import Summarizer
from annotation.text.phrases import counted, listed
from annotation.topics.models import Topic
from evaluation.findings.inquiry import Inquiry
from evaluation.findings.naming import measure_label
from evaluation.results.editions import Edition
from evaluation.rouge.arrays import Floats, Ints
from evaluation.stats.errors import TooLittleData
from evaluation.stats.means import Mask, known_mean, shared_block
from evaluation.stats.ranks import mean_ranks
from evaluation.table import RANKING_MEASURE, Column

RESPONSIVENESS, QUALITY = "Responsiveness", "Linguistic quality"
AMONG_SYSTEMS, AMONG_ALL = "scaled", "scaled-all"
SCALINGS = {"": "", AMONG_SYSTEMS: ", scaled", AMONG_ALL: ", scaled with humans"}


@dataclass(frozen=True)
class Measure:
    column: Column
    scaling: str = ""  # for ranks within each topic, as DUC 2005 reported responsiveness

    @property
    def key(self) -> str:
        return f"{self.column.measure}.{self.scaling}".rstrip(".")

    @property
    def label(self) -> str:
        return measure_label(self.column) + SCALINGS[self.scaling]

    @property
    def spec(self) -> str:
        return f".{self.column.decimals}f"

    @property
    def is_grade(self) -> bool:
        return self.column.group in (RESPONSIVENESS, QUALITY)


@dataclass(frozen=True)
class Grid:
    measure: Measure
    summarizers: list[Summarizer]
    topics: list[Topic]
    values: Floats  # by summarizer and topic, with NaN for no score
    omissions: str = ""  # what scaling has left out, in words

    @property
    def systems(self) -> Mask:
        return ~self.humans

    @property
    def humans(self) -> Mask:
        return np.array([each.is_human for each in self.summarizers], bool)

    @property
    def known(self) -> Mask:
        return np.asarray(~np.isnan(self.values))

    def topics_of(self, summarizers: Mask) -> Mask:
        """Those on which any of them has a score."""
        return np.asarray(self.known[summarizers].any(0))

    def of(self, summarizers: Mask) -> "Grid":
        summarizers = summarizers & self.known.any(1)
        return replace(self, summarizers=list(compress(self.summarizers, summarizers)), values=self.values[summarizers])

    def on(self, topics: Mask) -> "Grid":
        """Without the summarizers and topics that are left with no score."""
        topics = topics & self.known.any(0)
        kept = replace(self, topics=list(compress(self.topics, topics)), values=self.values[:, topics])
        return kept.of(np.ones(len(self.summarizers), bool))

    def shared(self) -> tuple[Mask, Mask]:
        """The systems that can be compared, and the topics that they share."""
        return shared_block(np.where(self.systems[:, None], self.values, np.nan))

    def best_first(self) -> list[int]:
        """By the mean over each one's own topics."""
        return [int(each) for each in np.argsort(-known_mean(self.values, 1).round(10), kind="stable")]


def measures_of(edition: Edition) -> list[Measure]:
    """Those that have scores, with ROUGE as recall alone. The first question on responsiveness comes scaled too."""
    scored = [column for column in edition.every_column if edition.scores.get(column.measure)]
    main = next((column for column in scored if column.group == RESPONSIVENESS), None)
    return [Measure(column, scaling) for column in scored for scaling in (SCALINGS if column == main else [""])]


def grid_of(edition: Edition, measure: Measure, topics: Mask) -> Grid:
    """The scores on these topics. It has a place for all of the edition, so that it lines up with other measures."""
    summarizers = sorted(edition.summarizers, key=lambda each: code_order(each.code))
    name = measure.column.measure
    scores = edition.scores.get(name) or edition.further_scores([name])[name]
    cells = np.fromiter(chain.from_iterable(scores), np.int64, 2 * len(scores)).reshape(-1, 2)
    # The last row and column take the scores of anything that the edition does not list.
    values = np.full((len(summarizers) + 1, len(edition.topics) + 1), np.nan)
    rows = places(cells[:, 1], [each.pk for each in summarizers])
    values[rows, places(cells[:, 0], [each.pk for each in edition.topics])] = np.fromiter(scores.values(), float)
    grid = Grid(measure, summarizers, edition.topics, np.where(topics, values[:-1, :-1], np.nan))
    return scaled(grid) if measure.scaling else grid


def places(keys: Ints, known: list[int]) -> Ints:
    """Of each key among the known ones, or -1."""
    least = min(known, default=0) - 1
    place_of = np.full(max(known, default=0) + 2 - least, -1)
    place_of[np.array(known, int) - least] = range(len(known))
    return place_of.take(keys - least, mode="clip")


def scaled(grid: Grid) -> Grid:
    """Each summary's rank among its topic's, on the topics that the systems share: ranks among fewer run lower."""
    systems, topics = grid.shared()
    counts = (systems | grid.humans & (grid.measure.scaling == AMONG_ALL))[:, None] & topics & grid.known
    ranks = mean_ranks(np.where(counts, grid.values, np.nanmax(grid.values, initial=0) + 1).T).T
    return replace(grid, values=np.where(counts, ranks, np.nan), omissions=uneven_coverage(grid, systems, topics))


def choose_measure(inquiry: Inquiry, *, with_scaled: bool = True) -> Measure:
    every = [*measures_of(inquiry.edition), *map(Measure, inquiry.edition.further_columns)]
    measures = {each.key: each for each in every if with_scaled or not each.scaling}
    if not measures:
        raise TooLittleData("There are no current scores yet.")
    labels = {key: each.label for key, each in measures.items()}
    unscaled = (each.column.measure for each in every if each.key == inquiry.query.get("measure"))
    chosen = measures[inquiry.choose("measure", "Measure", labels, next(unscaled, RANKING_MEASURE))]
    inquiry.columns.append(chosen.column)
    return chosen


def choose_topics(inquiry: Inquiry) -> tuple[Mask, str]:
    """Which of the edition's topics to use, and a phrase for them, empty for all. A menu needs topics that differ."""
    topics = inquiry.edition.topics
    counts = [inquiry.edition.references.get(each.pk, 0) for each in topics]
    kinds = [each.granularity for each in topics]
    menus = [
        ("granularity", kinds, {kind: f"{kind} topics" for kind in sorted(set(kinds)) if kind}),
        ("references", [str(n) for n in counts], {str(n): counted(n, "reference") for n in sorted(set(counts)) if n}),
    ]
    chosen, phrases = np.ones(len(topics), bool), []
    for name, values, options in menus:
        offered = {"": "Any"} | {key: label.capitalize() for key, label in options.items() if len(set(values)) > 1}
        if wanted := inquiry.choose(name, name.capitalize(), offered):
            chosen &= np.array(values) == wanted
            phrases.append(options[wanted])
    return chosen, " with ".join(phrases)


def choose_grid(inquiry: Inquiry, *, with_scaled: bool = True) -> tuple[Grid, str]:
    """The chosen measure on the chosen topics, and a phrase for both."""
    measure = choose_measure(inquiry, with_scaled=with_scaled)
    topics, phrase = choose_topics(inquiry)
    grid = grid_of(inquiry.edition, measure, topics).on(topics)
    if not grid.topics:
        raise TooLittleData(f"None of these topics has a score for {measure.label}.")
    return grid, f"{measure.label} ({phrase})" if phrase else measure.label


def uneven_coverage(grid: Grid, systems: Mask, topics: Mask) -> str:
    """What comparing these systems on these topics leaves out, or nothing."""
    scored = grid.topics_of(systems).sum()
    sentences = [grid.omissions] if grid.omissions else []
    if topics.sum() < scored:
        lacking = [each.code for each in compress(grid.summarizers, systems & (grid.known.sum(1) < scored))]
        sentences.append(
            f"The systems were scored on different topics: {listed(lacking)} {'lack' if lacking[1:] else 'lacks'} some."
            f" They are compared on the {counted(topics.sum(), 'topic')} that they share, of {scored}."
        )
    if others := [each.code for each in compress(grid.summarizers, grid.systems & ~systems & grid.known.any(1))]:
        sentences.append(f"Not compared, for lack of scores on the others' topics: {listed(others)}.")
    return " ".join(sentences)
