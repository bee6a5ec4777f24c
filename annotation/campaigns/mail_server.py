"""Reads DUCLAB_MAIL_URL. The settings import this, so it imports no models."""

from typing import NamedTuple
from urllib.parse import parse_qsl, unquote, urlsplit

from django.core.exceptions import ImproperlyConfigured

PORTS = {"smtp": 587, "smtps": 465, "smtp+insecure": 25}
# Never quotes the value, which holds a password.
EXPECTED = (
    "DUCLAB_MAIL_URL must look like smtp://user:password@host:587?from=duc@example.org, "
    "with smtp, smtps or smtp+insecure, and with / ? # in the password written as %2F %3F %23"
)


class MailServer(NamedTuple):
    scheme: str
    host: str
    port: int
    user: str
    password: str
    sender: str

    @classmethod
    def parse(cls, url: str) -> "MailServer":
        try:
            parts = urlsplit(url)
            port = parts.port
        except ValueError:
            raise ImproperlyConfigured(EXPECTED) from None
        options = dict(parse_qsl(parts.query.replace("+", "%2B")))  # a plus belongs to the address
        user = unquote(parts.username or "")
        sender = options.pop("from", user)
        if parts.scheme not in PORTS or not parts.hostname or parts.path.strip("/") or options or "@" not in sender:
            raise ImproperlyConfigured(EXPECTED)
        return cls(
            parts.scheme, parts.hostname, port or PORTS[parts.scheme], user, unquote(parts.password or ""), sender
        )
