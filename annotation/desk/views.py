"""A member's way into their work."""

from itertools import groupby

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_GET

from annotation.campaigns.access import MemberRequest, member_view
from annotation.campaigns.activities import activity_of
from annotation.campaigns.models import Activity, Role
from annotation.desk.work import next_work, work_of

HOME_PAGES = {Role.ORGANIZER: "overview", Role.ASSESSOR: "desk", Role.PARTICIPANT: "submission"}
LAST_OPENED = "duclab_last_opened"  # a cookie that static/core/frame.js sets


@require_GET
@member_view(*Role)
def campaign_home(request: MemberRequest) -> HttpResponse:
    return redirect(HOME_PAGES[Role(request.member.role)], request.campaign.slug)


@require_GET
@member_view(Role.ASSESSOR, Role.PARTICIPANT)
def desk(request: MemberRequest) -> HttpResponse:
    work = work_of(request.member)
    steps = []
    for label, grouped in groupby(work, key=lambda each: each.label):
        items = sorted(grouped, key=lambda each: each.headway.is_finished)
        steps.append({"label": label, "items": items, "left": sum(not each.headway.is_finished for each in items)})
    topics_are_open = activity_of(request.campaign, Activity.Kind.TOPICS).is_open
    context = {
        "steps": steps,
        "next": next_work(request.member, work, request.COOKIES.get(LAST_OPENED, "")),
        "left": sum(not each.headway.is_finished for each in work),
        "may_create_topics": topics_are_open and request.member.role == Role.ASSESSOR,
    }
    return render(request, "annotation/desk/desk.html", context)


@require_GET
@member_view(*Role)
def continue_work(request: MemberRequest) -> HttpResponse:
    if request.member.is_organizer:
        return redirect("board", request.campaign.slug)
    work = next_work(request.member, work_of(request.member), request.COOKIES.get(LAST_OPENED, ""))
    return redirect(work.url) if work else redirect("desk", request.campaign.slug)
