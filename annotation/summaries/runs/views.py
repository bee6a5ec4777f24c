"""A participant's pages."""

import io

from django.contrib import messages
from django.http import FileResponse, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_GET, require_http_methods

from annotation.campaigns.access import MemberRequest, member_view
from annotation.campaigns.activities import submissions_for
from annotation.campaigns.agreement import needs_agreement
from annotation.campaigns.models import Role
from annotation.summaries.runs import actions
from annotation.summaries.runs.forms import RunForm
from annotation.summaries.runs.models import Upload
from annotation.summaries.runs.participant_files import download_for, has_test_set
from annotation.summaries.runs.receipts import receipts_for, unconfirmed_upload


def run_form(request: MemberRequest) -> RunForm:
    return RunForm(request.member, *((request.POST, request.FILES) if request.method == "POST" else ()))


@require_http_methods(["GET", "POST"])
@member_view(Role.PARTICIPANT)
def submission(request: MemberRequest) -> HttpResponse:
    form = run_form(request)
    if upload := form.received():
        return redirect("upload", request.campaign.slug, upload.pk)
    context = {
        "form": form,
        "activity": submissions_for(request.member),
        "has_test_set": has_test_set(request.member),
        "needs_agreement": needs_agreement(request.member),
        "topic_count": request.campaign.topics.approved().count(),
        "receipts": receipts_for(request.member),
        "unconfirmed": unconfirmed_upload(request.member),
    }
    return render(request, "annotation/summaries/runs/submission.html", context)


@require_GET
@member_view(Role.PARTICIPANT, Role.ORGANIZER)
def download_topics(request: MemberRequest) -> FileResponse:
    return download_for(request.member)


@require_http_methods(["GET", "POST"])
@member_view(Role.PARTICIPANT)
def upload(request: MemberRequest, upload: int) -> HttpResponse:
    found = get_object_or_404(Upload, pk=upload, team=request.member.team)
    entries = actions.entries_of(found)
    if request.method == "POST":
        actions.accept_upload(found, request.member, entries)
        messages.success(request, "Your run is submitted.")
        return redirect("upload", request.campaign.slug, found.pk)
    receipt = next((each for each in receipts_for(request.member) if each.upload == found), None)
    context = {"upload": found, "entries": entries, "receipt": receipt}
    return render(request, "annotation/summaries/runs/upload.html", context)


@require_GET
@member_view(Role.PARTICIPANT, Role.ORGANIZER)
def uploaded_file(request: MemberRequest, upload: int) -> FileResponse:
    teams = request.campaign.teams.all() if request.member.is_organizer else [request.member.team]
    found = get_object_or_404(Upload, pk=upload, team__in=teams)
    return FileResponse(
        io.BytesIO(found.content), as_attachment=True, filename=found.name, content_type="application/octet-stream"
    )
