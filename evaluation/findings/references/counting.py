"""Reads each topic's texts or pyramid once, into the counts that every resample reuses."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from annotation.campaigns.models import Campaign
from evaluation import rouge, rouge_scores
from evaluation.pyramids.peers import ScoredSummary, ScoredTopic, scored_topics
from evaluation.rouge.arrays import Floats
from evaluation.stats.errors import TooLittleData
from evaluation.stats.reference_counts import PyramidCounts, ReferenceCounts, fixed_scores


class CountedTopic(NamedTuple):
    key: str
    systems: list[str]  # the codes of the rows of its counts
    authors: list[str]  # and of its references. Empty in a pyramid that does not say who contributed to an SCU
    references: int
    counts: ReferenceCounts


class Weights(NamedTuple):
    """A pyramid's SCUs."""

    references: int
    weights: list[int]


def rouge_topics(campaign: Campaign, measure: str, systems: Collection[str]) -> list[CountedTopic]:
    if rouge_scores.dropped_letters(campaign) > rouge_scores.HOPELESS_SHARE:
        raise TooLittleData(rouge_scores.language_doubt(campaign))
    texts = {
        topic.key: rouge.Topic(each.references, {code: text for code, text in each.peers.items() if code in systems})
        for topic, each in rouge_scores.cut_texts(campaign, in_sentences=False).items()
    }
    counted = rouge.Rouge(measure, language=campaign.language).count_topics(list(texts.values()))
    topics = []
    for (key, topic), hits in zip(texts.items(), counted, strict=True):
        counts = ReferenceCounts(*np.split(hits[measure], [len(topic.peers)]))
        topics.append(CountedTopic(key, list(topic.peers), list(topic.references), counts.references, counts))
    return sorted(topics, key=lambda topic: topic.key)


def pyramid_topics(campaign: Campaign, systems: Collection[str]) -> tuple[list[CountedTopic], list[Weights]]:
    codes = dict(campaign.summarizers.filter(code__in=systems).values_list("pk", "code"))
    scored = [each for each in scored_topics(campaign) if not each.pyramid.row.topic.is_practice]
    scored = [each for each in scored if each.pyramid.record.scus]
    weights = [Weights(each.references, [scu.weight for scu in each.pyramid.record.scus]) for each in scored]
    return [pyramid_topic(each, codes) for each in scored], weights


def pyramid_topic(topic: ScoredTopic, codes: dict[int, str]) -> CountedTopic:
    record = topic.pyramid.record
    peers = {codes[pk]: peer for pk, peer in topic.summaries.items() if pk in codes and "modified" in peer.scores}
    authors = [reference.summarizer for reference in record.references]
    if authors:
        places = [{each.reference for each in scu.contributors} for scu in record.scus]
        contributors = np.array([[place in each for each in places] for place in range(len(authors))])
        found = np.array([shares_found(topic, peer) for peer in peers.values()]).reshape(-1, len(places))
        counts: ReferenceCounts = PyramidCounts.of(contributors, found)
    else:
        counts = fixed_scores(np.array([peer.scores["modified"] for peer in peers.values()]))
    return CountedTopic(topic.pyramid.row.topic.key, list(peers), authors, topic.references, counts)


def shares_found(topic: ScoredTopic, peer: ScoredSummary) -> Floats:
    """For each SCU, the share of the peer's annotations that mark it."""
    marked = [{mark.scu for mark in reading.marks} for reading in peer.readings]
    shares: Floats = np.mean([[scu.uid in each for scu in topic.pyramid.record.scus] for each in marked], axis=0)
    return shares
