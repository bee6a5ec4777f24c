"""The modified pyramid score with a matcher in place of the assessor. It reads no one's marks."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from annotation.campaigns.models import Campaign
from annotation.jobs.progress import Progress
from annotation.pyramids.queries import frozen_pyramids
from annotation.pyramids.suggesting.wordings import WordedPyramid, worded_pyramids
from annotation.summaries.models import Summary
from annotation.text.matching import Matcher, Scu, load_matcher
from annotation.text.words import cut_to_words
from evaluation.automatic.analyses import analysed
from evaluation.measures.pyramid import average_scu_count, ideal_weight
from evaluation.pyramids.peers import reference_count, reference_counts
from evaluation.signatures import Scores

FAMILY = "pyramid-auto"
ON_PYRAMID, ON_DRAFT = "pyramid-auto", "pyramid-draft"


class Yardstick(NamedTuple):
    scus: Sequence[Scu]
    weights: Sequence[int]
    references: int


def expected_scores(matcher: Matcher, yardstick: Yardstick, peers: Sequence[str]) -> list[float]:
    """Each SCU's weight counts as far as the peer is likely to express it."""
    scus, weights, references = yardstick
    ideal = ideal_weight(weights, average_scu_count(weights, references))
    worded = [peer for peer in peers if peer.strip()] if ideal else []
    chances = dict(zip(worded, matcher.match(worded, scus).probabilities if worded else [], strict=True))
    return [
        sum(weight * chance for weight, chance in zip(weights, chances[peer], strict=True)) / ideal
        if peer in chances
        else 0.0
        for peer in peers
    ]


def draft_scores(matcher: Matcher, references: list[str], peers: Sequence[str]) -> list[float]:
    drafts = matcher.draft(references)
    scus = [Scu(each.label, [references[at][start:end] for at, start, end in each.units]) for each in drafts]
    return expected_scores(matcher, Yardstick(scus, [len(each.units) for each in drafts], len(references)), peers)


def settings_of(name: str, matcher: Matcher) -> str:
    return f"matcher:{name}|model:{matcher.signature}|sum:probabilities|average:half-up"


def matcher_in(signature: str) -> str:
    return "".join(re.findall(r"\|matcher:([^|]*)", signature))


class PyramidScoring:
    """Reads what it needs when made, and then computes without holding the database."""

    def __init__(self, campaign: Campaign) -> None:
        self.language = campaign.language
        self.topics = campaign.topics.official().in_bulk()
        self.pyramids = worded_pyramids(frozen_pyramids(campaign))
        self.reference_counts = reference_counts(campaign)
        # By topic, then by summarizer.
        self.references: dict[int, dict[int, str]] = defaultdict(dict)
        self.peers: dict[int, dict[int, str]] = defaultdict(dict)
        summaries = Summary.objects.of(campaign).filter(topic__is_practice=False).order_by("summarizer__code")
        for topic, author, is_reference, text in summaries.values_list("topic", "summarizer", "is_reference", "text"):
            kind = self.references if is_reference else self.peers
            kind[topic][author] = cut_to_words(text, self.topics[topic].word_limit)

    def run(self, matcher_name: str, progress: Progress) -> tuple[str, Scores]:
        matcher = load_matcher(matcher_name, self.language)
        kind = matcher_name.partition(":")[0]  # kept apart, so that trying lexical does not undo an hour of nli
        scores: Scores = {ON_PYRAMID: {}, ON_DRAFT: {}}
        for done, topic in enumerate(self.topics.values()):
            progress("Matching SCUs", done, len(self.topics))
            basis: object
            if pyramid := self.pyramids.get(topic.pk):
                count = reference_count(pyramid.row, pyramid.weights, self.reference_counts)
                basis = yardstick = Yardstick(pyramid.scus, pyramid.weights, count)
                measure, peers = ON_PYRAMID, self.peers[topic.pk] | self.humans_outside(pyramid)
                score = partial(expected_scores, matcher, yardstick)
            elif references := list(self.references[topic.pk].values()):
                basis, measure, peers = references, ON_DRAFT, self.peers[topic.pk]
                score = partial(draft_scores, matcher, references)
            else:
                continue
            found = analysed(topic, kind, (matcher.signature, basis), peers.values(), score)
            scores[measure] |= {(topic.pk, author): found[text] for author, text in peers.items()}
        return settings_of(matcher_name, matcher), scores

    def humans_outside(self, pyramid: WordedPyramid) -> dict[int, str]:
        """A pyramid without spans was made from all of the topic's references."""
        inside = {reference.summary.summarizer_id for reference in pyramid.row.used_references}
        written = self.references[pyramid.row.topic_id] if pyramid.row.has_spans else {}
        return {author: text for author, text in written.items() if author not in inside}
