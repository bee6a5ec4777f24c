from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from annotation.history.saving import is_background_save, sign_in_needed


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    if is_background_save(request):
        return sign_in_needed()
    return render(request, "403_csrf.html", status=403)
