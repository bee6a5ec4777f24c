from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from annotation.campaigns import actions
from annotation.campaigns.access import MemberRequest, member_view
from annotation.campaigns.forms import MemberForm
from annotation.campaigns.links import site_address
from annotation.campaigns.models import Role


@require_http_methods(["GET", "POST"])
@member_view(Role.ORGANIZER)
def people(request: MemberRequest) -> HttpResponse:
    form = MemberForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        added = actions.add_member(request.campaign, request.member, **form.cleaned_data)
        messages.success(request, f"Added {added}. Send them their link from the list.")
        return redirect("people", request.campaign.slug)
    members = request.campaign.members.select_related("user", "team", "invitation").order_by("role", "pk")
    context = {"form": form, "members": members, "site_address": site_address(request)}
    return render(request, "annotation/campaigns/people.html", context)


@require_POST
@member_view(Role.ORGANIZER)
def invite(request: MemberRequest, member: int) -> HttpResponse:
    actions.invite(get_object_or_404(request.campaign.members.active(), pk=member), request.member)
    return redirect("people", request.campaign.slug)


@require_POST
@member_view(Role.ORGANIZER)
def set_removed(request: MemberRequest, member: int, removed: bool) -> HttpResponse:
    actions.set_removed(get_object_or_404(request.campaign.members, pk=member), request.member, removed=removed)
    return redirect("people", request.campaign.slug)
