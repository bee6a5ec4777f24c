"""The resampling of one measure: the slow part of the page, which a change of the budget does not repeat."""

from dataclasses import dataclass, field, replace
from math import comb
from typing import NamedTuple

import numpy as np

from annotation.text.phrases import counted, listed
from evaluation.findings.references.counting import CountedTopic
from evaluation.stats.budget import Design, Noise, noise_of
from evaluation.stats.means import FEWEST_TOPICS, shared_block
from evaluation.stats.reference_counts import ReferenceCounts, fixed_scores
from evaluation.stats.subsampling import Point, depths, subsample

SEED, RESAMPLES = 2005, 1000
FEWEST_IN_PANEL = 5
FEW_SYSTEMS = 5


class Panel(NamedTuple):
    """The topics that have at least `depth` references."""

    depth: int
    topics: int
    points: list[Point]

    def at(self, *, references: int = 0, topics: int = 0) -> list[Point]:
        return [each for each in self.points if each.references == references or each.topics == topics]


@dataclass
class Study:
    key: str
    label: str
    topics: list[CountedTopic]
    cautions: list[str] = field(default_factory=list)
    systems: int = 0
    is_by_reference: bool = True  # else each topic's references count as one
    panels: list[Panel] = field(default_factory=list)  # the widest first; none with too little data
    design: Design | None = None
    noise: Noise | None = None


def study_of(key: str, label: str, topics: list[CountedTopic]) -> Study:
    study = Study(key, label, topics)
    shared = shared_topics(study)
    if study.systems < 2 or len(shared) < FEWEST_TOPICS:
        return study
    if study.systems < FEW_SYSTEMS:
        study.cautions.append(
            f"{study.label}: with only {study.systems} systems, rank stability and significant pairs rest on "
            f"{counted(comb(study.systems, 2), 'pair')}, and what the study finds may not hold for other systems."
        )
    counts = counts_to_resample(study, shared)
    references = [each.references for each in counts]
    for depth in depths(references, FEWEST_IN_PANEL):
        deep_enough = [each for each in counts if each.references >= depth]
        study.panels.append(Panel(depth, len(deep_enough), subsample(deep_enough, depth, RESAMPLES, SEED)))
    study.design = Design.of(references if study.is_by_reference else [topic.references for topic in shared])
    study.noise = noise_of(counts, RESAMPLES, SEED)
    return study


def shared_topics(study: Study) -> list[CountedTopic]:
    """The topics on which all the systems that can be compared have a score, each with those systems in one order."""
    scored = [topic for topic in study.topics if topic.systems]
    codes = sorted({code for topic in scored for code in topic.systems})
    if not codes:
        return []
    has_score = np.array([[code in topic.systems for topic in scored] for code in codes])
    are_kept, are_shared = shared_block(np.where(has_score, 0, np.nan))
    kept = [code for code, is_kept in zip(codes, are_kept, strict=True) if is_kept]
    study.systems = len(kept)
    if not has_score.all():
        others = [code for code in codes if code not in kept]
        study.cautions.append(
            f"{study.label}: not every system has a score on every topic, so the study keeps to the "
            f"{counted(int(are_shared.sum()), 'topic')} that {counted(len(kept), 'system')} share."
            + (f" It leaves out {listed(others)}." if others else "")
        )
    return [
        topic._replace(counts=replace(topic.counts, hits=topic.counts.hits[list(map(topic.systems.index, kept))]))
        for topic, is_shared in zip(scored, are_shared, strict=True)
        if is_shared
    ]


def counts_to_resample(study: Study, topics: list[CountedTopic]) -> list[ReferenceCounts]:
    opaque = sum(topic.counts.references != topic.references for topic in topics)
    if not opaque:
        return [topic.counts for topic in topics]
    study.is_by_reference = False
    study.cautions.append(
        f"{study.label}: in {counted(opaque, 'pyramid')} the files do not say which references express each SCU, so "
        "only the topics are resampled."
    )
    return [fixed_scores(topic.counts.full_scores()) for topic in topics]
