from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_GET, require_POST

from annotation.campaigns.access import MemberRequest, member_view
from annotation.campaigns.models import Role
from annotation.history.saving import Write, background_save, conflict
from annotation.history.validation import cleaned
from annotation.summaries.references import actions, forms, page, reading
from annotation.summaries.references.models import DraftRevision
from annotation.summaries.references.standing import submitted_reference
from annotation.topics.assignments import assigned_topic
from annotation.topics.models import Task, Topic

TEMPLATES = "annotation/summaries/references"


def own_topic(request: MemberRequest, topic_id: int) -> Topic:
    return assigned_topic(request.member, topic_id, Task.REFERENCE)


@member_view(Role.ASSESSOR)
@require_GET
def reference(request: MemberRequest, topic_id: int) -> HttpResponse:
    topic = own_topic(request, topic_id)
    draft = page.own_draft(topic, request.member)
    context = {"topic": topic} | page.cluster_context(topic, draft) | page.writing_context(topic, request.member, draft)
    return render(request, f"{TEMPLATES}/reference.html", context)


@member_view(Role.ASSESSOR)
@require_GET
def revisions(request: MemberRequest, topic_id: int) -> HttpResponse:
    kept = DraftRevision.objects.filter(draft__topic=own_topic(request, topic_id), draft__member=request.member)
    return render(request, f"{TEMPLATES}/_revisions.html", {"revisions": kept})


@member_view(Role.ASSESSOR)
@background_save
def save_text(request: MemberRequest, write: Write, topic_id: int) -> HttpResponse:
    topic = own_topic(request, topic_id)
    obstacle = actions.write(topic, request.member, version=write.id, base=write.base, **write.cleaned(forms.TextForm))
    return conflict(obstacle) if obstacle else JsonResponse({})


@member_view(Role.ASSESSOR)
@background_save
def submit(request: MemberRequest, write: Write, topic_id: int) -> HttpResponse:
    actions.submit(own_topic(request, topic_id), request.member, write.cleaned(forms.TextForm)["text"])
    return JsonResponse({})


@member_view(Role.ASSESSOR)
@require_POST
def choose(request: MemberRequest, topic_id: int) -> HttpResponse:
    actions.choose(own_topic(request, topic_id), request.member, **cleaned(forms.ChoiceForm(request.POST)))
    return redirect("reference", request.campaign.slug, topic_id)


@member_view(Role.ASSESSOR)
@require_POST
def reopen(request: MemberRequest, topic_id: int) -> HttpResponse:
    if submitted := submitted_reference(own_topic(request, topic_id), request.member):
        actions.reopen(submitted, request.member)
    return redirect("reference", request.campaign.slug, topic_id)


@member_view(Role.ASSESSOR)
@require_POST
def show_others(request: MemberRequest, topic_id: int) -> HttpResponse:
    actions.show_others(own_topic(request, topic_id), request.member)
    return redirect("reference", request.campaign.slug, topic_id)


@member_view(Role.ASSESSOR)
@background_save
def mark_read(request: MemberRequest, write: Write, topic_id: int) -> HttpResponse:
    reading.mark_read(own_topic(request, topic_id), request.member, **write.cleaned(forms.ReadForm))
    return JsonResponse({})


@member_view(Role.ASSESSOR)
@background_save
def set_highlight(request: MemberRequest, write: Write, topic_id: int) -> HttpResponse:
    reading.set_highlight(own_topic(request, topic_id), request.member, **write.cleaned(forms.HighlightForm))
    return JsonResponse({})


@member_view(Role.ASSESSOR)
@background_save
def remember_place(request: MemberRequest, write: Write, topic_id: int) -> HttpResponse:
    reading.remember_place(own_topic(request, topic_id), request.member, write.cleaned(forms.PlaceForm))
    return JsonResponse({})
