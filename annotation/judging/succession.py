"""A judge who stopped halfway would make some systems face other standards than the rest."""

from collections import Counter

from django.db import transaction

from annotation.campaigns.models import Member
from annotation.history.actions import record
from annotation.judging.models import IMPORTED, SHOWS_TOPIC, Judgment
from annotation.topics.models import Task, Topic


@transaction.atomic
def settle_judges(topic: Topic, task: Task, by: Member | None) -> int:
    """Call when a task's judges change. Returns how many grades of unfinished former judges stopped counting.

    They stop only while somebody else has the task, and count again if their judge gets it back.
    """
    if task not in SHOWS_TOPIC:
        return 0
    questions = list(topic.campaign.questions.filter(shows_topic=SHOWS_TOPIC[task]))
    summaries = list(topic.summaries.current().values_list("pk", flat=True))
    grades = Judgment.objects.filter(summary__in=summaries, question__in=questions).exclude(version=IMPORTED)
    judges = set(topic.assignments.filter(task=task).values_list("member", flat=True))
    given = Counter(grades.values_list("member", flat=True))
    unfinished = {member for member, count in given.items() if count < len(questions) * len(summaries)}
    replaced = unfinished - judges if judges else set()
    grades.exclude(member__in=replaced).filter(is_set_aside=True).update(is_set_aside=False)
    newly = grades.filter(member__in=replaced, is_set_aside=False).update(is_set_aside=True)
    if newly:
        record(topic, by, "set grades aside", task=task, members=sorted(replaced))
    return newly
