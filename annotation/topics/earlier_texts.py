"""The texts that an author has typed over, so that a slip or a choice between two tabs can be taken back."""

import uuid
from datetime import timedelta
from itertools import pairwise

from django.db import transaction

from annotation.campaigns.models import Member
from annotation.history.actions import revisions_of
from annotation.history.models import Revision
from annotation.topics.drafting import write_text
from annotation.topics.models import Topic

FIELDS = ("title", "narrative", "notes")
PAUSE = timedelta(minutes=5)
LARGE_DELETION = 15  # characters
WRITES_READ = 3000


def typed_revisions(topic: Topic) -> list[Revision]:
    typed = revisions_of(topic).filter(action__in=["write", "write rival"], data__field__in=FIELDS)
    return list(typed[:WRITES_READ])


def earlier_texts(topic: Topic) -> list[Revision]:
    """Newest first. Of the many saves of one spell of typing, the last, and any before a deletion or a conflict."""
    typed = typed_revisions(topic)
    kept: dict[tuple[str, str], Revision] = {}
    for field in FIELDS:
        own = [revision for revision in typed if revision.data["field"] == field]
        for revision in own[:1] + [older for newer, older in pairwise(own) if is_worth_keeping(older, newer)]:
            if revision.data["text"].strip() and revision.data["text"] != getattr(topic, field):
                kept.setdefault((field, revision.data["text"]), revision)
    return sorted(kept.values(), key=lambda revision: -revision.pk)


def is_worth_keeping(older: Revision, newer: Revision) -> bool:
    before, after = older.data["text"], newer.data["text"]
    is_rewritten = len(before) - len(after) >= LARGE_DELETION or not after.startswith(before[: len(before) // 2])
    return is_rewritten or older.action != newer.action or newer.created_at - older.created_at > PAUSE


@transaction.atomic
def restore_text(topic: Topic, by: Member, revision: Revision) -> None:
    field, text = revision.data["field"], revision.data["text"]
    write_text(topic, by, field=field, text=text, base=topic.field_versions.get(field, ""), version=uuid.uuid4().hex)
