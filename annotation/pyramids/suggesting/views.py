from django.contrib import messages
from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_GET, require_http_methods

from annotation.campaigns.access import MemberRequest, member_view, posted
from annotation.campaigns.models import Role
from annotation.errors import InputError
from annotation.pyramids.access import ANNOTATORS, BUILDING, frozen_pyramid_of, pyramid_of, topic_to_work_on
from annotation.pyramids.models import MarkingPlan
from annotation.pyramids.suggesting.actions import set_suggestions
from annotation.pyramids.suggesting.background import ask_for
from annotation.pyramids.suggesting.forms import SuggestionsForm
from annotation.pyramids.suggesting.rates import decisions_csv, rate_tables
from annotation.pyramids.suggesting.subjects import Subjects
from annotation.topics.models import Task

PEERS_AT_ONCE = 2  # the open one and the next


@require_GET
@member_view(*ANNOTATORS)
def for_marking(request: MemberRequest, topic: int) -> HttpResponse:
    pyramid = frozen_pyramid_of(topic_to_work_on(request.member, topic, Task.MARKING))
    return JsonResponse(ask_for(Subjects(pyramid, request.member), request.GET.getlist("peer")[:PEERS_AT_ONCE]))


@require_GET
@member_view(*ANNOTATORS)
def for_building(request: MemberRequest, topic: int) -> HttpResponse:
    pyramid = pyramid_of(topic_to_work_on(request.member, topic, *BUILDING))
    return JsonResponse(ask_for(Subjects(pyramid, request.member), ["draft", "duplicates"]))


@require_http_methods(["GET", "POST"])
@member_view(Role.ORGANIZER)
def overview(request: MemberRequest) -> HttpResponse:
    plan = MarkingPlan.of(request.campaign)
    form = SuggestionsForm(posted(request), plan, may_name_model=request.user.is_superuser)
    if form.is_valid():
        try:
            set_suggestions(request.member, **form.cleaned_data)
        except InputError as error:
            form.add_error("matcher", str(error))
        else:
            messages.success(request, f"Saved. Suggestions are {'on' if form.cleaned_data['suggests'] else 'off'}.")
            return redirect("suggestions", request.campaign.slug)
    context = {"form": form, "plan": plan, **rate_tables(request.campaign)}
    return render(request, "annotation/pyramids/suggestions.html", context)


@require_GET
@member_view(Role.ORGANIZER)
def decisions(request: MemberRequest) -> HttpResponse:
    disposition = content_disposition_header(True, f"{request.campaign.slug}-suggestions.csv")
    headers = {"Content-Disposition": disposition}
    return HttpResponse(decisions_csv(request.campaign), content_type="text/csv; charset=utf-8", headers=headers)
