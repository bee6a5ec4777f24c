"""Each summary's pyramid scores, with what was found in it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from statistics import fmean

from django.db.models import Count

from annotation.campaigns.models import Campaign
from annotation.formats.records import MarkRecord
from annotation.pyramids.content import FrozenPyramid
from annotation.pyramids.coverage import covers
from annotation.pyramids.models import Pyramid
from annotation.pyramids.queries import counting_annotations, frozen_pyramids, unmarked_empty_peers, with_references
from annotation.summaries.models import Summary
from annotation.topics.models import Topic
from evaluation.measures.pyramid import jackknifed_peer, jackknifed_reference, score_peer


@dataclass(frozen=True)
class Reading:
    """One annotation of a summary. A checklist has no text, and an empty summary needs no annotator."""

    marks: Sequence[MarkRecord]
    text: str | None
    annotator: str = ""
    is_adjudication: bool = False

    @property
    def has_non_matching(self) -> bool:
        return any(mark.scu is None for mark in self.marks)

    @cached_property
    def is_exhaustive(self) -> bool:
        """Whether all its units are marked, as the original score needs. Files do not say so, but the marks show it."""
        if self.text is None or self.has_non_matching:
            return self.text is not None
        return covers(self.marks, self.text)


@dataclass
class ScoredSummary:
    readings: list[Reading] = field(default_factory=list)
    scores: dict[str, float] = field(default_factory=dict)  # by "modified", "original" and "jackknifed"
    is_in_pyramid: bool = False


@dataclass
class ScoredTopic:
    pyramid: FrozenPyramid
    references: int
    summaries: dict[int, ScoredSummary]  # by summarizer


def scored_topics(campaign: Campaign, only: Topic | None = None) -> Iterator[ScoredTopic]:
    rows = frozen_pyramids(campaign).filter(topic=only) if only else frozen_pyramids(campaign)
    pyramids = {row.topic_id: FrozenPyramid(row) for row in with_references(rows)}
    peers: dict[int, dict[int, ScoredSummary]] = {topic: {} for topic in pyramids}
    annotations = counting_annotations(campaign).filter(summary__topic__in=pyramids).order_by("pk")
    for each in annotations.select_related("summary", "annotator").defer("summary__text"):
        topic, text = each.summary.topic_id, each.text if each.has_spans else None
        reading = Reading(pyramids[topic].marks_of(each), text, str(each.annotator or ""), each.is_adjudication)
        peers[topic].setdefault(each.summary.summarizer_id, ScoredSummary()).readings.append(reading)
    for topic, run in unmarked_empty_peers(campaign).filter(topic__in=pyramids).values_list("topic", "summarizer"):
        peers[topic][run] = ScoredSummary([Reading((), "" if pyramids[topic].row.has_spans else None)])
    counts = reference_counts(campaign)
    for topic, pyramid in pyramids.items():
        references = reference_count(pyramid.row, (scu.weight for scu in pyramid.record.scus), counts)
        scored = ScoredTopic(pyramid, references, peers[topic])
        score_summaries(scored)
        yield scored


def reference_counts(campaign: Campaign) -> dict[int, int]:
    """For the pyramids without spans, which do not list their references."""
    references = Summary.objects.of(campaign).filter(is_reference=True, topic__pyramid__has_spans=False)
    return dict(references.values_list("topic").annotate(Count("pk")))


def reference_count(pyramid: Pyramid, weights: Iterable[int], counts: dict[int, int]) -> int:
    return len(pyramid.used_references) or max([counts.get(pyramid.topic_id, 0), *weights])


def score_summaries(topic: ScoredTopic) -> None:
    scus, places = topic.pyramid.record.scus, range(len(topic.pyramid.references))
    weights = {scu.uid: scu.weight for scu in scus}
    contributors = {scu.uid: {each.reference for each in scu.contributors} for scu in scus}
    has_original = has_original_scores([reading for peer in topic.summaries.values() for reading in peer.readings])
    for peer in topic.summaries.values():
        found: dict[str, list[float]] = {"modified": [], "original": [], "jackknifed": []}
        for reading in peer.readings:
            units = [mark.scu for mark in reading.marks]
            score = score_peer(weights, topic.references, units)
            found["modified"].append(score.modified)
            if has_original and reading.is_exhaustive:
                found["original"].append(score.original)
            if (jackknifed := jackknifed_peer(contributors, places, units)) is not None:
                found["jackknifed"].append(jackknifed)
        peer.scores = {measure: fmean(values) for measure, values in found.items() if values}
    for place, reference in enumerate(topic.pyramid.references):
        score_of_author = jackknifed_reference(contributors, places, place)
        if reference.summary.withdrawn_at is None and score_of_author is not None:
            marks = [
                MarkRecord(scu=scu.uid, parts=each.parts)
                for scu in scus
                for each in scu.contributors
                if each.reference == place
            ]
            author = ScoredSummary([Reading(marks, reference.text)], is_in_pyramid=True)
            topic.summaries.setdefault(reference.summary.summarizer_id, author).scores["jackknifed"] = score_of_author


def has_original_scores(readings: Sequence[Reading]) -> bool:
    """Where non-matching units were skipped, the odd peer that has none must not be ranked by that one score."""
    with_words = [reading for reading in readings if reading.text is None or reading.text.strip()]
    return any(each.has_non_matching for each in with_words) or all(each.is_exhaustive for each in with_words)
