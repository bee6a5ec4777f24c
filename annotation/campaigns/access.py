"""The gate in front of every page of a campaign: outsiders get 404, members in another role 403."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth.models import User
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponseBase, HttpResponseRedirect
from django.shortcuts import get_object_or_404, render
from django.utils.http import url_has_allowed_host_and_scheme
from django_htmx.http import HttpResponseClientRefresh
from django_htmx.middleware import HtmxDetails

from annotation.campaigns.models import Campaign, Member, Role
from annotation.errors import InputError
from annotation.history.saving import is_background_save, is_from_another_account, retry_held_writes, sign_in_needed
from annotation.prepared import LARGEST_INTEGER, prepared

View = Callable[..., HttpResponseBase]


class MemberRequest(HttpRequest):
    user: User
    member: Member
    campaign: Campaign
    htmx: HtmxDetails


def posted(request: HttpRequest) -> Any:
    return request.POST if request.method == "POST" else None


def member_view(*roles: Role) -> Callable[[View], View]:
    """Takes the campaign from the URL and sets `request.member`. An InputError from the view is shown to the user."""

    def decorate(view: View) -> View:
        @wraps(view)
        def wrapper(request: MemberRequest, campaign: str, **arguments: Any) -> HttpResponseBase:
            if not request.user.is_authenticated or is_from_another_account(request):
                return ask_to_sign_in(request)
            request.member = member_for(request.user, campaign)
            request.campaign = request.member.campaign
            if request.member.role not in roles:
                raise PermissionDenied
            if any(isinstance(each, int) and each > LARGEST_INTEGER for each in arguments.values()):
                raise Http404
            if request.method == "GET" and not request.member.is_organizer:
                retry_held_writes(request)
            try:
                return view(request, **arguments)
            except InputError as error:
                return show_refusal(request, str(error))

        return wrapper

    return decorate


@prepared
def memberships(user: int, slug: str) -> QuerySet[Member]:
    return Member.objects.select_related("campaign").filter(user=user, campaign__slug=slug)


def member_for(user: User, slug: str) -> Member:
    member = next(iter(memberships(user.pk, slug)), None)
    if member is None and user.is_superuser:
        # Whoever runs the installation organizes the campaigns that commands create.
        campaign = get_object_or_404(Campaign, slug=slug)
        member, _ = campaign.members.get_or_create(user=user, defaults={"role": Role.ORGANIZER, "name": user.username})
    if member is None or member.removed_at:
        raise Http404
    return member


def ask_to_sign_in(request: MemberRequest) -> HttpResponseBase:
    if is_background_save(request):
        return sign_in_needed()
    if request.htmx:
        return HttpResponseClientRefresh()
    return redirect_to_login(request.get_full_path() if request.method == "GET" else referring_page(request))


def show_refusal(request: MemberRequest, message: str) -> HttpResponseBase:
    if request.method != "POST":
        return render(request, "unavailable.html", {"message": message}, status=403)
    messages.error(request, message)
    return HttpResponseClientRefresh() if request.htmx else HttpResponseRedirect(referring_page(request))


def referring_page(request: HttpRequest) -> str:
    referrer = request.headers.get("Referer", "")
    return referrer if url_has_allowed_host_and_scheme(referrer, {request.get_host()}) else "/"
