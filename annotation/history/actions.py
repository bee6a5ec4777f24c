from datetime import timedelta
from typing import Any

from django.db.models import Model, QuerySet
from django.utils import timezone

from annotation.history.models import HandledRequest, Revision

REPEATS_EXPECTED_FOR = timedelta(days=30)


def subject_name(subject: Model) -> str:
    return f"{subject._meta.model_name}:{subject.pk}"


def record(subject: Model, author: Model | None, action: str, /, **data: Any) -> Revision:
    """Notes a change by a member. One without an author came from a command."""
    author_id = author.pk if author else None
    return Revision.objects.create(subject=subject_name(subject), author_id=author_id, action=action, data=data)


def revisions_of(subject: Model) -> QuerySet[Revision]:
    """Newest first."""
    return Revision.objects.filter(subject=subject_name(subject)).order_by("-pk")


def forget_old_answers() -> None:
    HandledRequest.objects.filter(created_at__lt=timezone.now() - REPEATS_EXPECTED_FOR, refused_body="").delete()
