from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from annotation.campaigns.access import MemberRequest, member_view, posted
from annotation.campaigns.applications import Application, PublicPage, accept_application, apply, decline_application
from annotation.campaigns.forms import ApplicationForm, TeamForm
from annotation.campaigns.links import site_address
from annotation.campaigns.mail import can_mail
from annotation.campaigns.models import Invitation, Role
from annotation.campaigns.throttle import Throttled, client_address
from annotation.errors import InputError
from annotation.history.validation import cleaned


@require_http_methods(["GET", "HEAD", "POST"])
def public_page(request: HttpRequest, campaign: str) -> HttpResponse:
    page = get_object_or_404(PublicPage.objects.select_related("campaign"), campaign__slug=campaign, is_shown=True)
    form, status, remembered = ApplicationForm(posted(request)), 200, f"application to {page.campaign_id}"
    if form.is_valid():
        try:
            token = apply(page.campaign, client_address(request), **form.cleaned_data).token
        except InputError as error:
            messages.error(request, str(error))
            status = 429 if isinstance(error, Throttled) else 403
        else:
            request.session[remembered] = token
            return redirect("application", token)
    context = {
        "page": page,
        "form": form,
        "deadlines": page.campaign.activities.exclude(deadline=None).order_by("deadline"),
        "own_token": request.session.get(remembered),
    }
    return render(request, "annotation/campaigns/public.html", context, status=status)


@require_GET
def application(request: HttpRequest, token: str) -> HttpResponse:
    own = get_object_or_404(Application.objects.select_related("campaign", "member"), token=token)
    context = {
        "application": own,
        "may_join": Invitation.objects.filter(token=token, expires_at__gt=timezone.now()).exists(),
        "link": site_address(request) + request.path,
        "can_mail": can_mail(),
    }
    return render(request, "annotation/campaigns/application.html", context)


@require_POST
@member_view(Role.ORGANIZER)
def accept(request: MemberRequest, application: int) -> HttpResponse:
    chosen = get_object_or_404(request.campaign.applications, pk=application)
    member = accept_application(chosen, request.member, cleaned(TeamForm(request.POST))["team"])
    messages.success(request, f"Accepted {member.team}. The page that {member.name} got on applying now lets them in.")
    return redirect("people", request.campaign.slug)


@require_POST
@member_view(Role.ORGANIZER)
def decline(request: MemberRequest, application: int) -> HttpResponse:
    chosen = get_object_or_404(request.campaign.applications, pk=application)
    decline_application(chosen, request.member)
    messages.success(request, f"Declined {chosen.team}.")
    return redirect("people", request.campaign.slug)
