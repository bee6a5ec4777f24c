from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from annotation.campaigns.access import MemberRequest, member_view, posted
from annotation.campaigns.activities import activity_of
from annotation.campaigns.models import Activity, Role
from annotation.errors import InputError
from annotation.pyramids import building
from annotation.pyramids.access import frozen_pyramid_of, topic_to_look_at
from annotation.pyramids.content import FrozenPyramid
from annotation.pyramids.models import MarkingPlan, Pyramid
from annotation.pyramids.organizing import actions
from annotation.pyramids.organizing.adjudication import Comparison, adjudicate, withdraw_adjudication
from annotation.pyramids.organizing.forms import PeopleForm, PlanForm, ReferencesForm
from annotation.pyramids.organizing.progress import progress_of
from annotation.pyramids.passages import parts_by_text, passages_of
from annotation.pyramids.touching import reweighted_marks, weights_of
from annotation.summaries.models import Summary
from annotation.topics.models import Task
from annotation.topics.paging import page_of_topics

CHOICES_CHANGED = "The choices have changed since this page was loaded. Please choose again."


@require_http_methods(["GET", "POST"])
@member_view(Role.ORGANIZER)
def overview(request: MemberRequest) -> HttpResponse:
    form = PlanForm(posted(request), request.campaign)
    if form.is_valid():
        is_checklist, skipped = form.cleaned_data["mode"] == "checklist", form.cleaned_data["skipped"]
        actions.set_marking_plan(request.campaign, request.member, is_checklist=is_checklist, skipped=skipped)
        messages.success(request, "Saved how the peers are marked.")
        return redirect("pyramids", request.campaign.slug)
    page = page_of_topics(request, list(request.campaign.topics.approved()))
    context = {
        "page": page,
        "form": form,
        "plan": MarkingPlan.of(request.campaign),
        "rows": progress_of(list(page)),
        "activity": activity_of(request.campaign, Activity.Kind.PYRAMIDS),
    }
    return render(request, "annotation/pyramids/overview.html", context)


@require_GET
@member_view(Role.ORGANIZER)
def topic_page(request: MemberRequest, topic: int) -> HttpResponse:
    chosen = topic_to_look_at(request.member, topic)
    (row,) = progress_of([chosen])
    context = {
        "topic": chosen,
        "row": row,
        "next_stages": building.next_stages(row.pyramid, request.member) if row.pyramid else {},
        "people_form": PeopleForm(None, chosen),
        "references_form": ReferencesForm(None, chosen, row.pyramid),
    }
    return render(request, "annotation/pyramids/topic.html", context)


@require_POST
@member_view(Role.ORGANIZER)
def set_people(request: MemberRequest, topic: int) -> HttpResponse:
    chosen = topic_to_look_at(request.member, topic)
    form = PeopleForm(request.POST, chosen)
    if not form.is_valid():
        raise InputError(CHOICES_CHANGED)
    actions.set_people(chosen, form.cleaned_data, request.member)
    messages.success(request, "Saved who works on this pyramid.")
    judges = chosen.assignments.filter(task__in=[Task.RESPONSIVENESS, Task.QUALITY]).values("member")
    for member in request.campaign.members.filter(pk__in=judges):
        if any(member in people for people in form.cleaned_data.values()):
            messages.warning(request, f"{member} will judge this topic knowing which summaries are human.")
    return redirect("pyramid-topic", request.campaign.slug, topic)


@require_POST
@member_view(Role.ORGANIZER)
def set_references(request: MemberRequest, topic: int) -> HttpResponse:
    chosen = topic_to_look_at(request.member, topic)
    pyramid = Pyramid.objects.filter(topic=chosen).first()
    form = ReferencesForm(request.POST, chosen, pyramid)
    if not form.is_valid():
        raise InputError(CHOICES_CHANGED)
    weights = weights_of(pyramid) if pyramid else {}
    building.choose_references(chosen, form.cleaned_data["references"], request.member)
    messages.success(request, "Saved the pyramid's references.")
    if pyramid and (touched := reweighted_marks(pyramid, weights)):
        messages.warning(request, f"This changes the weight of {touched}.")
    return redirect("pyramid-topic", request.campaign.slug, topic)


def peer_of(request: MemberRequest, topic: int, token: str) -> Summary:
    peers = Summary.objects.of(request.campaign).select_related("topic", "summarizer")
    return get_object_or_404(peers, topic=topic, token=token)


@require_http_methods(["GET", "POST"])
@member_view(Role.ORGANIZER)
def adjudication(request: MemberRequest, topic: int, token: str) -> HttpResponse:
    peer = peer_of(request, topic, token)
    pyramid = FrozenPyramid(frozen_pyramid_of(peer.topic))
    comparison = Comparison.of(pyramid, peer)
    if request.method == "GET":
        return render(request, "annotation/pyramids/adjudication.html", comparison_context(pyramid, peer, comparison))
    if request.POST.get("digest") != comparison.digest:
        raise InputError("The marks changed while you were comparing them. Please look again.")
    sides = {str(side): side for side in range(len(comparison.annotations))}
    choices = {uid: sides.get(request.POST.get(f"scu-{uid}", "")) for uid in comparison.marks}
    adjudicate(pyramid, peer, comparison, choices, request.member)
    messages.success(request, "Adjudicated.")
    if waiting := progress_of([peer.topic])[0].to_adjudicate:
        return redirect("adjudication", request.campaign.slug, topic, waiting[0].token)
    return redirect("pyramid-topic", request.campaign.slug, topic)


def comparison_context(pyramid: FrozenPyramid, peer: Summary, comparison: Comparison) -> dict[str, Any]:
    scus = {scu.uid: scu for scu in pyramid.record.scus}
    settled = peer.peer_annotations.filter(is_adjudication=True).first()
    has_lapsed = settled is not None and settled.checked_up_to is None
    kept = [mark.scu for mark in pyramid.marks_of(settled)] if settled and not has_lapsed else None
    rows = [
        {
            "uid": uid,
            "scu": None if uid is None else scus[uid],
            "is_disputed": comparison.is_disputed(uid),
            "parts": parts_by_text(sides),
            "sides": [
                {
                    "count": len(side),
                    "wordings": passages_of(side, annotation.text),
                    "was_chosen": kept is not None and kept.count(uid) == comparison.times(side),
                }
                for side, annotation in zip(sides, comparison.annotations, strict=True)
            ],
        }
        for uid, sides in comparison.marks.items()
    ]
    return {
        "topic": peer.topic,
        "peer": peer,
        "comparison": comparison,
        "is_adjudicated": kept is not None,
        "has_lapsed": has_lapsed,
        "disputed": [row for row in rows if row["is_disputed"]],
        "agreed": [row for row in rows if not row["is_disputed"]],
        "texts": [annotation.text for annotation in comparison.annotations],
    }


@require_POST
@member_view(Role.ORGANIZER)
def reopen(request: MemberRequest, topic: int, token: str) -> HttpResponse:
    withdraw_adjudication(peer_of(request, topic, token), request.member)
    messages.success(request, "The annotations count as their mean again.")
    return redirect("pyramid-topic", request.campaign.slug, topic)
