import sys

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string

from annotation.history.saving import is_background_save, sign_in_needed
from duclab.logs import is_outage


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    if is_background_save(request):
        return sign_in_needed()
    return render(request, "403_csrf.html", status=403)


def server_error(request: HttpRequest) -> HttpResponse:
    """Drawn without the request, whose account and messages would need the database."""
    if not is_outage(sys.exception()):
        return HttpResponse(render_to_string("500.html"), status=500)
    headers = {"Retry-After": "5"}
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": "The server's storage is full or away. Try again."}, status=503, headers=headers)
    return HttpResponse(render_to_string("503.html"), status=503, headers=headers)
