"""The accepted uploads that a member may see, and what has become of each."""

from typing import NamedTuple

from django.db.models import Q

from annotation.campaigns.models import Member
from annotation.summaries.models import Summarizer
from annotation.summaries.runs.models import Upload


class Receipt(NamedTuple):
    upload: Upload
    state: str  # current, replaced or withdrawn
    run: Summarizer


def receipts_for(member: Member) -> list[Receipt]:
    """Newest first: a participant's own team's, or for an organizer every team's."""
    visible = Q(team__campaign=member.campaign) if member.is_organizer else Q(team=member.own_team)
    runs = {(run.team_id, run.priority): run for run in Summarizer.objects.filter(visible)}
    uploads = Upload.objects.filter(visible).exclude(accepted_at=None).select_related("member", "team")
    receipts, seen = [], set()
    for upload in uploads.defer("content").order_by("-accepted_at"):
        run = runs[upload.team_id, upload.priority]
        receipts.append(
            Receipt(upload, "replaced" if run in seen else "withdrawn" if run.is_withdrawn else "current", run)
        )
        seen.add(run)
    return receipts


def unconfirmed_upload(member: Member) -> Upload | None:
    """The team's last upload, if its warnings are still waiting for an answer."""
    last = member.own_team.uploads.filter(member__team=member.team).defer("content").order_by("pk").last()
    return last if last and last.accepted_at is None else None
