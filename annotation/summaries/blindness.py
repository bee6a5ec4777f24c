"""What keeps writers independent and judges blind."""

import hashlib
from collections.abc import Iterable

from annotation.campaigns.models import Member
from annotation.errors import InputError
from annotation.summaries.models import Summary
from annotation.topics.models import Assignment, Task, Topic

OWN_REFERENCE = "your own reference"


def owed_references(members: Iterable[int]) -> set[tuple[int, int]]:
    """The (topic, member) pairs where one of these members has yet to submit a reference."""
    members = set(members)
    assigned = Assignment.objects.filter(task=Task.REFERENCE, member__in=members).values_list("topic", "member")
    written = Summary.objects.current().filter(is_reference=True, summarizer__member__in=members)
    return set(assigned) - set(written.values_list("topic", "summarizer__member"))


def require_own_reference_first(member: Member, topic: Topic) -> None:
    """Guards every page that shows other people's summaries of a topic."""
    if (topic.pk, member.pk) in owed_references([member.pk]):
        raise InputError("Submit your own reference for this topic first: this page shows other people's summaries.")


def in_blind_order(summaries: Iterable[Summary], member: Member, task: str) -> list[Summary]:
    """Random, different for each member and task, and the same on every visit."""
    return sorted(
        summaries, key=lambda summary: hashlib.sha256(f"{summary.token} {member.pk} {task}".encode()).digest()
    )
