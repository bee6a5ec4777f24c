from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from annotation.campaigns.access import MemberRequest, member_view
from annotation.campaigns.activities import extend_deadline
from annotation.campaigns.models import Role
from annotation.formats.names import code_order
from annotation.history.validation import cleaned
from annotation.summaries.runs import actions
from annotation.summaries.runs.forms import ExtensionForm, PracticeForm
from annotation.summaries.runs.models import ORACLE
from annotation.summaries.runs.receipts import receipts_for
from annotation.summaries.runs.views import run_form
from annotation.topics.practice import set_practice_topics


@require_http_methods(["GET", "POST"])
@member_view(Role.ORGANIZER)
def runs(request: MemberRequest) -> HttpResponse:
    form = run_form(request)
    if upload := form.received():
        return redirect("replace-run", request.campaign.slug, upload.pk)
    written = Count("summaries", filter=Q(summaries__withdrawn_at=None, summaries__text__gt=""))
    listed = request.campaign.summarizers.filter(is_human=False).exclude(system=ORACLE).annotate(written=written)
    receipts = receipts_for(request.member)
    context = {
        "form": form,
        "runs": [
            (run, [each.upload for each in receipts if each.run == run])
            for run in sorted(listed, key=lambda run: code_order(run.code))
        ],
        "teams": request.campaign.teams.annotate(run_count=Count("runs", filter=Q(runs__is_withdrawn=False))).order_by(
            "name"
        ),
        "topics": request.campaign.topics.approved(),
    }
    return render(request, "annotation/summaries/runs/runs.html", context)


@require_POST
@member_view(Role.ORGANIZER)
def restore(request: MemberRequest, run: int) -> HttpResponse:
    actions.restore_run(get_object_or_404(request.campaign.summarizers, pk=run), request.member)
    return redirect("runs", request.campaign.slug)


@require_POST
@member_view(Role.ORGANIZER)
def extend(request: MemberRequest, team: int) -> HttpResponse:
    found = get_object_or_404(request.campaign.teams, pk=team)
    if until := cleaned(ExtensionForm(request.POST))["until"]:
        actions.require_unexposed(found)
    extend_deadline(found, until, request.member)
    messages.success(request, f"{found.name} has {'its own' if found.extended_until else 'the common'} deadline.")
    return redirect("runs", request.campaign.slug)


@require_POST
@member_view(Role.ORGANIZER)
def choose_practice(request: MemberRequest) -> HttpResponse:
    set_practice_topics(request.campaign, by=request.member, **cleaned(PracticeForm(request.campaign, request.POST)))
    messages.success(request, "The practice set is changed. Once a team has fetched a topic, it stays in the set.")
    return redirect("runs", request.campaign.slug)
