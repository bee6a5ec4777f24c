from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_GET, require_http_methods

from annotation.campaigns.access import MemberRequest, member_view
from annotation.campaigns.agreement import needs_agreement
from annotation.campaigns.models import Role
from annotation.errors import InputError
from annotation.summaries.runs.forms import content_of
from annotation.text.matching import DEFAULT_MATCHER
from evaluation.automatic.pyramids import FAMILY, ON_PYRAMID, matcher_in
from evaluation.releases.models import Trial
from evaluation.releases.reading import release_for, released_edition
from evaluation.releases.trials import score_trial

TRIALS_LISTED = 50


class TrialForm(forms.Form):
    file = forms.FileField(label="Run file", allow_empty_file=True)


@require_GET
@member_view(Role.ORGANIZER, Role.PARTICIPANT)
def latest(request: MemberRequest) -> HttpResponse:
    if needs_agreement(request.member):
        return redirect("agreement", request.campaign.slug)
    return redirect("release", request.campaign.slug, release_for(request.member).number)


@require_http_methods(["GET", "POST"])
@member_view(Role.PARTICIPANT)
def trials(request: MemberRequest) -> HttpResponse:
    form = TrialForm(request.POST, request.FILES) if request.method == "POST" else TrialForm()
    if form.is_valid():
        try:
            scored = score_trial(request.member, *content_of(form.cleaned_data["file"]))
        except InputError as error:
            form.add_error("file", str(error))
        else:
            return redirect("trial", request.campaign.slug, scored.pk)
    earlier = Trial.objects.filter(team=request.member.team).defer("topics")[:TRIALS_LISTED]
    return render(request, "evaluation/releases/trials.html", {"form": form, "trials": earlier})


@require_GET
@member_view(Role.PARTICIPANT)
def trial(request: MemberRequest, trial: int) -> HttpResponse:
    found = get_object_or_404(Trial, pk=trial, team=request.member.team)
    rows = released_edition(found.release, request.member).rows() if found.release else []
    official = [cell for row in rows if not row.summarizer.is_human for cell in row.cells]
    matcher = matcher_in(found.release.edition["signatures"].get(FAMILY, "")) if found.release else ""
    if other_matcher := "" if matcher == DEFAULT_MATCHER else matcher:
        official = [cell for cell in official if cell.column.measure != ON_PYRAMID]  # another matcher's do not compare
    standings = []
    for measure, mean in found.means:
        others = [cell.mean for cell in official if cell.column.measure == measure and cell.mean is not None]
        standings.append((measure, mean, sum(round(other, 5) > round(mean, 5) for other in others), len(others)))
    context = {"trial": found, "standings": standings, "other_matcher": other_matcher}
    return render(request, "evaluation/releases/trial.html", context)
