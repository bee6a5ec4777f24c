"""Chooses who gets a task, so that loads stay even."""

from collections import Counter, defaultdict
from itertools import product
from math import ceil

from annotation.campaigns.models import Activity, Campaign, Member
from annotation.summaries.models import Sighting, Summary
from annotation.topics.models import Assignment, Task, Topic

Pick = tuple[Topic, Member]


def wanted(topic: Topic, task: Task) -> int:
    if task == Task.REFERENCE:
        return topic.reference_count
    return topic.campaign.judges_per_topic if task.activity == Activity.Kind.JUDGING else 1


class Roster:
    """Who has what, kept up to date while people are chosen."""

    def __init__(self, campaign: Campaign) -> None:
        self.assessors = list(campaign.members.assessors().filter(is_imported=False))
        self.holders: dict[tuple[int, str], set[int]] = defaultdict(set)
        self.load: Counter[tuple[int, str]] = Counter()
        self.total: Counter[int] = Counter()
        assigned = Assignment.objects.filter(topic__campaign=campaign)
        for topic, member, task in assigned.values_list("topic", "member", "task"):
            self.note(topic, member, task)
        references = Summary.objects.of(campaign).filter(is_reference=True)
        for topic, member, summarizer in references.values_list("topic", "summarizer__member", "summarizer"):
            self.holders[topic, Task.REFERENCE].add(member or -summarizer)  # a writer need not be a member
        self.has_seen: dict[int, set[int]] = defaultdict(set)
        self.knows_humans: dict[int, set[int]] = defaultdict(set)
        for sighting in Sighting.objects.filter(topic__campaign=campaign):
            self.has_seen[sighting.topic_id].add(sighting.member_id)
            if sighting.as_references:
                self.knows_humans[sighting.topic_id].add(sighting.member_id)

    def note(self, topic: int, member: int, task: str) -> None:
        self.holders[topic, task].add(member)
        self.load[member, task] += 1
        self.total[member] += 1

    def forget(self, topic: int, member: int, task: str) -> None:
        self.holders[topic, task].remove(member)
        self.load[member, task] -= 1
        self.total[member] -= 1

    def vacancies(self, topic: Topic, task: Task) -> int:
        return max(0, wanted(topic, task) - len(self.holders[topic.pk, task]))

    def candidates(self, topic: Topic, task: Task) -> list[Member]:
        """Those who could take the task, the best choice first."""
        barred = set(self.holders[topic.pk, task])
        if task in (Task.PYRAMID, Task.REVIEW):
            barred |= self.pyramid_people(topic)
        if task == Task.REFERENCE:
            barred |= self.has_seen[topic.pk]
        free, unfit = [member for member in self.assessors if member.pk not in barred], self.unblinded(topic, task)
        return sorted(free, key=lambda one: (one.pk in unfit, self.load[one.pk, task], self.total[one.pk], one.pk))

    def pyramid_people(self, topic: Topic) -> set[int]:
        return self.holders[topic.pk, Task.PYRAMID] | self.holders[topic.pk, Task.REVIEW]

    def unblinded(self, topic: Topic, task: Task) -> set[int]:
        """Those who, given this task, would judge the topic knowing which summaries are human. The last resort."""
        if task.activity == Activity.Kind.PYRAMIDS:
            return self.holders[topic.pk, Task.RESPONSIVENESS] | self.holders[topic.pk, Task.QUALITY]
        if task.activity == Activity.Kind.JUDGING:
            return self.pyramid_people(topic) | self.holders[topic.pk, Task.MARKING] | self.knows_humans[topic.pk]
        return set()

    def complete(self, topics: list[Topic], tasks: tuple[Task, ...]) -> list[Assignment]:
        """Gives whoever has one of these tasks on a topic the others that are vacant there."""
        added = []
        for topic, task in product(topics, tasks):
            partners = {pk for other in tasks for pk in self.holders[topic.pk, other]}
            takers = [member for member in self.candidates(topic, task) if member.pk in partners]
            for member in takers[: self.vacancies(topic, task)]:
                self.note(topic.pk, member.pk, task)
                added.append(Assignment(topic=topic, member=member, task=task))
        return added

    def fill(self, topics: list[Topic], task: Task) -> list[Pick]:
        authors = self.pick_authors(topics, task) if task.activity != Activity.Kind.PYRAMIDS else []
        others = [
            self.pick(topic, member, task)
            for topic in topics
            for member in self.candidates(topic, task)[: self.vacancies(topic, task)]
        ]
        # The last topics had little choice left, which a second look at each pick evens out.
        return authors + [self.pick_again(topic, member, task) for topic, member in others]

    def pick_authors(self, topics: list[Topic], task: Task) -> list[Pick]:
        """Each author writes a reference on their topic, and judges it unless that is more than their share."""
        share = ceil(sum(wanted(topic, task) for topic in topics) / len(self.assessors))
        return [
            self.pick(topic, member, task)
            for topic in topics
            for member in self.candidates(topic, task)
            if member.pk == topic.author_id
            and member.pk not in self.unblinded(topic, task)
            and self.vacancies(topic, task)
            and (task == Task.REFERENCE or self.load[member.pk, task] < share)
        ]

    def pick(self, topic: Topic, member: Member, task: Task) -> Pick:
        self.note(topic.pk, member.pk, task)
        return topic, member

    def pick_again(self, topic: Topic, member: Member, task: Task) -> Pick:
        self.forget(topic.pk, member.pk, task)
        return self.pick(topic, self.candidates(topic, task)[0], task)
