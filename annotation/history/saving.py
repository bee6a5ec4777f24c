"""The server's half of background saving. The browser's half is `static/core/outbox.js`."""

import json
import re
import threading
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass
from functools import partial, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from django import forms
from django.contrib import messages
from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied, RequestDataTooBig
from django.db import IntegrityError, connection, transaction
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.urls import resolve
from django.utils.crypto import salted_hmac
from django.views.decorators.http import require_POST

from annotation.errors import InputError, NotNow
from annotation.history.models import HELD, VERSION_LENGTH, HandledRequest
from annotation.history.validation import cleaned
from annotation.prepared import prepared

P = ParamSpec("P")
Request = TypeVar("Request", bound=HttpRequest)

REQUEST_ID = re.compile(rf"[A-Za-z0-9-]{{8,{VERSION_LENGTH}}}")
# SQLite makes a waiting writer sleep and try again, ever longer. Threads that queue here go on the moment it is free.
WRITER_QUEUE = threading.Lock()


@dataclass(frozen=True)
class Write:
    id: str  # becomes the version of what it changes
    base: str  # the version that it builds on
    data: dict[str, Any]

    def cleaned(self, form_class: Callable[..., forms.BaseForm], **form_arguments: Any) -> dict[str, Any]:
        return cleaned(form_class(self.data, **form_arguments))


def account_mark(user: AbstractBaseUser) -> str:
    """Tells accounts and installations apart, so that queued work is never sent under another's name."""
    return salted_hmac("account mark", str(user.pk), algorithm="sha256").hexdigest()[:16]


def is_background_save(request: HttpRequest) -> bool:
    return "Request-Id" in request.headers


def is_from_another_account(request: HttpRequest) -> bool:
    sender = request.headers.get("Account-Mark")
    return sender is not None and request.user.is_authenticated and sender != account_mark(request.user)


def sign_in_needed() -> JsonResponse:
    return JsonResponse({"error": "Sign in again."}, status=401)


def conflict(message: str, **details: Any) -> JsonResponse:
    """The answer to a stale write. Unlike an InputError it commits, so the view can keep both versions."""
    return JsonResponse({"error": message, **details}, status=409)


def background_save(
    view: Callable[Concatenate[Request, Write, P], HttpResponse],
) -> Callable[Concatenate[Request, P], HttpResponse]:
    """Runs a JSON view in one transaction, at most once per request id.

    An InputError undoes it and answers 422. A write to work that is closed for now is held, and answers 423.
    """

    @require_POST
    @wraps(view)
    def wrapper(request: Request, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponse:
        try:
            write = read_write(request)
        except RequestDataTooBig:
            return JsonResponse({"error": "This is too long to save. Shorten it."}, status=413)
        except (ValueError, RecursionError):
            return JsonResponse({"error": "The request could not be read. Reload the page."}, status=400)
        page = request.headers.get("Page", "").partition("?")[0][:500]
        new = HandledRequest(user_id=cast(User, request.user).pk, request_id=write.id, page=page)
        handled = apply_once(new, write, request.path, lambda: view(request, write, *args, **kwargs))
        return HttpResponse(handled.answer, status=handled.status, content_type="application/json")

    # The decorators above this one pass the attribute on, so `retry_held_writes` finds it by the URL.
    wrapper.takes_write = view  # type: ignore[attr-defined]
    return wrapper


@prepared
def answers_to(user: int, request_id: str) -> QuerySet[HandledRequest]:
    return HandledRequest.objects.filter(user=user, request_id=request_id)


@prepared
def any_held_on(user: int, page: str) -> QuerySet[HandledRequest]:
    return HandledRequest.objects.filter(user=user, page=page, status=HELD).only("pk")[:1]


def apply_once(new: HandledRequest, write: Write, url: str, view: Callable[[], HttpResponse]) -> HandledRequest:
    try:
        with WRITER_QUEUE if connection.vendor == "sqlite" else nullcontext(), transaction.atomic():
            if earlier := answers_to(new.user_id, write.id):
                return earlier[0]
            apply(new, write, url, view)
            return new
    except IntegrityError:
        # A repeat ran at the same moment and stored its answer first, so all that this one did is undone.
        if earlier := answers_to(new.user_id, write.id):
            return earlier[0]
        raise


def apply(handled: HandledRequest, write: Write, url: str, view: Callable[[], HttpResponse]) -> None:
    try:
        with transaction.atomic():
            response = view()
    except (InputError, Http404, PermissionDenied) as error:
        response = refusal(error, write)
    handled.status, handled.answer = response.status_code, response.content.decode()
    handled.refused_body = json.dumps(write.data) if response.status_code >= 400 else ""
    handled.held_url, handled.held_base = (url, write.base) if handled.status == HELD else ("", "")
    handled.save()


def refusal(error: Exception, write: Write) -> JsonResponse:
    message = str(error) if isinstance(error, InputError) else "This work is no longer open to you."
    # A write without data is a bare command, such as Submit, which must not take effect some other day.
    if isinstance(error, NotNow) and write.data:
        return JsonResponse({"error": f"{message} Your changes are kept, and count if it opens again."}, status=HELD)
    status = 422 if isinstance(error, InputError) else 404 if isinstance(error, Http404) else 403
    return JsonResponse({"error": message}, status=status)


def retry_held_writes(request: HttpRequest) -> None:
    """Call before a page is drawn: applies the writes made on it while its work was closed, if it is open now."""
    if not any_held_on(request.user.pk, request.path):
        return
    held = HandledRequest.objects.filter(user=cast(User, request.user), page=request.path, status=HELD)
    outcomes = []
    with transaction.atomic():
        for handled in held.select_for_update().order_by("pk"):
            match, write = (
                resolve(handled.held_url),
                Write(handled.request_id, handled.held_base, json.loads(handled.refused_body)),
            )
            arguments = {name: value for name, value in match.kwargs.items() if name != "campaign"}
            apply(handled, write, handled.held_url, partial(match.func.takes_write, request, write, **arguments))  # type: ignore[attr-defined]
            if handled.status == HELD:
                break
            outcomes.append(json.loads(handled.answer).get("error") if handled.status >= 400 else "")
    for problem in dict.fromkeys(outcomes):
        if problem:
            messages.error(request, f"A change that you made while this work was closed does not count. {problem}")
        else:
            messages.success(request, "The changes that you made while this work was closed are saved now.")


def read_write(request: HttpRequest) -> Write:
    request_id, base = request.headers.get("Request-Id", ""), request.headers.get("Base-Version", "")
    data = json.loads(request.body)
    if not REQUEST_ID.fullmatch(request_id) or not isinstance(data, dict):
        raise ValueError("not a write")
    # A lone surrogate, NaN or NUL would fail in the database, and the browser would retry it for ever.
    encoded = json.dumps(data, ensure_ascii=False, allow_nan=False).encode()
    if rb"\u0000" in encoded.replace(rb"\\", b""):
        raise ValueError("holds NUL")
    return Write(request_id, base[:VERSION_LENGTH], data)
