"""Throttled sign-in. A browser that has signed in before has its own count, so strangers cannot lock it out."""

import secrets
from datetime import timedelta

from django.conf import settings
from django.contrib.auth import login
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse

from annotation.campaigns.throttle import Limit, client_address
from annotation.history.saving import account_mark

MINUTES = 5
TRIES = 5
TRIES_AT_ONE_ACCOUNT = 20
TRIES_FROM_ONE_ADDRESS = 50
BROWSER_KNOWN_FOR = timedelta(days=365)


def browser_cookie(user: User) -> str:
    return f"duclab_browser_{account_mark(user)}"


def remember_browser(response: HttpResponse, user: User) -> HttpResponse:
    """The signature depends on the password, so a new one makes strangers of all other browsers."""
    response.set_signed_cookie(
        browser_cookie(user),
        secrets.token_urlsafe(12),
        salt=user.get_session_auth_hash(),
        max_age=BROWSER_KNOWN_FOR,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response


def sign_in(request: HttpRequest, user: User, response: HttpResponse) -> HttpResponse:
    login(request, user)
    return remember_browser(response, user)


def sign_in_limits(request: HttpRequest, username: str) -> list[Limit]:
    user = User.objects.filter(username=username).first()
    if user and (browser := request.get_signed_cookie(browser_cookie(user), None, salt=user.get_session_auth_hash())):
        return [Limit(("sign-in by browser", browser), TRIES, MINUTES)]
    address = client_address(request)
    limits = [
        Limit(("sign-in", username, address), TRIES, MINUTES),
        Limit(("sign-in to account", username), TRIES_AT_ONE_ACCOUNT, MINUTES),
    ]
    # Where everyone shares the proxy's address, a limit on it would let one stranger shut all of them out.
    return [*limits, Limit(("sign-in from address", address), TRIES_FROM_ONE_ADDRESS, MINUTES)] if address else limits
