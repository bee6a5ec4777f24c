from typing import cast

from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from annotation.campaigns.access import posted
from annotation.campaigns.account_forms import (
    ChangeAddressForm,
    ChangePasswordForm,
    ForgottenForm,
    NewPasswordForm,
)
from annotation.campaigns.mail import can_mail, send_reset_links
from annotation.campaigns.passwords import BY_MAIL, SPENT_LINK, account_to_reset, reset_password
from annotation.campaigns.signing_in import remember_browser, sign_in
from annotation.campaigns.throttle import Limit, Throttled, client_address, spend
from annotation.errors import InputError


@require_http_methods(["GET", "POST"])
@login_required
def account(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    is_address = "email" in request.POST
    address_form = ChangeAddressForm(user, request.POST if is_address else None)
    password_form = ChangePasswordForm(user, None if is_address else posted(request))
    if address_form.is_valid():
        user.email = address_form.cleaned_data["email"]
        user.save(update_fields=["email"])
        messages.success(request, "Your address is changed.")
        return redirect("account")
    if password_form.is_valid():
        password_form.save(commit=False).save(update_fields=["password"])
        update_session_auth_hash(request, user)
        messages.success(request, "Your password is changed, and your other browsers are signed out.")
        return remember_browser(redirect("account"), user)
    context = {"password_form": password_form, "address_form": address_form, "can_mail": can_mail()}
    return render(request, "annotation/campaigns/account.html", context)


@require_http_methods(["GET", "POST"])
def forgotten(request: HttpRequest) -> HttpResponse:
    form, status = ForgottenForm(posted(request)), 200
    if can_mail() and form.is_valid():
        address = form.cleaned_data["email"]
        try:
            spend(
                Limit(("reset from", client_address(request)), most=30, minutes=5),
                Limit(("reset for", address.upper()), most=3, minutes=60),
            )
        except Throttled as error:
            form.add_error(None, f"{error} Links that you were already sent still work.")
            status = 429
        else:
            send_reset_links.enqueue(address)
            messages.success(request, "If an account has this address, a link is on its way. It lasts a day.")
            return redirect("forgotten-password")
    return render(request, "annotation/campaigns/forgotten.html", {"form": form, "can_mail": can_mail()}, status=status)


@require_http_methods(["GET", "POST"])
def reset(request: HttpRequest, account: int, issuer: int, token: str) -> HttpResponse:
    user = account_to_reset(account, issuer, token)
    if user is None:
        return render(request, "unavailable.html", {"message": SPENT_LINK}, status=404)
    form = NewPasswordForm(user, posted(request))
    if form.is_valid():
        loses_address = bool(user.email) and issuer != BY_MAIL
        try:
            reset_password(user, issuer, form.cleaned_data["new_password1"])
        except InputError as error:
            form.add_error(None, str(error))
        else:
            response = sign_in(request, user, redirect("campaigns"))
            messages.success(request, "Your password is changed.")
            if loses_address:
                messages.info(
                    request, "To reset it by mail next time, enter your address again on your account's page."
                )
            return response
    return render(request, "annotation/campaigns/reset.html", {"form": form, "account": user})
