"""With a release's number these pages show the findings of that release, and without one of the work as it stands."""

from typing import Any
from urllib.parse import urlencode

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_GET

from annotation.campaigns.access import MemberRequest, member_view
from annotation.campaigns.models import Role
from annotation.history.snapshot import snapshot
from evaluation import scoring
from evaluation.findings.drawing import CONTENT_TYPES, picture
from evaluation.findings.inquiry import Inquiry
from evaluation.findings.keeping import at_once, built, is_kept, kept, version_of
from evaluation.findings.pages import Page, pages_of
from evaluation.findings.parts import Plot, Table
from evaluation.findings.report import report_of
from evaluation.findings.showing import shown_parts
from evaluation.findings.tables import as_csv
from evaluation.results.editions import complete_edition
from evaluation.results.views import edition_for

PICTURE_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"


def asked(request: MemberRequest, slug: str, number: int | None) -> tuple[Page, Inquiry, dict[str, Any]]:
    edition, context = edition_for(request, number)
    page = next((page for page in pages_of(number) if page.slug == slug), None)
    if page is None:
        raise Http404
    query = {name: value for name, value in request.GET.dict().items() if name != "version"}
    return page, Inquiry(request.campaign, edition, query), context


@require_GET
@member_view(Role.ORGANIZER, Role.PARTICIPANT)
@snapshot()
def finding(request: MemberRequest, page: str, number: int | None = None) -> HttpResponse:
    chosen, inquiry, context = asked(request, page, number)
    version = version_of(chosen, inquiry)
    query = urlencode({**inquiry.query, "version": version})
    context |= {"is_finding": True, "page": chosen, "pages": pages_of(number), "query": query}
    if stale := inquiry.edition.stale:
        context["job"] = scoring.scoring_of(request.campaign, stale.values())
    is_whole = request.htmx or is_kept(version)
    if is_whole or not chosen.is_slow:
        found = kept(version, lambda: built(chosen, inquiry)) if is_whole else at_once(chosen, inquiry, version)
        parts = shown_parts(found, lambda plot: f"{plot.key}.svg?{query}", with_links=True)
        context |= {"finding": found, "parts": parts}
    return render(request, f"evaluation/findings/{'_finding' if request.htmx else 'page'}.html", context)


@require_GET
@member_view(Role.ORGANIZER, Role.PARTICIPANT)
@snapshot()
def download(request: MemberRequest, page: str, key: str, extension: str, number: int | None = None) -> HttpResponse:
    chosen, inquiry, _ = asked(request, page, number)
    version = version_of(chosen, inquiry)
    kind = Plot if extension in CONTENT_TYPES else Table if extension == "csv" else ()
    parts = kept(version, lambda: built(chosen, inquiry)).parts
    part = next((each for each in parts if isinstance(each, kind) and each.key == key), None)
    if isinstance(part, Plot):
        content = kept(f"{version}/{key}.{extension}", lambda: picture(part, extension))
        response = HttpResponse(content, content_type=CONTENT_TYPES[extension])
        response["Content-Security-Policy"] = PICTURE_POLICY
    elif isinstance(part, Table):
        response = HttpResponse(as_csv(part), content_type="text/csv; charset=utf-8")
    else:
        raise Http404
    if request.GET.get("version") == version:
        response["Cache-Control"] = "private, max-age=86400, immutable"
    return attached(response, f"{request.campaign.slug}-{key}.{extension}")


@require_GET
@member_view(Role.ORGANIZER, Role.PARTICIPANT)
@snapshot()
def report(request: MemberRequest, number: int | None = None) -> HttpResponse:
    edition, _ = edition_for(request, number)
    if edition.stale:
        edition = complete_edition(request.campaign)
    versions = [version_of(page, Inquiry(request.campaign, edition)) for page in pages_of(number)]
    content = kept(repr([request.campaign.name, versions]), lambda: report_of(request.campaign, edition, number))
    return attached(HttpResponse(content), f"{request.campaign.slug}-findings.html")


def attached(response: HttpResponse, name: str) -> HttpResponse:
    response["Content-Disposition"] = str(content_disposition_header(True, name))
    return response
