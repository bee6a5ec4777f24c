import sys

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string

from annotation.history.saving import is_background_save, sign_in_needed
from duclab.logs import is_outage
from duclab.middleware import Handler


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    if is_background_save(request):
        return sign_in_needed()
    return render(request, "403_csrf.html", status=403)


def refuse_saves_in_json(get_response: Handler) -> Handler:
    """The browser keeps a write that gets an error page, since that may be a proxy's."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        is_error_page = response.status_code in (403, 404) and response["Content-Type"].startswith("text/html")
        if is_error_page and is_background_save(request):
            message = "This work is no longer open to you. Reload the page."
            return JsonResponse({"error": message}, status=response.status_code)
        return response

    return middleware


def server_error(request: HttpRequest) -> HttpResponse:
    """Drawn without the request, whose account and messages would need the database."""
    if not is_outage(sys.exception()):
        return HttpResponse(render_to_string("500.html"), status=500)
    headers = {"Retry-After": "5"}
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": "The server's storage is full or away. Try again."}, status=503, headers=headers)
    return HttpResponse(render_to_string("503.html"), status=503, headers=headers)
