"""The lists of topics, and the forms that move a topic from one state to the next."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count, OuterRef, Q, Subquery
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import urlencode
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from annotation.campaigns.access import MemberRequest, member_view, posted
from annotation.campaigns.activities import activity_of
from annotation.campaigns.models import Activity, Role
from annotation.corpus.models import Document
from annotation.errors import InputError
from annotation.topics import actions
from annotation.topics import earlier_texts as earlier
from annotation.topics.access import visible_topic
from annotation.topics.candidates import with_relevant_counts
from annotation.topics.forms import CorrectionForm, SendBackForm
from annotation.topics.models import Topic
from annotation.topics.paging import page_of_topics

State = Topic.State
ORGANIZERS_ORDER = [State.SUBMITTED, State.RETURNED, State.DRAFT, State.APPROVED, State.GIVEN_UP]
AUTHORS_ORDER = [State.RETURNED, State.DRAFT, State.SUBMITTED, State.APPROVED, State.GIVEN_UP]
TREC_TOPICS_PER_PAGE = 50
LONGEST_QUERY = 500


@require_GET
@member_view(Role.ORGANIZER, Role.ASSESSOR)
def topics(request: MemberRequest) -> HttpResponse:
    return all_topics(request) if request.member.is_organizer else own_topics(request)


def listing(request: MemberRequest, order: list[Topic.State], **filters: Any) -> dict[str, Any]:
    found = request.campaign.topics.filter(**filters).annotate(cluster_size=Count("cluster"))
    columns = ("pk", "identifier", "title", "state", "comment", "cluster_size", "author__name", "trec_topic__key")
    rows = sorted(found.values(*columns), key=lambda row: (order.index(State(row["state"])), row["pk"]))
    for row in rows:
        row["state"] = State(row["state"])
    return {"topics": rows, "is_open": activity_of(request.campaign, Activity.Kind.TOPICS).is_open}


def all_topics(request: MemberRequest) -> HttpResponse:
    context = listing(request, ORGANIZERS_ORDER)
    states = [row["state"] for row in context["topics"]]
    context |= {
        "topics": page_of_topics(request, context["topics"]),
        "tally": [(state, states.count(state)) for state in ORGANIZERS_ORDER if state in states],
        "trec_count": request.campaign.trec_topics.count(),
    }
    return render(request, "annotation/topics/all.html", context)


def own_topics(request: MemberRequest) -> HttpResponse:
    campaign, words = request.campaign, request.GET.get("about", "")[:LONGEST_QUERY].replace("\0", "")
    claimant = Topic.objects.active().filter(trec_topic=OuterRef("pk")).values("author")
    offered = with_relevant_counts(campaign).annotate(claimant=Subquery(claimant)).filter(claimant=None)
    for word in words.split()[:20]:
        offered = offered.filter(Q(key__iexact=word) | Q(title__icontains=word) | Q(description__icontains=word))
    # Filtered here, because the database would count each topic's documents twice.
    enough = [each for each in offered if each.relevant_count >= campaign.min_relevant]
    context = listing(request, AUTHORS_ORDER, author=request.member) | {
        "offered": Paginator(enough, TREC_TOPICS_PER_PAGE).get_page(request.GET.get("page")),
        "about": words,
        "has_trec_topics": campaign.trec_topics.exists(),
        "has_documents": Document.objects.of(campaign).exists(),
    }
    return render(request, "annotation/topics/own.html", context)


@require_POST
@member_view(Role.ASSESSOR)
def start(request: MemberRequest) -> HttpResponse:
    topic = actions.start_topic(request.member, urlencode({"q": request.POST.get("q", "")[:LONGEST_QUERY]}))
    return redirect("topic", request.campaign.slug, topic.pk)


@require_POST
@member_view(Role.ASSESSOR)
def claim(request: MemberRequest, trec_topic: int) -> HttpResponse:
    topic = actions.claim(get_object_or_404(request.campaign.trec_topics, pk=trec_topic), request.member)
    return redirect("topic", request.campaign.slug, topic.pk)


@require_POST
@member_view(Role.ASSESSOR, Role.ORGANIZER)
def give_up(request: MemberRequest, topic: int) -> HttpResponse:
    found = visible_topic(request, topic)
    actions.give_up(found, request.member)
    messages.success(request, f"{found.identifier} is given up. The work on it is kept, and it can be taken up again.")
    return redirect("topics", request.campaign.slug)


@require_POST
@member_view(Role.ASSESSOR)
def take_up(request: MemberRequest, topic: int) -> HttpResponse:
    actions.take_up(visible_topic(request, topic), request.member)
    return redirect("topic", request.campaign.slug, topic)


@require_POST
@member_view(Role.ASSESSOR)
def withdraw(request: MemberRequest, topic: int) -> HttpResponse:
    actions.withdraw(visible_topic(request, topic), request.member)
    return redirect("topic", request.campaign.slug, topic)


@require_http_methods(["GET", "POST"])
@member_view(Role.ORGANIZER)
def send_back(request: MemberRequest, topic: int) -> HttpResponse:
    found = visible_topic(request, topic)
    form = SendBackForm(posted(request))
    if form.is_valid():
        try:
            actions.send_back(found, request.member, form.cleaned_data["comment"])
        except InputError as error:
            form.add_error(None, str(error))
        else:
            messages.success(request, f"Sent {found.identifier} back to {found.author}.")
            return redirect("topics", request.campaign.slug)
    context = {"topic": found, "form": form, "action": "Send back"}
    return render(request, "annotation/topics/form.html", context)


@require_http_methods(["GET", "POST"])
@member_view(Role.ORGANIZER)
def correct(request: MemberRequest, topic: int) -> HttpResponse:
    found = visible_topic(request, topic)
    current = {name: getattr(found, name) for name in CorrectionForm.base_fields}
    form = CorrectionForm(posted(request), initial=current)
    if form.is_valid():
        try:
            actions.correct(found, request.member, **form.cleaned_data)
        except InputError as error:
            # The page now shows the saved wording above the typed one, so saving again is an informed choice.
            form = CorrectionForm({**form.cleaned_data, "version": found.version})
            form.add_error(None, str(error))
        else:
            return redirect("topic", request.campaign.slug, topic)
    context = {"topic": found, "form": form, "action": "Correct the wording"}
    return render(request, "annotation/topics/form.html", context)


@require_http_methods(["GET", "POST"])
@member_view(Role.ASSESSOR)
def earlier_texts(request: MemberRequest, topic: int) -> HttpResponse:
    found = visible_topic(request, topic)
    revisions = earlier.earlier_texts(found)
    if request.method == "GET":
        return render(request, "annotation/topics/earlier_texts.html", {"topic": found, "revisions": revisions})
    for revision in revisions:
        if str(revision.pk) == request.POST.get("revision"):
            earlier.restore_text(found, request.member, revision)
    return redirect("topic", request.campaign.slug, found.pk)
