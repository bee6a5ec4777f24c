from collections import Counter
from collections.abc import Sequence

from django.db.models import Count, OuterRef, Subquery

from annotation.history.snapshot import kept_until_a_commit
from annotation.judging.models import SHOWS_TOPIC, Judgment, Question
from annotation.summaries.blindness import OWN_REFERENCE, awaiting_references, owed_references
from annotation.summaries.models import Summary
from annotation.topics.assignments import Headway
from annotation.topics.models import Assignment, Topic


def headway(assignments: Sequence[Assignment]) -> dict[int, Headway]:
    """A summary is done when the member has answered all of the task's questions about it."""
    topics, members = {each.topic_id for each in assignments}, {each.member_id for each in assignments}
    campaigns = dict(Topic.objects.filter(pk__in=topics).values_list("pk", "campaign"))
    totals = dict(Summary.objects.current().filter(topic__in=topics).values_list("topic").annotate(Count("pk")))
    asked: dict[tuple[int, bool], list[int]] = {}
    for question in Question.objects.filter(campaign__in=set(campaigns.values())):
        asked.setdefault((question.campaign_id, question.shows_topic), []).append(question.pk)
    done = dict(zip(asked, count_each_done(list(asked.values()), topics, members), strict=True))
    owed, awaited = owed_references(members), awaiting_references(topics)

    def headway_of(assignment: Assignment) -> Headway:
        task = (campaigns[assignment.topic_id], SHOWS_TOPIC[assignment.task])
        if task not in asked:
            return Headway(0, 0)
        pair, total = (assignment.topic_id, assignment.member_id), totals.get(assignment.topic_id, 0)
        waits = {OWN_REFERENCE: pair in owed, "the references": assignment.topic_id in awaited, "summaries": not total}
        return Headway(done[task][pair], total, next((reason for reason, applies in waits.items() if applies), ""))

    return {assignment.pk: headway_of(assignment) for assignment in assignments}


@kept_until_a_commit
def count_each_done(tasks: list[list[int]], topics: set[int], members: set[int]) -> list[Counter[tuple[int, int]]]:
    return [count_done(questions, topics, members) for questions in tasks]


def count_done(questions: list[int], topics: set[int], members: set[int]) -> Counter[tuple[int, int]]:
    """How many summaries have an answer to each of the questions, by topic and member."""
    answers = Judgment.objects.filter(summary=OuterRef("summary"), member=OuterRef("member"), question__in=questions)
    complete = (
        Judgment.objects.filter(question=questions[0], member__in=members)
        .filter(summary__topic__in=topics, summary__withdrawn_at=None)
        .alias(answered=Subquery(answers.values("member").annotate(count=Count("*")).values("count")))
        .filter(answered=len(questions))
    )
    rows = complete.values_list("summary__topic", "member").annotate(count=Count("*"))
    return Counter({(topic, member): count for topic, member, count in rows})
