"""Who may do which work on a topic, and how far it has come."""

from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.http import Http404

from annotation.campaigns.activities import submissions_for
from annotation.campaigns.models import Activity, Member, Role
from annotation.errors import ClosedError, InputError, NotNow
from annotation.history.actions import record, revisions_of
from annotation.prepared import prepared
from annotation.topics.models import Assignment, Task, Topic


class Headway(NamedTuple):
    """Each step has a `headway(assignments)` that gives one per assignment, in a fixed number of queries."""

    done: int
    total: int
    waiting_for: str = ""  # why the work cannot start yet, as in "the references"
    note: str = ""  # shown in place of the count, as in "Draft, 120 words"

    @property
    def is_finished(self) -> bool:
        return not self.waiting_for and 0 < self.total <= self.done


class NotAssigned(Http404, NotNow):
    pass


@prepared
def assigned_topics(campaign: int, topic: int, member: int, task: str) -> QuerySet[Topic]:
    return Topic.objects.approved().filter(
        campaign=campaign, pk=topic, assignments__member=member, assignments__task=task
    )


def assigned_topic(member: Member, topic_id: int, *tasks: Task) -> Topic:
    """The topic, if the member has one of these tasks on it."""
    found = (each for task in tasks for each in assigned_topics(member.campaign_id, topic_id, member.pk, task))
    if (topic := next(found, None)) is None:
        raise NotAssigned
    topic.campaign = member.campaign
    if member.role == Role.PARTICIPANT and not has_submission_closed(member):
        raise ClosedError("Participants can annotate only after run submission has closed.")
    return topic


def has_submission_closed(member: Member) -> bool:
    """It is also switched off before it begins, when the runs of others may already have been imported."""
    submissions = submissions_for(member)
    if submissions.is_switched_on:
        return submissions.is_overdue
    runs = member.campaign.summarizers.filter(is_human=False, system="")
    if not revisions_of(submissions).filter(action="open").exists():
        runs = runs.filter(team=member.own_team)
    return member.campaign.is_released or runs.exists()


@transaction.atomic
def assign(topic: Topic, member: Member, task: Task, by: Member | None) -> None:
    if member.role == Role.ORGANIZER or member.removed_at:
        raise InputError(f"{member} is not an assessor of this campaign.")
    if member.role == Role.PARTICIPANT and task.activity != Activity.Kind.PYRAMIDS:
        raise InputError(f"{member} is a participant, and participants can work on pyramids only.")
    _, is_new = Assignment.objects.get_or_create(topic=topic, member=member, task=task)
    if is_new:
        record(topic, by, "assign", member=member.pk, task=task)


@transaction.atomic
def unassign(assignment: Assignment, by: Member | None) -> None:
    """What the member has already done stays."""
    record(assignment.topic, by, "unassign", member=assignment.member_id, task=assignment.task)
    assignment.delete()
