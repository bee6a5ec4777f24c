"""What the writing page shows, in a fixed number of queries."""

from typing import Any

from django.db.models import F

from annotation.campaigns.models import Member
from annotation.summaries.references import standing
from annotation.summaries.references.forms import LONGEST_TEXT
from annotation.summaries.references.models import Draft, DraftRevision
from annotation.topics.models import Topic


def own_draft(topic: Topic, member: Member) -> Draft | None:
    return Draft.objects.filter(topic=topic, member=member).first()


def cluster_context(topic: Topic, draft: Draft | None) -> dict[str, Any]:
    marks: dict[str, Any] = {"read": [], "highlights": [], "place": {}}
    if draft:
        highlights = draft.highlights.filter(removed_at=None, document__clusters__topic=topic)
        marks = {
            "read": list(draft.read_documents.filter(clusters__topic=topic).values_list("pk", flat=True)),
            "highlights": list(highlights.values("document", "start", "end")),
            "place": draft.place,
        }
    return {"documents": list(topic.documents()), "marks": marks}


def writing_context(topic: Topic, member: Member, draft: Draft | None) -> dict[str, Any]:
    reference = standing.submitted_reference(topic, member)
    is_open = standing.is_writing_open(member)
    revisions = DraftRevision.objects.filter(draft=draft)
    written = reference or draft
    text = written.text if written else ""
    is_editable = is_open and not reference
    late = revisions.filter(kind=DraftRevision.Kind.LATE, written_at__gt=F("draft__written_at"))
    context: dict[str, Any] = {
        "draft": draft,
        "text": text,
        "longest_text": LONGEST_TEXT,
        "reference": reference,
        "is_open": is_open,
        "is_editable": is_editable,
        "rival": revisions.filter(awaits_choice=True).first() if is_editable else None,
        "has_late_text": late.exists(),
    }
    if reference:
        is_blind = standing.must_stay_blind(topic, member)
        has_asked = topic.sightings.filter(member=member, as_references=True).exists()
        context |= {
            "obstacle": standing.obstacle_to_reopening(reference, member),
            "is_blind": is_blind,
            "has_asked": has_asked,
            "others": standing.texts_by_others(topic, member) if has_asked and not is_blind else [],
        }
    return context
