"""The people of a campaign."""

from django.contrib import messages
from django.db.models import OuterRef, Subquery
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from annotation.campaigns import actions, teams
from annotation.campaigns.access import MemberRequest, member_view, posted
from annotation.campaigns.agreement import Acceptance, current_agreement, needs_agreement
from annotation.campaigns.forms import MemberForm, PersonForm, TeamForm
from annotation.campaigns.links import site_address
from annotation.campaigns.mail import can_mail
from annotation.campaigns.models import Invitation, Member, Role
from annotation.campaigns.passwords import issue_reset_path
from annotation.errors import InputError
from annotation.history.validation import cleaned


@require_http_methods(["GET", "POST"])
@member_view(Role.ORGANIZER)
def people(request: MemberRequest) -> HttpResponse:
    campaign, form = request.campaign, MemberForm(posted(request))
    if form.is_valid():
        try:
            added = actions.add_member(campaign, request.member, **form.cleaned_data)
        except InputError as error:
            form.add_error("team", str(error))
        else:
            messages.success(request, f"Added {added}. {next_step(added)}")
            return redirect("people", campaign.slug)
    agreement, known_teams = current_agreement(campaign), teams.teams_by_key(campaign)
    accepted = Acceptance.objects.filter(agreement=agreement, member=OuterRef("pk")).values("created_at")
    members = campaign.members.select_related("user", "team", "invitation").annotate(agreed_at=Subquery(accepted))
    applications = [
        (application, teams.name_key(application.team) in known_teams)
        for application in campaign.applications.filter(member=None).order_by("pk")
    ]
    context = {
        "form": form,
        "members": members.order_by("is_imported", "role", "team__name", "pk"),
        "teams": known_teams.values(),
        "agreement": agreement,
        "has_wordings": campaign.agreements.exists(),
        "waiting": [each for each in applications if not each[0].declined_at],
        "declined": [each for each in applications if each[0].declined_at],
        "site_address": site_address(request),
        "can_mail": can_mail(),
    }
    return render(request, "annotation/campaigns/people.html", context)


def next_step(invited: Member) -> str:
    if invited.email and can_mail():
        return "The list shows whether the mail with their link has gone out."
    return "Send them their link from the list."


@require_http_methods(["GET", "POST"])
@member_view(Role.ORGANIZER)
def person(request: MemberRequest, member: int) -> HttpResponse:
    chosen = get_object_or_404(request.campaign.members.select_related("user", "team"), pk=member)
    form = PersonForm(posted(request), initial={"name": chosen.name, "email": chosen.email, "team": chosen.team})
    if chosen.team:
        form.fields["team"].help_text = "Another name moves this person there. Runs stay with their team."
    else:
        del form.fields["team"]
    if form.is_valid():
        actions.correct_member(chosen, request.member, **form.cleaned_data)
        messages.success(request, f"Saved {chosen}.")
        return redirect("people", request.campaign.slug)
    context = {
        "person": chosen,
        "form": form,
        "team_form": TeamForm(initial={"team": chosen.team}, auto_id="rename_%s"),
        "teams": request.campaign.teams.order_by("name"),
    }
    return render(request, "annotation/campaigns/person.html", context)


@require_POST
@member_view(Role.ORGANIZER)
def invite(request: MemberRequest, member: int) -> HttpResponse:
    invited = get_object_or_404(request.campaign.members.active(), pk=member)
    actions.invite(invited, request.member)
    messages.success(request, f"{invited} has a new link. {next_step(invited)}")
    return redirect("people", request.campaign.slug)


@require_GET
@member_view(Role.ORGANIZER)
def mail_state(request: MemberRequest, member: int) -> HttpResponse:
    invitation = Invitation.objects.filter(member=member, member__campaign=request.campaign).first()
    return render(request, "annotation/campaigns/_mail_state.html", {"invitation": invitation})


@require_POST
@member_view(Role.ORGANIZER)
def reset_link(request: MemberRequest, member: int) -> HttpResponse:
    chosen = get_object_or_404(request.campaign.members, pk=member)
    link = site_address(request) + issue_reset_path(chosen, request.member)
    return render(request, "annotation/campaigns/reset_link.html", {"person": chosen, "link": link})


@require_POST
@member_view(Role.ORGANIZER)
def set_removed(request: MemberRequest, member: int, removed: bool) -> HttpResponse:
    chosen = get_object_or_404(request.campaign.members, pk=member)
    actions.set_removed(chosen, request.member, removed=removed)
    if removed and chosen.assignments.exists():
        messages.success(request, f"Removed {chosen}. Their work is kept; hand over what is left under Assignments.")
    else:
        messages.success(request, f"{'Removed' if removed else 'Restored'} {chosen}.")
    return redirect("people", request.campaign.slug)


@require_POST
@member_view(Role.ORGANIZER)
def rename_team(request: MemberRequest, team: int) -> HttpResponse:
    chosen = get_object_or_404(request.campaign.teams, pk=team)
    teams.rename_team(chosen, request.member, cleaned(TeamForm(request.POST))["team"])
    messages.success(request, f"The team is now named {chosen}.")
    return redirect("people", request.campaign.slug)


@require_GET
@member_view(Role.PARTICIPANT)
def team(request: MemberRequest) -> HttpResponse:
    context = {
        "teammates": request.campaign.members.active().filter(team=request.member.team).order_by("pk"),
        "agreement": current_agreement(request.campaign),
        "needs_agreement": needs_agreement(request.member),
    }
    return render(request, "annotation/campaigns/team.html", context)
