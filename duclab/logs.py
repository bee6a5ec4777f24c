"""The log: on standard error, with no secrets and none of people's texts."""

import errno
import logging
import re
import time
from typing import Any

from django.core.exceptions import SuspiciousOperation
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.utils.encoding import escape_uri_path

from duclab.log_lines import LineFormatter
from duclab.middleware import Handler

SLOW_SECONDS = 2.0
SECONDS_BEFORE_REPEAT = 60
SECRETS = [
    r"(/(?:setup|join|applications|account/reset)/)[^\s'\"]+",  # links that let their holder in
    r"(duclab_)[\w-]{40,}",  # API tokens
    r"(://[^\s/:@]+:)[^\s/]+(?=@)",  # passwords in addresses
    # PostgreSQL's errors quote the row or the statement.
    r"(?s)(\n(?:DETAIL|CONTEXT|LINE \d+): +).*?(?=\n\nThe above exception|\n\nDuring handling|\Z)",
]

logger = logging.getLogger("duclab.requests")


def is_outage(error: BaseException | None) -> bool:
    is_full_disk = isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT)
    return is_full_disk or isinstance(error, (OperationalError, InterfaceError))


class DiscreetFormatter(LineFormatter):
    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record)
        for secret in SECRETS:
            text = re.sub(secret, r"\1[hidden]", text)
        return text

    def formatException(self, info: Any) -> str:
        """A traceback only where the fault may be in the code."""
        if is_outage(info[1]) or isinstance(info[1], SuspiciousOperation):
            return f"{info[0].__name__}: {info[1]}".strip()
        return super().formatException(info)


class NoRepeats(logging.Filter):
    """In an outage every poll and every browser's retry fails alike. Each source says so once a minute."""

    def __init__(self) -> None:
        super().__init__()
        self.logged: set[tuple[str, str]] = set()
        self.forgets_at = 0.0

    def filter(self, record: logging.LogRecord) -> bool:
        if record.name == logger.name:
            return True
        if record.created >= self.forgets_at:
            self.logged, self.forgets_at = set(), record.created + SECONDS_BEFORE_REPEAT
        error = record.exc_info[1] if record.exc_info else None
        event = record.name, str(error) if is_outage(error) else record.getMessage()
        is_new = event not in self.logged
        self.logged.add(event)
        return is_new


def log_requests(get_response: Handler) -> Handler:
    """Leaves out the query, which holds what people search for."""

    def middleware(request: HttpRequest) -> HttpResponse:
        began = time.monotonic()
        response = get_response(request)
        seconds, status = time.monotonic() - began, response.status_code
        is_refused = status >= 400 and (status != 404 or request.method == "POST")
        level = logging.WARNING if is_refused or seconds > SLOW_SECONDS else logging.INFO
        if logger.isEnabledFor(level):
            # Only an account that the request has loaded anyway: the database may be away.
            account = getattr(getattr(request, "_cached_user", None), "pk", None) or "-"
            path = escape_uri_path(request.path[:300])
            logger.log(level, "%s %s %d %.0f ms account=%s", request.method, path, status, seconds * 1000, account)
        return response

    return middleware
