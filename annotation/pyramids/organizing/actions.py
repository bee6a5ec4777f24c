from collections.abc import Collection, Mapping

from django.db import transaction

from annotation.campaigns.models import Campaign, Member
from annotation.errors import InputError
from annotation.history.actions import record
from annotation.pyramids.models import MarkingPlan
from annotation.summaries.models import Summarizer
from annotation.topics.assignments import assign, unassign
from annotation.topics.models import Task, Topic

PYRAMID_TASKS = (Task.PYRAMID, Task.REVIEW, Task.MARKING)


@transaction.atomic
def set_marking_plan(campaign: Campaign, by: Member, *, is_checklist: bool, skipped: Collection[Summarizer]) -> None:
    plan, _ = MarkingPlan.objects.update_or_create(campaign=campaign, defaults={"is_checklist": is_checklist})
    plan.skipped_runs.set(skipped)
    record(campaign, by, "plan marking", is_checklist=is_checklist, skipped=sorted(run.code for run in skipped))


@transaction.atomic
def set_people(topic: Topic, people: Mapping[str, Collection[Member]], by: Member) -> None:
    """Makes these the members who build, review and mark. What anyone has already done stays."""
    if both := set(people[Task.PYRAMID]) & set(people[Task.REVIEW]):
        raise InputError(f"{both.pop()} cannot review a pyramid that they build.")
    for assignment in topic.assignments.filter(task__in=PYRAMID_TASKS).select_related("member"):
        if assignment.member not in people[assignment.task]:
            unassign(assignment, by)
    for task in PYRAMID_TASKS:
        for member in people[task]:
            assign(topic, member, task, by)
