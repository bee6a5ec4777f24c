"""The server's half of background saving. The browser's half is `static/core/outbox.js`."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from django import forms
from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied, RequestDataTooBig
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils.crypto import salted_hmac
from django.views.decorators.http import require_POST

from annotation.errors import InputError
from annotation.history.models import VERSION_LENGTH, HandledRequest
from annotation.history.validation import cleaned

P = ParamSpec("P")
Request = TypeVar("Request", bound=HttpRequest)

REQUEST_ID = re.compile(rf"[A-Za-z0-9-]{{8,{VERSION_LENGTH}}}")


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
    """Runs a JSON view in one transaction, at most once per request id. An InputError undoes it and answers 422."""

    @require_POST
    @wraps(view)
    def wrapper(request: Request, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponse:
        try:
            write = read_write(request)
        except RequestDataTooBig:
            return JsonResponse({"error": "This is too long to save. Shorten it."}, status=413)
        except (ValueError, RecursionError):
            return JsonResponse({"error": "The request could not be read. Reload the page."}, status=400)
        with transaction.atomic():
            handled, is_new = HandledRequest.objects.get_or_create(
                user=cast(User, request.user),
                request_id=write.id,
                defaults={"page": request.headers.get("Page", "")[:500]},
            )
            if not is_new:
                return HttpResponse(handled.answer, status=handled.status, content_type="application/json")
            try:
                with transaction.atomic():
                    response = view(request, write, *args, **kwargs)
            except (InputError, Http404, PermissionDenied) as error:
                response = refusal(error)
            handled.status, handled.answer = response.status_code, response.content.decode()
            # Even refused work stays recoverable.
            handled.refused_body = json.dumps(write.data) if response.status_code >= 400 else ""
            handled.save(update_fields=["status", "answer", "refused_body"])
        return response

    return wrapper


def refusal(error: Exception) -> JsonResponse:
    if isinstance(error, InputError):
        return JsonResponse({"error": str(error)}, status=422)
    status = 404 if isinstance(error, Http404) else 403
    return JsonResponse({"error": "This work is no longer open to you. Reload the page."}, status=status)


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
