"""Assignments with their state, for an assessor's desk and the organizer's board."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.urls import reverse

from annotation.campaigns.models import Activity, Campaign, Member
from annotation.history.models import HandledRequest
from annotation.judging.headway import headway as judging_headway
from annotation.pyramids.headway import headway as pyramid_headway
from annotation.summaries.references.headway import headway as reference_headway
from annotation.topics.assignments import Headway
from annotation.topics.models import Assignment, Task, Topic

HEADWAY = {
    Activity.Kind.REFERENCES: reference_headway,
    Activity.Kind.JUDGING: judging_headway,
    Activity.Kind.PYRAMIDS: pyramid_headway,
}
RECENT_WRITES = 200


@dataclass(frozen=True)
class Work:
    """A task on a topic. Drafting the topic itself has no assignment."""

    topic: Topic
    label: str
    page: str  # the name of the URL where it is done
    headway: Headway
    activity: Activity
    assignment: Assignment | None = None

    @property
    def url(self) -> str:
        return reverse(self.page, args=[self.activity.campaign.slug, self.topic.pk])

    @property
    def is_ready(self) -> bool:
        return self.activity.is_open and not self.headway.waiting_for and not self.headway.is_finished


def assigned_work(campaign: Campaign, assignments: Iterable[Assignment]) -> list[Work]:
    """In the order of a campaign's steps. A task with nothing to ask, as one without questions, is left out."""
    activities = {activity.kind: activity for activity in campaign.activities.all()}
    by_task: dict[Task, list[Assignment]] = {task: [] for task in Task}
    for assignment in assignments:
        by_task[Task(assignment.task)].append(assignment)
    headways: dict[int, Headway] = {}
    for kind, headway in HEADWAY.items():
        if listed := [each for task in Task if task.activity == kind for each in by_task[task]]:
            headways |= headway(listed)
    return [
        Work(each.topic, task.label, task.value, headways[each.pk], activities[task.activity], each)
        for task in Task
        for each in sorted(by_task[task], key=lambda each: each.topic_id)
        if headways[each.pk].total or headways[each.pk].waiting_for or headways[each.pk].note
    ]


def campaign_work(campaign: Campaign, **filters: object) -> list[Work]:
    assignments = Assignment.objects.filter(topic__campaign=campaign, **filters)
    return assigned_work(campaign, assignments.prefetch_related("member", "topic__campaign"))


def work_of(member: Member) -> list[Work]:
    activity = member.campaign.activities.get(kind=Activity.Kind.TOPICS)
    topics = member.topics.active()
    drafting = [Work(topic, "Create a topic", "topic", topic_headway(topic), activity) for topic in topics]
    return drafting + campaign_work(member.campaign, member=member)


def topic_headway(topic: Topic) -> Headway:
    is_handed_in = topic.state in (Topic.State.SUBMITTED, Topic.State.APPROVED)
    return Headway(int(is_handed_in), 1, note=topic.get_state_display())


def next_work(member: Member, work: list[Work], last_opened: str) -> Work | None:
    """What the member last opened or wrote to, among the work that can go on. Its page finds the exact place."""
    ready = {each.url: each for each in work if each.is_ready}
    recent = HandledRequest.objects.filter(user=member.user).order_by("-pk").values_list("page", flat=True)
    return next(
        (ready[page] for page in [last_opened, *recent[:RECENT_WRITES]] if page in ready),
        next(iter(ready.values()), None),
    )
