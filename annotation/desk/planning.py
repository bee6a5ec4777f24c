"""Shares the work out evenly, and passes it on when somebody leaves."""

from collections.abc import Collection

from django.db import transaction

from annotation.campaigns.models import Campaign, Member
from annotation.desk.roster import Roster
from annotation.desk.work import campaign_work
from annotation.errors import InputError
from annotation.history.actions import record
from annotation.judging.succession import settle_judges
from annotation.text.phrases import counted, listed
from annotation.topics.assignments import assign, unassign
from annotation.topics.models import Assignment, Task, Topic

# Tasks of one bundle go to the same person: whoever judges a topic judges all of it.
BUNDLES = {
    "references": (Task.REFERENCE,),
    "judging": (Task.RESPONSIVENESS, Task.QUALITY),
    "pyramids": (Task.PYRAMID, Task.MARKING),
    "reviews": (Task.REVIEW,),
}


@transaction.atomic
def plan_work(campaign: Campaign, by: Member | None, bundles: Collection[str]) -> tuple[int, list[str]]:
    """Fills what is unassigned and changes nothing else. Returns how much it assigned, and any shortfalls."""
    campaign.lock()
    roster, topics = Roster(campaign), list(campaign.topics.approved())
    if not topics:
        raise InputError("There is nothing to plan yet: approve or import topics first.")
    if not roster.assessors:
        raise InputError("There is nobody to give work to: add assessors under People first.")
    planned, shortfalls = [], []
    for name, tasks in BUNDLES.items():
        if name not in bundles:
            continue
        for topic, member in roster.fill(topics, tasks[0]):
            planned += [Assignment(topic=topic, member=member, task=task) for task in tasks]
        if short := [topic.identifier for topic in topics if roster.vacancies(topic, tasks[0])]:
            shortfalls.append(f"There are too few assessors for the {name} of {listed(short)}.")
    Assignment.objects.bulk_create(planned, ignore_conflicts=True)
    judged = {topic for topic, _ in roster.has_judged}
    for topic, task in {(each.topic, Task(each.task)) for each in planned if each.topic_id in judged}:
        settle_judges(topic, task, by)
    record(campaign, by, "plan", assignments=[(each.topic_id, each.member_id, each.task) for each in planned])
    return len(planned), shortfalls


@transaction.atomic
def hand_over(leaver: Member, heir: Member | None, by: Member) -> list[str]:
    """Moves unfinished work to the heir or, where the heir cannot take it or there is none, to the least busy."""
    campaign = leaver.campaign
    campaign.lock()
    roster = Roster(campaign)
    roster.assessors = [member for member in roster.assessors if member != leaver]
    takers: dict[tuple[int, str], Member] = {}
    moved, stuck = 0, []
    for work in campaign_work(campaign, member=leaver):
        if work.headway.is_finished or work.assignment is None:
            continue
        task = Task(work.assignment.task)
        candidates = roster.candidates(work.topic, task)
        if not candidates:
            stuck.append(f"{work.topic.identifier} ({task.label.lower()})")
            continue
        preferred = takers.get((work.topic.pk, task.activity), heir)
        taker = takers[work.topic.pk, task.activity] = preferred if preferred in candidates else candidates[0]
        unassign(work.assignment, by)
        give_task(work.topic, taker, task, by)
        roster.note(work.topic.pk, taker.pk, task)
        moved += 1
    report = [f"Handed over {counted(moved, 'task')} from {leaver}."]
    return [*report, f"Nobody else can take {listed(stuck)}."] if stuck else report


@transaction.atomic
def give_task(topic: Topic, member: Member, task: Task, by: Member) -> int:
    """Returns how many grades of former judges this set aside, as does `take_task`."""
    assign(topic, member, task, by)
    return settle_judges(topic, task, by)


@transaction.atomic
def take_task(assignment: Assignment, by: Member) -> int:
    unassign(assignment, by)
    return settle_judges(assignment.topic, Task(assignment.task), by)


@transaction.atomic
def set_reference_count(topic: Topic, count: int, by: Member) -> None:
    topic.own_reference_count = None if count == topic.campaign.references_per_topic else count
    topic.save(update_fields=["own_reference_count"])
    record(topic, by, "set reference count", count=count)
