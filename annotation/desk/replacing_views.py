"""Replacing a text that carries marks or judgments: the organizer first sees what that voids."""

from collections.abc import Sequence

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods

from annotation.campaigns.access import MemberRequest, member_view
from annotation.campaigns.models import Role
from annotation.errors import InputError
from annotation.judging.models import Judgment
from annotation.pyramids.voiding import marks_on
from annotation.summaries.models import Summary
from annotation.summaries.references.actions import reopen
from annotation.summaries.runs import actions as runs
from annotation.summaries.runs.models import Upload
from annotation.text.phrases import counted, listed


def voided_by_replacing(summaries: Sequence[Summary]) -> str:
    judgments = Judgment.objects.filter(summary__in=summaries).count()
    return listed([*([counted(judgments, "judgment")] if judgments else []), *marks_on(summaries)])


def require_seen(request: MemberRequest, voided: str) -> None:
    if request.POST.get("voided", "") != voided:
        raise InputError("More work has been done on this text since you opened the page. Check what it voids now.")


@require_http_methods(["GET", "POST"])
@member_view(Role.ORGANIZER)
def reopen_reference(request: MemberRequest, token: str) -> HttpResponse:
    summary = get_object_or_404(Summary.objects.of(request.campaign), token=token, is_reference=True)
    voided = voided_by_replacing([summary])
    if request.method == "GET":
        return render(request, "annotation/desk/reopen.html", {"summary": summary, "voided": voided})
    require_seen(request, voided)
    reopen(summary, request.member, voiding=True)
    messages.success(request, f"Reference {summary.summarizer.code} is with its writer again.")
    return redirect("topic-plan", request.campaign.slug, summary.topic_id)


@require_http_methods(["GET", "POST"])
@member_view(Role.ORGANIZER)
def replace_run(request: MemberRequest, upload: int) -> HttpResponse:
    found = get_object_or_404(Upload, pk=upload, team__campaign=request.campaign, member=request.member)
    if found.accepted_at:
        return redirect("runs", request.campaign.slug)
    entries = runs.entries_of(found)
    voided = voided_by_replacing(runs.summaries_replaced_by(found, entries))
    if request.method == "GET":
        context = {"upload": found, "entries": entries, "voided": voided}
        return render(request, "annotation/desk/replace_run.html", context)
    require_seen(request, voided)
    runs.accept_upload(found, request.member, entries, voiding=True)
    messages.success(request, f"{found.name} is now the run of {found.team.name}.")
    return redirect("runs", request.campaign.slug)


@require_http_methods(["GET", "POST"])
@member_view(Role.ORGANIZER)
def withdraw_run(request: MemberRequest, run: int) -> HttpResponse:
    found = get_object_or_404(request.campaign.summarizers, pk=run, is_human=False)
    voided = voided_by_replacing(list(found.summaries.current()))
    if request.method == "GET":
        return render(request, "annotation/desk/withdraw_run.html", {"run": found, "voided": voided})
    if not found.is_withdrawn:
        require_seen(request, voided)
        runs.withdraw_run(found, request.member)
    return redirect("runs", request.campaign.slug)
