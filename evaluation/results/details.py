"""What lies behind a topic's scores, as plain data that a release can freeze."""

from dataclasses import dataclass, field
from typing import Any

from annotation.campaigns.models import Campaign
from annotation.formats.records import MarkRecord, ScuRecord
from annotation.judging.models import Judgment
from annotation.pyramids.suggesting.wordings import words_at
from annotation.summaries.models import Summary, digest_of
from annotation.text.matching import Scu
from annotation.text.words import cut_to_words
from annotation.topics.models import Topic
from evaluation.automatic.elements import Element, compared_elements, stored_parses
from evaluation.automatic.pyramids import Yardstick
from evaluation.pyramids.peers import Reading, ScoredSummary, ScoredTopic, scored_topics


@dataclass
class SummaryDetails:
    text: str  # cut to the word limit
    is_reference: bool
    grades: dict[str, list[float]] = field(default_factory=dict)  # by question, sorted, so that they name no judge
    pyramid: ScoredSummary | None = None
    elements: str | None = None  # its Basic Elements, as a SIMPLE file


@dataclass
class TopicDetails:
    summaries: dict[int, SummaryDetails] = field(default_factory=dict)  # by summarizer
    scus: list[ScuRecord] = field(default_factory=list)  # heaviest first
    pyramid_references: int = 0
    withdrawn_references: list[str] = field(default_factory=list)
    wordings: list[list[str]] = field(default_factory=list)  # each SCU's contributors

    def add_pyramid(self, scored: ScoredTopic) -> None:
        by_tier = sorted(scored.pyramid.record.scus, key=lambda scu: -scu.weight)
        self.scus = [ScuRecord(uid=scu.uid, label=scu.label, weight=scu.weight) for scu in by_tier]
        texts = [reference.text for reference in scored.pyramid.references]
        self.wordings = [[words_at(texts[each.reference], each.parts) for each in scu.contributors] for scu in by_tier]
        self.pyramid_references = scored.references
        used = [reference.summary for reference in scored.pyramid.references]
        self.withdrawn_references = [summary.summarizer.code for summary in used if summary.withdrawn_at]
        for summarizer, summary in self.summaries.items():
            summary.pyramid = scored.summaries.get(summarizer)

    def elements_of(self, summarizer: int) -> list[Element]:
        others = [each for pk, each in self.summaries.items() if each.is_reference and pk != summarizer]
        return compared_elements(self.summaries[summarizer].elements or "", [each.elements or "" for each in others])

    def yardstick(self) -> Yardstick:
        scus = [Scu(scu.label, wordings) for scu, wordings in zip(self.scus, self.wordings, strict=True)]
        return Yardstick(scus, [scu.weight for scu in self.scus], self.pyramid_references)

    def frozen(self) -> dict[str, Any]:
        """As JSON, without the annotators' names and comments."""
        summaries = {
            str(summarizer): {**vars(summary), "pyramid": summary.pyramid and frozen_marks(summary.pyramid)}
            for summarizer, summary in self.summaries.items()
        }
        return {**vars(self), "scus": [[scu.uid, scu.label, scu.weight] for scu in self.scus], "summaries": summaries}

    @classmethod
    def thawed(cls, data: dict[str, Any]) -> "TopicDetails":
        summaries = {
            int(summarizer): SummaryDetails(**each | {"pyramid": each["pyramid"] and thawed_marks(each["pyramid"])})
            for summarizer, each in data["summaries"].items()
        }
        scus = [ScuRecord(uid=uid, label=label, weight=weight) for uid, label, weight in data["scus"]]
        return cls(summaries, scus, data["pyramid_references"], data["withdrawn_references"], data["wordings"])


def frozen_marks(summary: ScoredSummary) -> dict[str, Any]:
    readings = [[each.text, [[mark.scu, mark.parts] for mark in each.marks]] for each in summary.readings]
    return {"readings": readings, "scores": list(summary.scores.items()), "is_in_pyramid": summary.is_in_pyramid}


def thawed_marks(data: dict[str, Any]) -> ScoredSummary:
    readings = [
        Reading([MarkRecord(scu=scu, parts=tuple(map(tuple, parts))) for scu, parts in marks], text)
        for text, marks in data["readings"]
    ]
    return ScoredSummary(readings, dict(data["scores"]), data["is_in_pyramid"])


def current_details(campaign: Campaign, only: Topic | None = None) -> dict[int, TopicDetails]:
    """By topic: of one, or of all that have official scores."""
    topics = {topic.pk: topic for topic in ([only] if only else campaign.topics.official())}
    details = {pk: TopicDetails() for pk in topics}
    parses = stored_parses(topics)
    summaries = Summary.objects.current().filter(topic__in=topics)
    for topic, summarizer, text, is_reference in summaries.values_list("topic", "summarizer", "text", "is_reference"):
        cut = cut_to_words(text, topics[topic].word_limit)
        elements = parses[topic].get(digest_of(cut)) if topic in parses else None
        details[topic].summaries[summarizer] = SummaryDetails(cut, is_reference, elements=elements)
    grades = Judgment.objects.filter(summary__in=summaries, is_set_aside=False).order_by("score")
    for topic, summarizer, key, score in grades.values_list(
        "summary__topic", "summary__summarizer", "question__key", "score"
    ):
        details[topic].summaries[summarizer].grades.setdefault(key, []).append(score)
    for scored in scored_topics(campaign, only):
        if scored.pyramid.row.topic_id in details:
            details[scored.pyramid.row.topic_id].add_pyramid(scored)
    return details
