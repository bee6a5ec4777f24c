"""What keeps writers independent and judges blind."""

import hashlib
from collections.abc import Iterable

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from annotation.campaigns.models import Activity, Member
from annotation.errors import ClosedError
from annotation.summaries.models import Sighting, Summary
from annotation.topics.models import Assignment, Task, Topic

OWN_REFERENCE = "your own reference"


def unwritten(assignments: QuerySet[Assignment]) -> QuerySet[Assignment]:
    written = Summary.objects.current().filter(
        is_reference=True, topic=OuterRef("topic"), summarizer__member=OuterRef("member")
    )
    return assignments.filter(~Exists(written), task=Task.REFERENCE)


def owed_references(members: Iterable[int]) -> set[tuple[int, int]]:
    """The (topic, member) pairs where one of these members has yet to submit a reference."""
    return set(unwritten(Assignment.objects.filter(member__in=set(members))).values_list("topic", "member"))


def awaiting_references(topics: Iterable[int]) -> set[int]:
    """The topics where a reference is still being written. Arriving amid the judging, it would be known as human."""
    is_open = Activity.objects.filter(
        Q(deadline=None) | Q(deadline__gt=timezone.now()), kind=Activity.Kind.REFERENCES, is_switched_on=True
    )
    assigned = Assignment.objects.filter(
        topic__in=set(topics), member__removed_at=None, topic__campaign__in=is_open.values("campaign")
    )
    return set(unwritten(assigned).values_list("topic", flat=True))


def require_own_reference_first(member: Member, topic: Topic) -> None:
    """Guards every page that shows other people's summaries of a topic, and notes that it has shown references."""
    if (topic.pk, member.pk) in owed_references([member.pk]):
        raise ClosedError("Submit your own reference for this topic first: this page shows other people's summaries.")
    if topic.summaries.current().filter(is_reference=True).exclude(topic__sightings__member=member).exists():
        Sighting.objects.get_or_create(topic=topic, member=member)


def in_blind_order(summaries: Iterable[Summary], member: Member, task: str) -> list[Summary]:
    """Random, different for each member and task, and the same on every visit."""
    return sorted(
        summaries, key=lambda summary: hashlib.sha256(f"{summary.token} {member.pk} {task}".encode()).digest()
    )
