"""What a writer has submitted, may take back and may see of the others."""

from django.db.models import Q, QuerySet

from annotation.campaigns.activities import activity_of
from annotation.campaigns.models import Activity, Member
from annotation.summaries.blindness import in_blind_order
from annotation.summaries.models import Summary
from annotation.topics.models import Task, Topic

BLIND_TASKS = (Task.RESPONSIVENESS, Task.QUALITY, Task.MARKING)


def submitted_reference(topic: Topic, member: Member) -> Summary | None:
    return Summary.objects.current().filter(topic=topic, is_reference=True, summarizer__member=member).first()


def is_writing_open(member: Member) -> bool:
    return activity_of(member.campaign, Activity.Kind.REFERENCES).is_open


def references_by_others(topic_id: int, member: Member) -> QuerySet[Summary]:
    """Withdrawn ones included."""
    return Summary.objects.filter(topic=topic_id, is_reference=True).exclude(summarizer__member=member)


def obstacle_to_reopening(reference: Summary, writer: Member) -> str:
    """Why the writer cannot reopen their own reference, or nothing if they can."""
    could_be_seen = Q(withdrawn_at=None) | Q(withdrawn_at__gt=reference.created_at)
    if reference.is_marked:
        return "It is already being judged or marked, so only an organizer can reopen it."
    if references_by_others(reference.topic_id, writer).filter(could_be_seen).exists():
        return "Another reference for this topic has been submitted, so only an organizer can reopen yours."
    if not is_writing_open(writer):
        return "Reference writing is closed, so only an organizer can reopen it."
    return ""


def must_stay_blind(topic: Topic, member: Member) -> bool:
    """Whoever judges or marks a topic must not learn which of its summaries are human."""
    return member.assignments.filter(topic=topic, task__in=BLIND_TASKS).exists()


def texts_by_others(topic: Topic, member: Member) -> list[str]:
    """For a member who has submitted and need not stay blind. The order says nothing of who wrote them."""
    others = references_by_others(topic.pk, member).filter(withdrawn_at=None).select_related("topic__campaign")
    return [reference.cut_text for reference in in_blind_order(others, member, Task.REFERENCE)]
