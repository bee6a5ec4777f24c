"""More topics or more references?"""

from functools import partial
from math import ceil, isinf
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from annotation.text.phrases import counted
from evaluation.findings.drawing import BLUE, GREY, INK, RED
from evaluation.findings.parts import Heading, Interval, Note, Part, Plot, Table, Value
from evaluation.findings.references.study import Study
from evaluation.rouge.arrays import Floats
from evaluation.stats import budget as planning
from evaluation.stats import means
from evaluation.stats.budget import Budget, Design, Noise, Plans

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MARGIN = "A margin is half the 95% interval of the difference between two systems, so a smaller one tells more apart."
EXTRAPOLATED = (
    "Only the present margin is measured. The others are extrapolated, on the assumption that new topics, writers and "
    "systems would be like these, and are on the scale of today’s scores."
)
AFRESH = (
    " “Starting afresh” is the best even design for the budget together with what the present one took. It aims only "
    "at telling systems apart: scoring humans takes two references, and SCU weights take more."
)
SURE = "The lead holds up when the topics are resampled."
UNSURE = "Neither plan keeps a clear lead when the topics are resampled."
HEADINGS = [
    Heading("Measure"),
    Heading("Plan"),
    Heading("Topics", ",d"),
    Heading("References", ",d"),
    Heading("Margin", ".4f"),
    Heading("95% interval", ".4f", is_interval=True),
    Heading("Basis"),
]


class Outlook(NamedTuple):
    label: str
    present: Design
    noise: Noise
    plans: Plans | None  # None where the worth of a reference is unknown

    def margin(self, design: Design) -> str:
        return f"±{self.noise.margin(design)[0]:.4f}"


def parts(studies: list[Study], budget: Budget) -> tuple[list[Part], list[Part]]:
    """The answers, and the figures behind them."""
    outlooks = [outlook_of(study, budget) for study in studies]
    answers: list[Part] = [
        answer(outlook, budget) if outlook else lack(study) for study, outlook in zip(studies, outlooks, strict=True)
    ]
    known = [outlook for outlook in outlooks if outlook]
    if not known:
        return answers, []
    caption = f"{MARGIN} {EXTRAPOLATED}"
    draw, inches = partial(draw_margins, known, budget), (6.5 if len(known) > 1 else 4.2, 2.9)
    rows = [row for outlook in known for row in plan_rows(outlook, budget)]
    afresh = AFRESH if any(outlook.plans for outlook in known) else ""
    return answers, [
        Plot("budget", "What further hours would buy", f"{caption} Bands are 95% intervals.", draw, inches),
        Table("budget", "Ways to spend the budget", caption + afresh, HEADINGS, rows),
    ]


def outlook_of(study: Study, budget: Budget) -> Outlook | None:
    design, noise = study.design, study.noise
    if not design or not noise or design.topics < planning.FEWEST_TOPICS or noise.margin(design)[0] < 1e-8:
        return None
    can_split = study.is_by_reference and planning.can_split_noise(design)
    return Outlook(study.label, design, noise, planning.plans_for(noise, design, budget) if can_split else None)


def lack(study: Study) -> Note:
    if study.design and study.design.topics >= planning.FEWEST_TOPICS:
        text = "The gaps between the systems are the same on every topic, so there is no noise to reduce."
    else:
        text = f"An answer takes two systems with scores on the same {planning.FEWEST_TOPICS} topics or more"
        text += "." if study.panels else f", and resampling takes {means.FEWEST_TOPICS}."
    return Note(text, f"{study.label}: too little data to say")


def answer(outlook: Outlook, budget: Budget) -> Note:
    present, plans = outlook.present, outlook.plans
    now = f"The difference between two systems is now known to {outlook.margin(present)}."
    on_topics = purchase_of_topics(outlook, budget)
    if not plans:
        needs = (
            f"What a further reference is worth can be told only where {planning.FEWEST_WITH_TWO_REFERENCES} topics "
            "have two or more, each scored on its own."
        )
        return Note(f"{needs} {now} {on_topics}", f"{outlook.label}: too little data to compare")
    added = plans.more_references.references - present.references
    on_references = (
        f"Spent on references, they buy {added:,} more, for a margin of about {outlook.margin(plans.more_references)}."
        if added
        else f"They add no reference, as one takes {budget.reference_hours:g} hours and a topic gets "
        f"{planning.MOST_REFERENCES} at most."
    )
    sentences = [now, on_topics, on_references]
    if added and plans.more_topics.topics > present.topics:
        sentences += [SURE if plans.winner else UNSURE, turning_point(plans)]
    return Note(" ".join(sentences), f"{outlook.label}: {verdict(plans, present)}")


