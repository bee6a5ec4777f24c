"""Shares the work out evenly, and passes it on when somebody leaves."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from math import ceil

from django.db import transaction

from annotation.campaigns.models import Activity, Campaign, Member
from annotation.desk.work import campaign_work
from annotation.errors import InputError
from annotation.history.actions import record
from annotation.judging.models import Judgment
from annotation.summaries.models import Summary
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


class Roster:
    """Who has what, kept up to date while assignments are chosen."""

    def __init__(self, campaign: Campaign) -> None:
        self.assessors = list(campaign.members.assessors().filter(is_imported=False))
        self.holders: dict[tuple[int, str], set[int]] = defaultdict(set)
        self.load: Counter[tuple[int, str]] = Counter()
        self.total: Counter[int] = Counter()
        for topic, member, task in Assignment.objects.filter(topic__campaign=campaign).values_list(
            "topic", "member", "task"
        ):
            self.note(topic, member, task)
        references = Summary.objects.of(campaign).filter(is_reference=True)
        for topic, member, summarizer in references.values_list("topic", "summarizer__member", "summarizer"):
            self.holders[topic, Task.REFERENCE].add(member or -summarizer)
        self.has_judged = set(Judgment.objects.of(campaign).values_list("summary__topic", "member").distinct())

    def note(self, topic: int, member: int, task: str) -> None:
        self.holders[topic, task].add(member)
        self.load[member, task] += 1
        self.total[member] += 1

    def candidates(self, topic: Topic, task: Task) -> list[Member]:
        """Those who could take the task, the least busy first."""
        barred = set(self.holders[topic.pk, task])
        if task in (Task.PYRAMID, Task.REVIEW):
            barred |= self.holders[topic.pk, Task.PYRAMID] | self.holders[topic.pk, Task.REVIEW]
        free = [member for member in self.assessors if member.pk not in barred]
        if task == Task.REFERENCE:
            # A judge has read the other references.
            free = [member for member in free if (topic.pk, member.pk) not in self.has_judged]
        return sorted(free, key=lambda member: (self.load[member.pk, task], self.total[member.pk], member.pk))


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
        for topic, member in choose_people(roster, topics, tasks):
            planned += [Assignment(topic=topic, member=member, task=task) for task in tasks]
        if short := [topic.identifier for topic in topics if vacancies(roster, topic, tasks[0]) > 0]:
            shortfalls.append(f"There are too few assessors for the {name} of {listed(short)}.")
    Assignment.objects.bulk_create(planned, ignore_conflicts=True)
    record(campaign, by, "plan", assignments=[(each.topic_id, each.member_id, each.task) for each in planned])
    return len(planned), shortfalls


def wanted(topic: Topic, task: Task) -> int:
    if task == Task.REFERENCE:
        return topic.reference_count
    return topic.campaign.judges_per_topic if task.activity == Activity.Kind.JUDGING else 1


def vacancies(roster: Roster, topic: Topic, task: Task) -> int:
    return wanted(topic, task) - len(roster.holders[topic.pk, task])


def choose_people(roster: Roster, topics: list[Topic], tasks: tuple[Task, ...]) -> Iterable[tuple[Topic, Member]]:
    """Authors come first: each writes a reference on their topic, and judges it unless that overloads them."""
    task = tasks[0]
    share = ceil(sum(wanted(topic, task) for topic in topics) / len(roster.assessors))

    def take(topic: Topic, member: Member) -> tuple[Topic, Member]:
        for each in tasks:
            roster.note(topic.pk, member.pk, each)
        return topic, member

    for topic in topics if task.activity != Activity.Kind.PYRAMIDS else []:
        author = next((member for member in roster.candidates(topic, task) if member.pk == topic.author_id), None)
        if (
            author
            and vacancies(roster, topic, task) > 0
            and (task == Task.REFERENCE or roster.load[author.pk, task] < share)
        ):
            yield take(topic, author)
    for topic in topics:
        for member in roster.candidates(topic, task)[: max(0, vacancies(roster, topic, task))]:
            yield take(topic, member)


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
        release(work.assignment, by)
        assign(work.topic, taker, task, by)
        roster.note(work.topic.pk, taker.pk, task)
        moved += 1
    report = [f"Handed over {counted(moved, 'task')} from {leaver}."]
    return [*report, f"Nobody else can take {listed(stuck)}."] if stuck else report


@transaction.atomic
def release(assignment: Assignment, by: Member) -> None:
    unassign(assignment, by)


@transaction.atomic
def set_reference_count(topic: Topic, count: int, by: Member) -> None:
    topic.own_reference_count = None if count == topic.campaign.references_per_topic else count
    topic.save(update_fields=["own_reference_count"])
    record(topic, by, "set reference count", count=count)
