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
    """Fills what is unassigned or left by removed members. Returns how much it assigned, and any remarks."""
    campaign.lock()
    remarks = [line for leaver in removed_with_work(campaign) for line in hand_over(leaver, None, by)]
    roster, topics = Roster(campaign), list(campaign.topics.approved())
    if not topics:
        raise InputError("There is nothing to plan yet: approve or import topics first.")
    if not roster.assessors:
        raise InputError("There is nobody to give work to: add assessors under People first.")
    planned = []
    for name, tasks in BUNDLES.items():
        if name not in bundles:
            continue
        planned += roster.complete(topics, tasks)
        planned += [Assignment(topic=topic, member=one, task=tasks[0]) for topic, one in roster.fill(topics, tasks[0])]
        planned += roster.complete(topics, tasks)
        if short := [topic.identifier for topic in topics if any(roster.vacancies(topic, task) for task in tasks)]:
            remarks.append(f"There are too few assessors for the {name} of {listed(short)}.")
    Assignment.objects.bulk_create(planned)
    for topic, task in {(each.topic, Task(each.task)) for each in planned if roster.has_seen[each.topic_id]}:
        settle_judges(topic, task, by)
    remarks += remarks_on_blindness(roster, planned)
    record(campaign, by, "plan", assignments=[(each.topic_id, each.member_id, each.task) for each in planned])
    return len(planned), remarks


def remarks_on_blindness(roster: Roster, given: list[Assignment]) -> list[str]:
    topics = {
        each.topic.identifier for each in given if each.member_id in roster.unblinded(each.topic, Task(each.task))
    }
    remark = "For want of others, the judge of {} also sees its references as such."
    return [remark.format(listed(sorted(topics)))] if topics else []


def removed_with_work(campaign: Campaign) -> set[Member]:
    work = campaign_work(campaign, member__removed_at__isnull=False)
    return {each.assignment.member for each in work if each.assignment and not each.headway.is_finished}


@transaction.atomic
def hand_over(leaver: Member, heir: Member | None, by: Member | None) -> list[str]:
    """Moves unfinished work to the heir or, where the heir cannot take it or there is none, to the least busy."""
    campaign = leaver.campaign
    campaign.lock()
    roster = Roster(campaign)
    roster.assessors = [member for member in roster.assessors if member != leaver]
    takers: dict[tuple[int, str], Member] = {}
    moved, stuck = [], []
    for work in campaign_work(campaign, member=leaver):
        if work.headway.is_finished or work.assignment is None:
            continue
        task = Task(work.assignment.task)
        candidates = roster.candidates(work.topic, task)
        if not candidates:
            stuck.append(f"{work.topic.identifier} ({task.label.lower()})")
            continue
        preferred = takers.get((work.topic.pk, task.activity), heir)
        if preferred and preferred.pk in roster.unblinded(work.topic, task):
            preferred = None
        taker = takers[work.topic.pk, task.activity] = preferred if preferred in candidates else candidates[0]
        unassign(work.assignment, by)
        give_task(work.topic, taker, task, by)
        roster.note(work.topic.pk, taker.pk, task)
        moved.append(Assignment(topic=work.topic, member=taker, task=task))
    report = [f"Handed over {counted(len(moved), 'task')} from {leaver}.", *remarks_on_blindness(roster, moved)]
    return [*report, f"Nobody else can take {listed(stuck)}."] if stuck else report


@transaction.atomic
def give_task(topic: Topic, member: Member, task: Task, by: Member | None) -> int:
    """Returns how many grades of former judges this set aside, as does `take_task`."""
    has_written = topic.summaries.current().filter(summarizer__member=member).exists()
    if task == Task.REFERENCE and not has_written and topic.sightings.filter(member=member).exists():
        raise InputError(
            f"{member} has read other references for {topic.identifier}, so cannot write one. Choose another."
        )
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
