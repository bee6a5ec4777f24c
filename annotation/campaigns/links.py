"""Links that people are handed outside the site."""

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse
from django.utils.crypto import salted_hmac


def setup_token() -> str:
    """Proves that its holder can read the server's console. It is worthless once the first organizer exists."""
    return salted_hmac("first organizer", "", algorithm="sha256").hexdigest()[:32]


def setup_path() -> str:
    return reverse("setup", args=[setup_token()])


def site_address(request: HttpRequest) -> str:
    return settings.PUBLIC_URL or request.build_absolute_uri("/").rstrip("/")
