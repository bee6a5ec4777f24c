"""A writer's private marks on the cluster. They change no result, so they are taken at any time."""

from django.db import transaction
from django.utils import timezone

from annotation.campaigns.models import Member
from annotation.corpus.models import Document
from annotation.errors import InputError
from annotation.summaries.references.actions import locked_draft
from annotation.topics.models import Topic


def cluster_document(topic: Topic, document_id: int) -> Document:
    document = topic.documents().filter(pk=document_id).first()
    if document is None:
        raise InputError("This document is no longer in the topic's cluster. Reload the page.")
    return document


@transaction.atomic
def mark_read(topic: Topic, member: Member, *, document: int, is_read: bool) -> None:
    marks = locked_draft(topic, member).read_documents
    (marks.add if is_read else marks.remove)(cluster_document(topic, document))


@transaction.atomic
def set_highlight(topic: Topic, member: Member, *, document: int, start: int, end: int, is_removed: bool) -> None:
    if not start < end <= len(cluster_document(topic, document).text):
        raise InputError("This passage is not in the document. Reload the page.")
    locked_draft(topic, member).highlights.update_or_create(
        document_id=document, start=start, end=end, defaults={"removed_at": timezone.now() if is_removed else None}
    )


@transaction.atomic
def remember_place(topic: Topic, member: Member, place: dict[str, float]) -> None:
    draft = locked_draft(topic, member)
    draft.place = place
    draft.save(update_fields=["place"])
