"""A page and a view that do nothing but save, so that saving is tested apart from any task."""

from types import ModuleType

import pytest
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.http import Http404, JsonResponse
from django.shortcuts import render
from django.urls import path

from annotation.campaigns.access import member_view
from annotation.campaigns.models import Role
from annotation.errors import InputError
from annotation.history.actions import record
from annotation.history.models import Revision
from annotation.history.saving import background_save, conflict
from duclab.urls import urlpatterns

FAILURES = {
    "refuse": InputError("Too short."),
    "missing": Http404(),
    "forbidden": PermissionDenied(),
    "bug": KeyError(),
}


@member_view(Role.ASSESSOR)
def blank_page(request, name):
    return render(request, "workbench.html")


@member_view(Role.ASSESSOR)
@background_save
def note(request, write):
    noted = record(User(pk=0), request.member, "note", version=write.id, base=write.base, **write.data)
    if failure := FAILURES.get(write.data.get("text")):
        raise failure
    return conflict("Changed elsewhere.") if write.data.get("text") == "stale" else JsonResponse({"noted": noted.pk})


@pytest.fixture
def note_url(settings, campaign):
    urls = ModuleType("urls")
    urls.urlpatterns = [path("t/<campaign>/note/", note), path("t/<campaign>/<name>/", blank_page), *urlpatterns]
    settings.ROOT_URLCONF = urls
    return f"/t/{campaign.slug}/note/"


@pytest.fixture
def notes():
    """`notes(field)` lists what the view has stored, oldest first."""
    return lambda field="text": [each.data[field] for each in Revision.objects.filter(action="note").order_by("pk")]
