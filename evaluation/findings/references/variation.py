"""How much the references differ from each other, and how the SCUs grow with them."""

from collections import defaultdict
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from annotation.formats.names import code_order
from annotation.text.phrases import counted
from evaluation.findings.drawing import BLUE, RED
from evaluation.findings.forest import Dot, draw_forests, forest_inches
from evaluation.findings.parts import Heading, Interval, Note, Part, Plot, Table, Value
from evaluation.findings.references.counting import Weights
from evaluation.findings.references.study import FEWEST_IN_PANEL, Study
from evaluation.rouge.arrays import Floats
from evaluation.stats.means import Mean, known_mean, mean_of
from evaluation.stats.subsampling import depths
from evaluation.stats.variability import expected_scus, overlaps, recalls

if TYPE_CHECKING:
    from matplotlib.figure import Figure

TITLE = "How much the references differ"
OVERLAP = (
    "Overlap is the share of their n-grams or SCUs that two references of a topic have in common (F), so 1 would mean "
    "that they say the same."
)
CAPTION = (
    f"{OVERLAP} “Against co-authors” takes off each topic’s own mean, so that an author’s topics do not matter. "
    "Recall is the share of the other references that one holds."
)
HEADINGS = [
    Heading("References"),
    Heading("Units"),
    Heading("Topics", ",d"),
    Heading("Overlap", ".3f"),
    Heading("95% interval", ".3f", is_interval=True),
    Heading("Against co-authors", "+.3f"),
    Heading("Recall", ".3f"),
]
MOST_PLOTTED = 33


def differences(studies: dict[str, Study], granularities: dict[str, str]) -> list[Part]:
    """The studies go by what they count."""
    rows: list[list[Value]] = []
    panels: dict[str, list[Dot]] = {}
    for units, study in studies.items():
        for group, figures in figures_by_group(study, granularities).items():
            overlap, (_, lead, recall) = mean_of(figures[:, 0]), known_mean(figures, 0).tolist()
            interval = None if np.isnan(overlap.low) else Interval(max(overlap.low, 0), min(overlap.high, 1))
            rows.append([group, units, overlap.topics, overlap.value, interval, lead, recall])
            panels.setdefault(units, []).append(Dot(group, overlap.value, interval))
    if not rows:
        return [Note("No topic has two references to compare.", TITLE)]
    shown = {units: dots[:MOST_PLOTTED] for units, dots in panels.items()}
    caption = f"{OVERLAP} Bars are 95% intervals over topics, and hollow dots have too few topics for one."
    draw = partial(draw_forests, shown, "Overlap between two references (F)")
    return [
        Plot("reference-overlap", TITLE, caption, draw, forest_inches(shown)),
        Table("reference-overlap", "Overlap by granularity and author", CAPTION, HEADINGS, rows),
    ]


def figures_by_group(study: Study, granularities: dict[str, str]) -> dict[str, Floats]:
    """Overlap, its lead over the topic's mean and recall, with a row for each topic of the group."""
    kinds, authors = defaultdict(list), defaultdict(list)
    for topic in (topic for topic in study.topics if len(topic.authors) > 1):
        overlap, recall = overlaps(topic.counts), recalls(topic.counts)
        for kind in filter(None, ["All", granularities[topic.key].capitalize()]):
            kinds[kind].append((overlap.mean(), np.nan, recall.mean()))
        leads = overlap - overlap.mean() if len(overlap) > 2 else overlap * np.nan  # two overlap each other alike
        for author, *figures in zip(topic.authors, overlap, leads, recall, strict=True):
            authors[author].append(figures)
    return {
        **{f"{kind} topics": np.array(kinds[kind]) for kind in sorted(kinds)},
        **{f"Author {author}": np.array(authors[author]) for author in sorted(authors, key=code_order)},
    }


def growth(pyramids: list[Weights]) -> list[Part]:
    title = "SCUs by the number of references"
    several = [pyramid for pyramid in pyramids if pyramid.references > 1]
    if not several:
        return [Note("No frozen pyramid has two references, so there is no growth to show.", title)]
    rows: list[list[Value]] = []
    lines: dict[str, list[Mean]] = {}
    for depth in depths([pyramid.references for pyramid in several], FEWEST_IN_PANEL):
        deep = [pyramid for pyramid in several if pyramid.references >= depth]
        counts = np.array([[expected_scus(p.weights, p.references, k) for p in deep] for k in range(depth + 1)])
        label = f"{counted(len(deep), 'pyramid')} of {depth} or more references"
        lines[label] = [mean_of(each) for each in counts[1:]]
        for k, (mean, new) in enumerate(zip(lines[label], np.diff(counts.mean(axis=1)).tolist(), strict=True), 1):
            rows.append([label, k, mean.value, Interval(mean.low, mean.high), new, new / lines[label][0].value])
    headings = [Heading("Pyramids"), Heading("References", "d"), Heading("SCUs", ".1f")]
    headings += [Heading("95% interval", ".1f", is_interval=True), Heading("New SCUs", ".1f")]
    headings += [Heading("Share of a reference that is new", ".0%")]
    caption = (
        "The distinct SCUs in k references, as the exact mean over every choice of them. A curve that still climbs "
        "means that one more writer would still bring new content."
    )
    return [
        Plot("scu-growth", title, f"{caption} Bands are 95% intervals.", partial(draw_growth, lines), (4.5, 3)),
        Table("scu-growth", "What each further reference adds", caption, headings, rows),
    ]


def draw_growth(lines: dict[str, list[Mean]], figure: "Figure") -> None:
    axes = figure.subplots()
    for (label, means), (colour, marker) in zip(lines.items(), [(BLUE, "o"), (RED, "s")], strict=False):
        references = range(1, len(means) + 1)
        values, lows, highs, _ = zip(*means, strict=True)
        axes.plot(references, values, marker=marker, color=colour, label=label, zorder=3 if colour == BLUE else 2)
        axes.fill_between(references, lows, highs, color=colour, alpha=0.12, linewidth=0)
    axes.set(xlabel="References a topic, k", ylabel="Distinct SCUs", ylim=(0, None))
    axes.locator_params(axis="x", integer=True, steps=[1, 2, 5, 10])
    axes.grid(axis="y")
    axes.legend(loc="lower right")
