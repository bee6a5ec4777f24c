from django.contrib import messages
from django.db.models import Count, Q, QuerySet
from django.http import FileResponse, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_GET, require_http_methods

from annotation.campaigns.access import MemberRequest, member_view
from annotation.campaigns.activities import activity_of
from annotation.campaigns.models import Activity, Member, Role
from annotation.errors import InputError
from annotation.formats.names import code_order
from annotation.jobs.archives import zip_download
from annotation.summaries.runs import actions
from annotation.summaries.runs.forms import RunForm
from annotation.summaries.runs.models import Upload
from annotation.summaries.runs.participant_files import participant_files


def run_form(request: MemberRequest) -> RunForm:
    return RunForm(request.member, *((request.POST, request.FILES) if request.method == "POST" else ()))


def accepted_uploads(member: Member) -> QuerySet[Upload]:
    """Newest first: a participant's own team's, or for an organizer every team's."""
    visible = Upload.objects.filter(Q(team__campaign=member.campaign) if member.is_organizer else Q(team=member.team))
    return visible.exclude(accepted_at=None).select_related("member").defer("content").order_by("-accepted_at")


def may_download(member: Member, submissions: Activity) -> bool:
    return member.is_organizer or submissions.is_switched_on or accepted_uploads(member).exists()


@require_http_methods(["GET", "POST"])
@member_view(Role.PARTICIPANT)
def submission(request: MemberRequest) -> HttpResponse:
    form = run_form(request)
    if upload := form.received():
        return redirect("upload", request.campaign.slug, upload.pk)
    submissions = activity_of(request.campaign, Activity.Kind.SUBMISSIONS)
    context = {
        "form": form,
        "activity": submissions,
        "may_download": may_download(request.member, submissions),
        "topic_count": request.campaign.topics.approved().count(),
        "uploads": accepted_uploads(request.member),
    }
    return render(request, "annotation/summaries/runs/submission.html", context)


@require_GET
@member_view(Role.PARTICIPANT, Role.ORGANIZER)
def download_topics(request: MemberRequest) -> FileResponse:
    if not may_download(request.member, activity_of(request.campaign, Activity.Kind.SUBMISSIONS)):
        raise InputError("The topics and documents can be downloaded once run submission opens.")
    return zip_download(f"{request.campaign.slug}-test-set", participant_files(request.campaign))


@require_http_methods(["GET", "POST"])
@member_view(Role.PARTICIPANT)
def upload(request: MemberRequest, upload: int) -> HttpResponse:
    found = get_object_or_404(Upload, pk=upload, team=request.member.team)
    entries = actions.entries_of(found)
    if request.method == "POST":
        actions.accept_upload(found, request.member, entries)
        messages.success(request, "Your run is submitted.")
        return redirect("upload", request.campaign.slug, found.pk)
    context = {"upload": found, "entries": entries, "is_current": found == accepted_uploads(request.member).first()}
    return render(request, "annotation/summaries/runs/upload.html", context)


@require_http_methods(["GET", "POST"])
@member_view(Role.ORGANIZER)
def runs(request: MemberRequest) -> HttpResponse:
    form = run_form(request)
    if upload := form.received():
        return redirect("replace-run", request.campaign.slug, upload.pk)
    written = Count("summaries", filter=Q(summaries__withdrawn_at=None) & ~Q(summaries__text=""))
    listed = request.campaign.summarizers.filter(is_human=False).annotate(written=written)
    latest = {upload.team_id: upload for upload in reversed(accepted_uploads(request.member))}
    teams = list(request.campaign.teams.order_by("name"))
    context = {
        "form": form,
        "runs": [(run, latest.get(run.team_id or 0)) for run in sorted(listed, key=lambda run: code_order(run.code))],
        "teams": teams,
        "silent_teams": [team for team in teams if team.pk not in latest],
        "topic_count": request.campaign.topics.approved().count(),
    }
    return render(request, "annotation/summaries/runs/runs.html", context)
