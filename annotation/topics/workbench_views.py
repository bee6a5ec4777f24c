"""One topic's page: its author's workbench, or the same panes for reading only."""

from typing import Any

from django.http import HttpResponse, JsonResponse, QueryDict
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_GET

from annotation.campaigns.access import MemberRequest, member_view
from annotation.campaigns.activities import activity_of
from annotation.campaigns.models import Activity, Role
from annotation.corpus.forms import SearchForm
from annotation.corpus.models import Document
from annotation.corpus.search import marked_document
from annotation.history.actions import revisions_of
from annotation.history.saving import Write, background_save, conflict
from annotation.topics import actions, drafting
from annotation.topics.access import visible_topic
from annotation.topics.candidates import Mark, candidate_ids, candidate_rows, marks_of
from annotation.topics.duplicates import near_duplicates
from annotation.topics.forms import TYPED_FIELDS, MarkForm, PlaceForm, TextForm
from annotation.topics.models import Topic

MOST_COMPARED = 2000
STEPS = {
    "start": "Started",
    "submit": "Submitted",
    "withdraw": "Withdrawn",
    "send back": "Sent back",
    "approve": "Approved",
    "correct": "Corrected",
    "give up": "Given up",
    "take up": "Taken up again",
}


@require_GET
@member_view(Role.ASSESSOR, Role.ORGANIZER)
def topic(request: MemberRequest, topic: int) -> HttpResponse:
    found = visible_topic(request, topic)
    is_open = activity_of(request.campaign, Activity.Kind.TOPICS).is_open
    context = {"topic": found, "is_open": is_open, "state": {"documents": candidate_rows(found)}}
    if is_open and found.is_with_author and not request.member.is_organizer:
        return workbench(request, found, context)
    steps = revisions_of(found).filter(action__in=STEPS).select_related("author")
    context["steps"] = [(STEPS[step.action], step) for step in steps]
    return render(request, "annotation/topics/review.html", context)


def workbench(request: MemberRequest, topic: Topic, context: dict[str, Any]) -> HttpResponse:
    rivals = list(topic.rival_texts.values("id", "field", "text"))
    context["state"]["place"] = topic.place
    context["state"]["fields"] = {
        field: {
            "text": getattr(topic, field),
            "version": topic.field_versions.get(field, ""),
            "rivals": [rival for rival in rivals if rival["field"] == field],
        }
        for field in TYPED_FIELDS
    }
    context["form"] = SearchForm(QueryDict(topic.place.get("search", "")), campaign=request.campaign)
    context["longest"] = actions.LONGEST_TEXTS
    return render(request, "annotation/topics/workbench.html", context)


@require_GET
@member_view(Role.ASSESSOR)
def candidates(request: MemberRequest, topic: int) -> HttpResponse:
    return JsonResponse({"documents": candidate_rows(visible_topic(request, topic))})


@require_GET
@member_view(Role.ASSESSOR)
def hits(request: MemberRequest, topic: int) -> HttpResponse:
    visible_topic(request, topic)
    form = SearchForm(request.GET, campaign=request.campaign)
    return render(request, "annotation/topics/_hits.html", {"results": form.results(), "form": form})


@require_GET
@member_view(Role.ASSESSOR, Role.ORGANIZER)
def document(request: MemberRequest, topic: int) -> HttpResponse:
    visible_topic(request, topic)
    found = get_object_or_404(Document.objects.of(request.campaign), pk__in=ids_in(request, "document")[:1])
    query = request.GET.get("q", "")
    context = {"document": found, "marked": marked_document(request.campaign, found, query) if query else None}
    return render(request, "annotation/corpus/_document.html", context)


@require_GET
@member_view(Role.ASSESSOR, Role.ORGANIZER)
def duplicates(request: MemberRequest, topic: int) -> HttpResponse:
    """Among the topic's candidates and the search hits that the page names. It is asked for once the page is up."""
    found = visible_topic(request, topic)
    marks = marks_of(found)
    cluster = [pk for pk, mark in marks.items() if mark == Mark.CLUSTER]
    ids = list(dict.fromkeys([*cluster, *ids_in(request, "hits"), *candidate_ids(found, marks)]))[:MOST_COMPARED]
    texts = dict(Document.objects.of(request.campaign).filter(pk__in=ids).order_by("pk").values_list("pk", "text"))
    return JsonResponse(near_duplicates(texts))


def ids_in(request: MemberRequest, name: str) -> list[int]:
    return [int(part) for part in request.GET.get(name, "").split(",") if part.isdecimal() and len(part) < 19]


@member_view(Role.ASSESSOR)
@background_save
def save_mark(request: MemberRequest, write: Write, topic: int) -> HttpResponse:
    found, data = visible_topic(request, topic), write.cleaned(MarkForm)
    marked = get_object_or_404(Document.objects.of(request.campaign).only("number"), pk=data["document"])
    drafting.mark_document(found, request.member, marked, Mark(data["mark"]))
    return JsonResponse({})


@member_view(Role.ASSESSOR)
@background_save
def save_text(request: MemberRequest, write: Write, topic: int) -> HttpResponse:
    found, data = visible_topic(request, topic), write.cleaned(TextForm)
    rival = drafting.write_text(found, request.member, base=write.base, version=write.id, **data)
    if not rival:
        return JsonResponse({})
    return conflict(
        f"The {rival.field} of {found.identifier} was changed elsewhere. Open the topic to choose between the texts.",
        rival=rival.pk,
        text=getattr(found, rival.field),
        version=found.field_versions.get(rival.field, ""),
    )


@member_view(Role.ASSESSOR)
@background_save
def save_place(request: MemberRequest, write: Write, topic: int) -> HttpResponse:
    found = visible_topic(request, topic)
    found.place = write.cleaned(PlaceForm)
    found.save(update_fields=["place"])
    return JsonResponse({})


@member_view(Role.ASSESSOR)
@background_save
def submit(request: MemberRequest, write: Write, topic: int) -> HttpResponse:
    actions.submit(visible_topic(request, topic), request.member)
    return JsonResponse({})
