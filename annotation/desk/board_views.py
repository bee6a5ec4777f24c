"""The organizer's plan: who does what on each topic, and how far they are."""

from collections import Counter, defaultdict

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_GET, require_POST

from annotation.campaigns.access import MemberRequest, member_view
from annotation.campaigns.models import Role
from annotation.desk import planning
from annotation.desk.forms import AssignForm, HandOverForm, PlanForm, ReferenceCountForm
from annotation.desk.roster import Roster
from annotation.desk.work import campaign_work
from annotation.history.validation import cleaned
from annotation.summaries.blindness import OWN_REFERENCE
from annotation.summaries.models import Summary
from annotation.text.phrases import counted
from annotation.topics.models import Assignment, Task, Topic
from annotation.topics.paging import page_of_topics

COLUMNS = {
    Task.REFERENCE: "References",
    Task.RESPONSIVENESS: "Responsiveness",
    Task.QUALITY: "Quality",
    Task.PYRAMID: "Pyramid",
    Task.REVIEW: "Review",
    Task.MARKING: "Marking",
}


def approved_topic(request: MemberRequest, topic: int) -> Topic:
    return get_object_or_404(request.campaign.topics.approved(), pk=topic)


def tell_of_set_aside(request: MemberRequest, grades: int) -> None:
    if grades:
        stopped = f"A judge who stopped halfway gave {counted(grades, 'grade')}, now left out of the scores."
        messages.warning(request, f"{stopped} Giving them the task back undoes that.")


@require_GET
@member_view(Role.ORGANIZER)
def board(request: MemberRequest) -> HttpResponse:
    campaign, work = request.campaign, campaign_work(request.campaign)
    cells, by_member = defaultdict(list), defaultdict(list)
    for each in work:
        cells[each.topic.pk, each.page].append(each)
        by_member[each.assignment and each.assignment.member].append(each.headway.is_finished)
    written = Counter(Summary.objects.of(campaign).filter(is_reference=True).values_list("topic", flat=True))
    page = page_of_topics(request, campaign.topics.approved())
    context = {
        "page": page,
        "columns": COLUMNS.values(),
        "rows": [(topic, written[topic.pk], [cells[topic.pk, task] for task in COLUMNS]) for topic in page],
        "loads": sorted(
            ((person, sum(done), len(done)) for person, done in by_member.items() if person),
            key=lambda load: load[0].pk,
        ),
        "plan_form": PlanForm(),
        "hand_over_form": HandOverForm(campaign),
    }
    return render(request, "annotation/desk/board.html", context)


@require_POST
@member_view(Role.ORGANIZER)
def plan(request: MemberRequest) -> HttpResponse:
    number, remarks = planning.plan_work(request.campaign, request.member, **cleaned(PlanForm(request.POST)))
    if number or not remarks:
        messages.success(
            request, f"Assigned {counted(number, 'task')}." if number else "All of it is already assigned."
        )
    for remark in remarks:
        messages.warning(request, remark)
    return redirect("board", request.campaign.slug)


@require_POST
@member_view(Role.ORGANIZER)
def hand_over(request: MemberRequest) -> HttpResponse:
    report = planning.hand_over(by=request.member, **cleaned(HandOverForm(request.campaign, request.POST)))
    messages.info(
        request, f"{' '.join(report)} If they have left, remove them under People so that plans pass them over."
    )
    return redirect("board", request.campaign.slug)


@require_GET
@member_view(Role.ORGANIZER)
def topic_plan(request: MemberRequest, topic: int) -> HttpResponse:
    found = approved_topic(request, topic)
    references = found.summaries.current().filter(is_reference=True).select_related("summarizer__member")
    context = {
        "topic": found,
        "own_reference": OWN_REFERENCE,
        "work": campaign_work(request.campaign, topic=found),
        "references": references.order_by("summarizer__code"),
        "assign_form": AssignForm(request.campaign),
        "count_form": ReferenceCountForm(initial={"count": found.reference_count}),
    }
    return render(request, "annotation/desk/topic_plan.html", context)


@require_POST
@member_view(Role.ORGANIZER)
def assign(request: MemberRequest, topic: int) -> HttpResponse:
    chosen = cleaned(AssignForm(request.campaign, request.POST))
    found = approved_topic(request, topic)
    tell_of_set_aside(request, planning.give_task(found, by=request.member, **chosen))
    if chosen["member"].pk in Roster(request.campaign).unblinded(found, chosen["task"]):
        messages.warning(request, f"{chosen['member']} will judge this topic knowing which summaries are human.")
    return redirect("topic-plan", request.campaign.slug, topic)


@require_POST
@member_view(Role.ORGANIZER)
def unassign(request: MemberRequest, topic: int, assignment: int) -> HttpResponse:
    if found := Assignment.objects.filter(topic=approved_topic(request, topic), pk=assignment).first():
        tell_of_set_aside(request, planning.take_task(found, request.member))
    return redirect("topic-plan", request.campaign.slug, topic)


@require_POST
@member_view(Role.ORGANIZER)
def set_reference_count(request: MemberRequest, topic: int) -> HttpResponse:
    count = cleaned(ReferenceCountForm(request.POST))["count"]
    planning.set_reference_count(approved_topic(request, topic), count, request.member)
    messages.success(
        request, f"This topic now wants {counted(count, 'reference')}. The next plan assigns any that lack a writer."
    )
    return redirect("topic-plan", request.campaign.slug, topic)
