"""The assessors' grades, marks and times, as the statistics take them."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from django.db.models import CharField, Count, Max, Min, QuerySet, Sum, Value
from django.db.models.functions import Cast, Concat

from annotation.campaigns.models import Campaign
from annotation.history.models import Revision
from annotation.judging.models import Judgment, Question
from annotation.pyramids.content import FrozenPyramid, of_kind
from annotation.pyramids.edits import STEPS
from annotation.pyramids.models import PeerAnnotation
from annotation.pyramids.queries import frozen_pyramids, with_references
from annotation.summaries.models import Summary
from evaluation.findings.assessors.inputs import own_annotations
from evaluation.stats.agreement import Ratings


@dataclass
class Graded:
    """All that was said on one scale. Topics, items and assessors are the ids of topics, summaries and members."""

    label: str
    ratings: Ratings
    question: Question | None = None  # None for the number of SCUs found

    @cached_property
    def paired(self) -> Ratings:
        return self.ratings.paired()


class MarkedPeer(NamedTuple):
    summary: Summary
    annotators: list[int | None]  # a file may name none
    scus: list[frozenset[int]]  # by annotator
    were_assisted: list[bool]


class MarkedTopic(NamedTuple):
    pyramid: FrozenPyramid
    peers: list[MarkedPeer]

    @property
    def paired(self) -> list[MarkedPeer]:
        return [peer for peer in self.peers if len(peer.scus) > 1]


def as_ratings(rows: list[tuple[int, int, int, float]]) -> Ratings:
    topics, items, assessors, values = np.array(rows).T
    return Ratings(topics.astype(np.intp), items.astype(np.intp), assessors.astype(np.intp), values.astype(float))


def official_judgments(campaign: Campaign) -> QuerySet[Judgment]:
    return Judgment.objects.of(campaign).filter(summary__topic__is_practice=False)


def grades_of(campaign: Campaign, labels: dict[str, str]) -> list[Graded]:
    judgments = official_judgments(campaign).values_list("summary__topic", "summary", "member", "score")
    return [
        Graded(labels[question.key], as_ratings(rows), question)
        for question in campaign.questions.all()
        if (rows := list(judgments.filter(question=question).order_by("summary", "member")))
    ]


def marks_of(campaign: Campaign) -> list[MarkedTopic]:
    """The topics in which some peer was marked twice."""
    twice = own_annotations(campaign).order_by().values("summary", "pyramid").annotate(times=Count("pk"))
    rows = frozen_pyramids(campaign).filter(pk__in=twice.filter(times__gt=1).values("pyramid"))
    pyramids = {row.pk: FrozenPyramid(row) for row in with_references(rows)}
    peers: dict[int, dict[int, MarkedPeer]] = {pk: {} for pk in pyramids}
    annotations = own_annotations(campaign).filter(pyramid__in=pyramids).select_related("summary")
    for each in annotations.defer("text", "summary__text"):
        numbers = pyramids[each.pyramid_id].number_of
        peer = peers[each.pyramid_id].setdefault(each.summary_id, MarkedPeer(each.summary, [], [], []))
        peer.annotators.append(each.annotator_id)
        peer.were_assisted.append(bool(each.assisted_by))
        marked = (mark["scu"] for mark in of_kind(each.items, "mark").values())
        peer.scus.append(frozenset(numbers[scu] for scu in marked if scu in numbers))
    return [MarkedTopic(pyramid, list(peers[pk].values())) for pk, pyramid in pyramids.items()]


def scus_found(topics: list[MarkedTopic]) -> list[Graded]:
    """A harsh annotator finds fewer SCUs in the same peer."""
    rows = [
        (peer.summary.topic_id, peer.summary.pk, annotator, float(len(scus)))
        for topic in topics
        for peer in topic.paired
        for annotator, scus in zip(peer.annotators, peer.scus, strict=True)
        if annotator is not None
    ]
    return [Graded("SCUs found", as_ratings(rows))] if rows else []


def seconds_of(campaign: Campaign) -> dict[tuple[int, str], list[float]]:
    """By member and task, the time that each summary took. Imported work has none."""
    seconds = defaultdict(list)
    timed = official_judgments(campaign).filter(seconds__gt=0)
    by_summary = timed.values_list("member", "question__shows_topic", "summary").annotate(Sum("seconds"))
    for member, shows_topic, _, spent in by_summary:
        seconds[member, "Responsiveness" if shows_topic else "Linguistic quality"].append(spent)
    subject = Concat(Value(f"{PeerAnnotation._meta.model_name}:"), Cast("pk", CharField()))
    edits = Revision.objects.filter(subject__in=own_annotations(campaign).values(name=subject), action__in=STEPS)
    spans = edits.values_list("author", "subject").annotate(Min("created_at"), Max("created_at"))
    for member, _, first, last in spans:
        if last > first:
            seconds[member, "Marking SCUs"].append((last - first).total_seconds())
    return seconds