def verdict(plans: Plans, present: Design) -> str:
    if plans.more_topics.topics == present.topics:
        buys_any = plans.more_references.references > present.references
        return "more references, as the budget buys no topic" if buys_any else "the budget buys neither"
    return f"spend on more {plans.winner}" if plans.winner else "too close to call"


def purchase_of_topics(outlook: Outlook, budget: Budget) -> str:
    design, each = planning.spent_on_topics(outlook.present, budget), outlook.present.usual_references
    references = counted(each, "reference")
    if not (added := design.topics - outlook.present.topics):
        return f"The budget buys no topic, as one with {references} takes {budget.cost(1, each):,g} hours."
    return (
        f"By extrapolation, {budget.hours:,.10g} hours buy {counted(added, 'more topic')} with {references} each, for "
        f"a margin of about {outlook.margin(design)}."
    )


def turning_point(plans: Plans) -> str:
    if isinf(plans.break_even):
        return "The choice of references adds no noise that can be measured."
    if not plans.break_even:
        return "References would do better even if a topic took no time of its own."
    hours = float(f"{plans.break_even:.2g}")
    return f"The two would break even if a topic took about {hours:,.10g} hours besides its references."


def plan_rows(outlook: Outlook, budget: Budget) -> list[list[Value]]:
    designs = {"As it is": outlook.present, "More topics": planning.spent_on_topics(outlook.present, budget)}
    if plans := outlook.plans:
        designs["More references"] = plans.more_references
        designs[f"Starting afresh, {plans.afresh.usual_references} a topic"] = plans.afresh
    rows: list[list[Value]] = []
    for name, design in designs.items():
        margin, low, high = outlook.noise.margin_with_interval(design)
        basis = "Measured" if design == outlook.present else "Extrapolated"
        rows.append([outlook.label, name, design.topics, design.references, margin, Interval(low, high), basis])
    return rows


def draw_margins(outlooks: list[Outlook], budget: Budget, figure: "Figure") -> None:
    grid = figure.subplots(1, len(outlooks), sharey=True, squeeze=False)[0]
    for axes, outlook in zip(grid, outlooks, strict=True):
        axes.plot(0, 1, "o", color=INK, zorder=3, label="As measured")
        for name, colour, dashes in [("topics", BLUE, "--"), ("references", RED, "-.")][: 2 if outlook.plans else 1]:
            hours, shares = forecast(outlook, budget, name)
            axes.plot(hours, shares[:, 0], dashes, color=colour, label=f"More {name} (extrapolated)")
            axes.fill_between(hours, *np.quantile(shares, [0.025, 0.975], axis=1), color=colour, alpha=0.12, lw=0)
        axes.axvline(budget.hours, color=GREY, linewidth=0.6, zorder=1)
        axes.annotate("Budget", (budget.hours, 0), (3, 4), ("data", "axes fraction"), "offset points", color=GREY)
        axes.set(title=f"{outlook.label}, now {outlook.margin(outlook.present)}", xlabel="Further hours")
        axes.locator_params(nbins=5, steps=[1, 2, 2.5, 5, 10])
        axes.grid(axis="y")
    grid[0].set_ylabel("Margin, against today’s")
    grid[0].yaxis.set_major_formatter(lambda share, _: f"{share * 100:.4g}%")
    handles, labels = max((axes.get_legend_handles_labels() for axes in grid), key=lambda entries: len(entries[0]))
    figure.legend(handles, labels, loc="outside lower center", ncols=len(outlooks) + 1)


def forecast(outlook: Outlook, budget: Budget, bought: str) -> tuple[Floats, Floats]:
    """Hours up to twice the budget that each buy a whole number, and by resample the margin as a share of today's."""
    present = outlook.present
    grown, price = (
        (present.with_topics, budget.cost(1, present.usual_references))
        if bought == "topics"
        else (present.with_references, budget.reference_hours)
    )
    counts = np.unique(np.linspace(0, ceil(2 * budget.hours / price), 60).round().astype(int))
    margins = np.array([outlook.noise.margin(grown(count)) for count in counts.tolist()])
    return counts * price, np.divide(margins, margins[0], out=np.ones(margins.shape), where=margins[0] > 0)
