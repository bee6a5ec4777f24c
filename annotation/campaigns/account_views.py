"""Getting in: the first organizer, signing in and accepting an invitation."""

from typing import Any, cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.models import User
from django.contrib.auth.views import LoginView
from django.core.exceptions import NON_FIELD_ERRORS
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.views.decorators.http import require_http_methods, require_safe

from annotation.campaigns import actions
from annotation.campaigns.account_forms import SignInForm, account_form, new_account
from annotation.campaigns.links import setup_token
from annotation.campaigns.models import Campaign, Invitation, Member, Role
from annotation.campaigns.signing_in import remember_browser, sign_in
from annotation.errors import InputError


class SignInView(LoginView):
    template_name = "annotation/campaigns/sign_in.html"
    form_class = SignInForm
    http_method_names = ["get", "head", "post"]

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(needs_setup=not User.objects.exists(), **kwargs)

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        return remember_browser(super().form_valid(form), form.get_user())

    def form_invalid(self, form: AuthenticationForm) -> HttpResponse:
        status = 429 if form.has_error(NON_FIELD_ERRORS, "throttled") else 200
        return self.render_to_response(self.get_context_data(form=form), status=status)


@require_http_methods(["GET", "POST"])
def setup(request: HttpRequest, token: str) -> HttpResponse:
    if not constant_time_compare(token, setup_token()):
        raise Http404
    if actions.has_first_organizer():
        return redirect("campaigns")
    form = account_form(request)
    if form.is_valid():
        try:
            actions.create_first_organizer(user := new_account(form))
        except InputError as error:
            form.add_error(None, str(error))
        else:
            return sign_in(request, user, redirect("campaigns"))
    return render(request, "annotation/campaigns/setup.html", {"form": form})


@require_http_methods(["GET", "POST"])
def join(request: HttpRequest, token: str) -> HttpResponse:
    valid = Invitation.objects.filter(token=token, expires_at__gt=timezone.now(), member__removed_at=None)
    invitation = valid.select_related("member__campaign").first()
    if invitation is None:
        message = "This link has been used or has expired. If you have joined, sign in; if not, ask for a new link."
        return render(request, "unavailable.html", {"message": message}, status=404)
    form = account_form(request, invitation.member.email)
    if request.method == "POST" and (request.user.is_authenticated or form.is_valid()):
        user = request.user if isinstance(request.user, User) else new_account(form)
        try:
            member = actions.accept_invitation(invitation, user)
        except InputError as error:
            messages.error(request, str(error))
        else:
            return sign_in(request, user, redirect("campaign", member.campaign.slug))
    return render(request, "annotation/campaigns/join.html", {"form": form, "invited": invitation.member})


@require_safe
@login_required
def campaigns(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    places = Member.objects.active().filter(user=user).select_related("campaign")
    roles = {place.campaign: place.role for place in places}
    if user.is_superuser:
        roles |= dict.fromkeys(Campaign.objects.exclude(members__user=user), Role.ORGANIZER)
    if len(roles) == 1 and not user.is_staff:
        return redirect("campaign", next(iter(roles)).slug)
    listed = sorted(roles.items(), key=lambda pair: -pair[0].pk)
    return render(request, "annotation/campaigns/campaigns.html", {"campaigns": listed})
