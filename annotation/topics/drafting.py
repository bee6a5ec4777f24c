"""What an author does on the workbench: mark documents and type."""

from django.db import transaction

from annotation.campaigns.models import Member
from annotation.corpus.models import Document
from annotation.history.actions import record
from annotation.topics.actions import lock_for_author
from annotation.topics.candidates import Mark
from annotation.topics.models import RivalText, Topic


@transaction.atomic
def mark_document(topic: Topic, by: Member, document: Document, mark: Mark) -> None:
    lock_for_author(topic)
    if mark == Mark.UNREAD:
        topic.verdicts.filter(document=document).delete()
    else:
        topic.verdicts.update_or_create(document=document, defaults={"is_relevant": mark != Mark.IRRELEVANT})
    if mark == Mark.CLUSTER:
        topic.cluster.get_or_create(document=document)
    else:
        topic.cluster.filter(document=document).delete()
    record(topic, by, "mark", document=document.number, mark=mark)


@transaction.atomic
def write_text(
    topic: Topic, by: Member, *, field: str, text: str, base: str, version: str, settles: int | None = None
) -> RivalText | None:
    """Saves one field. A stale write leaves the field alone and is kept as a rival, which a later write `settles`."""
    lock_for_author(topic)
    rivals = topic.rival_texts.filter(field=field)
    # Someone who types on after a conflict builds on their rival text, and so replaces it.
    continued = rivals.filter(version=base).first()
    if base != topic.field_versions.get(field, "") and text != getattr(topic, field):
        rival = continued or RivalText(topic=topic, field=field)
        rival.text, rival.version = text, version
        rival.save()
        record(topic, by, "write rival", field=field, text=text)
        return rival
    rivals.filter(pk__in=[settles or 0, continued.pk if continued else 0]).delete()
    setattr(topic, field, text)
    topic.field_versions[field] = version
    topic.save(update_fields=[field, "field_versions"])
    record(topic, by, "write", field=field, text=text)
    return None
