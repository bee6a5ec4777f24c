"""The workbench: building, reviewing and marking."""

from django.contrib import messages
from django.http import HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_GET, require_POST

from annotation.campaigns.access import MemberRequest, member_view, referring_page
from annotation.campaigns.models import Role
from annotation.history.saving import Write, background_save, conflict
from annotation.pyramids import building, marking, page_data
from annotation.pyramids.access import (
    ANNOTATORS,
    BUILDING,
    frozen_pyramid_of,
    pyramid_of,
    topic_to_look_at,
    topic_to_work_on,
)
from annotation.pyramids.edits import Edit, StaleEditError
from annotation.pyramids.models import PeerAnnotation, Pyramid
from annotation.summaries.blindness import note_shown_as_references
from annotation.topics.models import Task

STAGE_NEWS: dict[str, str] = {
    Pyramid.Stage.BUILDING: "The pyramid is with its builder.",
    Pyramid.Stage.REVIEW: "The pyramid is with its reviewer.",
    Pyramid.Stage.FROZEN: "The pyramid is frozen, and peers can be marked.",
}


@require_GET
@member_view(*Role)
def workbench(request: MemberRequest, topic: int, task: Task) -> HttpResponse:
    chosen = topic_to_look_at(request.member, topic, task)
    if not request.member.is_organizer:
        building.begin_pyramid(chosen, request.member)
    pyramid = pyramid_of(chosen)
    note_shown_as_references(request.member, chosen)
    context = {
        "topic": chosen,
        "pyramid": pyramid,
        "is_review": task == Task.REVIEW,
        "next_stages": building.next_stages(pyramid, request.member),
        "data": page_data.building_data(pyramid, request.member),
    }
    return render(request, "annotation/pyramids/building.html", context)


@require_GET
@member_view(*Role)
def pyramid_state(request: MemberRequest, topic: int) -> HttpResponse:
    chosen = topic_to_look_at(request.member, topic, *BUILDING)
    if request.GET.get("known") in list(Pyramid.objects.filter(topic=chosen).values_list("version", flat=True)):
        return HttpResponse(status=204)
    return JsonResponse(page_data.pyramid_data(pyramid_of(chosen)))


@member_view(*ANNOTATORS)
@background_save
def edit_pyramid(request: MemberRequest, write: Write, topic: int) -> HttpResponse:
    pyramid = building.locked_pyramid(topic_to_work_on(request.member, topic, *BUILDING))
    missed_others = pyramid.version != write.base
    if refusal := building.edit_pyramid(pyramid, Edit.read(write), request.member):
        return conflict(refusal)
    return JsonResponse({"isBehind": missed_others})


@require_POST
@member_view(*Role)
def set_stage(request: MemberRequest, topic: int) -> HttpResponse:
    stage = request.POST.get("stage", "")
    building.move_to_stage(topic_to_look_at(request.member, topic, *BUILDING), stage, request.member)
    messages.success(request, STAGE_NEWS[stage])
    return redirect(referring_page(request))


@require_GET
@member_view(*ANNOTATORS)
def marking_page(request: MemberRequest, topic: int) -> HttpResponse:
    chosen = topic_to_work_on(request.member, topic, Task.MARKING)
    data = page_data.marking_data(frozen_pyramid_of(chosen), request.member)
    note_shown_as_references(request.member, chosen)
    return render(request, "annotation/pyramids/marking.html", {"topic": chosen, "data": data})


@require_GET
@member_view(*ANNOTATORS)
def marking_state(request: MemberRequest, topic: int, token: str) -> HttpResponse:
    chosen = topic_to_work_on(request.member, topic, Task.MARKING)
    peer = get_object_or_404(marking.peers_for(request.member, chosen), token=token)
    own = peer.peer_annotations.filter(annotator=request.member, is_adjudication=False).first() or PeerAnnotation()
    if own.version == request.GET.get("known"):
        return HttpResponse(status=204)
    return JsonResponse(page_data.board_data(own))


@member_view(*ANNOTATORS)
@background_save
def edit_marks(request: MemberRequest, write: Write, topic: int, token: str) -> HttpResponse:
    chosen = topic_to_work_on(request.member, topic, Task.MARKING)
    peer = get_object_or_404(marking.peers_for(request.member, chosen), token=token)
    pyramid = get_object_or_404(Pyramid.objects.defer("items"), topic=chosen)
    edit, has_spans = Edit.read(write), write.data.get("hasSpans") is not False
    try:
        earlier_version = marking.edit_marks(pyramid, peer, edit, request.member, has_spans=has_spans)
    except StaleEditError:
        return conflict(f"You had changed the same thing in another window, so this was not applied: {edit.says}.")
    return JsonResponse({"isBehind": earlier_version != write.base})
