"""What keeps writers independent and judges blind."""

import hashlib
from collections.abc import Iterable
from datetime import datetime

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from annotation.campaigns.models import Activity, Member, Team
from annotation.errors import ClosedError
from annotation.history.actions import record, revisions_of
from annotation.prepared import prepared
from annotation.summaries.models import Sighting, Summary
from annotation.topics.models import Assignment, Task, Topic

OWN_REFERENCE = "your own reference"
READ_REFERENCES = "read references"


def unwritten(assignments: QuerySet[Assignment]) -> QuerySet[Assignment]:
    written = Summary.objects.current().filter(
        is_reference=True, topic=OuterRef("topic"), summarizer__member=OuterRef("member")
    )
    return assignments.filter(~Exists(written), task=Task.REFERENCE)


def owed_references(members: Iterable[int]) -> set[tuple[int, int]]:
    """The (topic, member) pairs where one of these members has yet to submit a reference."""
    return set(unwritten(Assignment.objects.filter(member__in=set(members))).values_list("topic", "member"))


def being_written(now: datetime) -> QuerySet[Assignment]:
    """The references that may yet arrive. One that came amid the judging would be known as human."""
    is_open = Activity.objects.filter(
        Q(deadline=None) | Q(deadline__gt=now), kind=Activity.Kind.REFERENCES, is_switched_on=True
    )
    return unwritten(Assignment.objects.filter(member__removed_at=None, topic__campaign__in=is_open.values("campaign")))


def awaiting_references(topics: Iterable[int]) -> set[int]:
    return set(being_written(timezone.now()).filter(topic__in=set(topics)).values_list("topic", flat=True))


@prepared
def being_written_for(topic: int, now: datetime) -> QuerySet[Assignment]:
    return being_written(now).filter(topic=topic)


@prepared
def owed_by(member: int, topic: int) -> QuerySet[Assignment]:
    return unwritten(Assignment.objects.filter(member=member, topic=topic))


@prepared
def references_new_to(member: int, topic: int) -> QuerySet[Summary]:
    seen = Sighting.objects.filter(member=member, topic=topic)
    return Summary.objects.current().filter(~Exists(seen), topic=topic, is_reference=True).only("pk")[:1]


def admit_to_summaries(member: Member, topic: Topic) -> None:
    """Guards every page that shows other people's summaries of a topic, and notes that it has shown references."""
    if owed_by(member.pk, topic.pk):
        raise ClosedError("Submit your own reference for this topic first: this page shows other people's summaries.")
    if references_new_to(member.pk, topic.pk):
        note_sighting(member, topic)


@transaction.atomic(savepoint=False)
def note_sighting(member: Member, topic: Topic) -> None:
    _, is_new = Sighting.objects.get_or_create(topic=topic, member=member)
    if is_new and member.team:  # which still knows the references if this member leaves it
        record(member.team, member, READ_REFERENCES, topic=topic.pk)


def note_shown_as_references(member: Member, topic: Topic) -> None:
    """From now on the member can tell the topic's humans from its runs."""
    sighting = topic.sightings.filter(member=member)
    noted = sighting.first()
    if member.is_organizer or (noted and noted.as_references):
        return
    if noted is None:
        note_sighting(member, topic)
    sighting.update(as_references=True)


def has_read_references(team: Team) -> bool:
    """Other than those of practice topics, through anyone who is or was in it."""
    read = [data["topic"] for data in revisions_of(team).filter(action=READ_REFERENCES).values_list("data", flat=True)]
    return team.campaign.topics.official().filter(Q(sightings__member__team=team) | Q(pk__in=read)).exists()


def in_blind_order(summaries: Iterable[Summary], member: Member, task: str) -> list[Summary]:
    """Random, different for each member and task, and the same on every visit."""
    return sorted(
        summaries, key=lambda summary: hashlib.sha256(f"{summary.token} {member.pk} {task}".encode()).digest()
    )
