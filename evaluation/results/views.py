"""With a release's number these pages show that release, and without one the work as it stands."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_GET, require_POST

from annotation.campaigns.access import MemberRequest, member_view
from annotation.campaigns.models import Role
from annotation.errors import InputError
from annotation.summaries.models import Summarizer
from annotation.topics.models import Topic
from evaluation import scoring, table
from evaluation.releases.reading import release_for, released_edition
from evaluation.results.editions import Edition, stored_edition
from evaluation.results.findings import findings_of, grid_of
from evaluation.rouge_scores import language_doubt


def edition_for(request: MemberRequest, number: int | None) -> tuple[Edition, dict[str, Any]]:
    """The edition, and what every one of these pages shows of it."""
    if number is None and not request.member.is_organizer:
        raise PermissionDenied
    release = None if number is None else release_for(request.member, number)
    edition = released_edition(release, request.member) if release else stored_edition(request.campaign)
    return edition, {"edition": edition, "release": release}


def table_of(
    edition: Edition, rows: list[table.Row], columns: list[table.Column], *, has_coverage: bool
) -> dict[str, Any]:
    scored = table.narrowed(rows, columns)
    return {
        "columns": columns,
        "coverage": [table.topic_count(edition.scores.get(each.measure, {})) for each in columns if has_coverage],
        "systems": [row for row in scored if not row.summarizer.is_human],
        "humans": [row for row in scored if row.summarizer.is_human],
    }


@require_GET
@member_view(Role.ORGANIZER, Role.PARTICIPANT)
def results(request: MemberRequest, number: int | None = None) -> HttpResponse:
    edition, context = edition_for(request, number)
    topic = edition.topic(request.GET["topic"]) if request.GET.get("topic") else None
    sort = request.GET.get("sort", table.RANKING_MEASURE)
    rows = edition.rows(sort, topic)
    official, automatic = edition.official_columns, edition.automatic_columns
    context |= {
        "official": rows and table_of(edition, rows, official, has_coverage=not topic),
        "automatic": automatic and table_of(edition, rows, automatic, has_coverage=not topic),
        "topic": topic,
        "sort": sort,
        "doubt": "" if number or edition.stale else language_doubt(request.campaign),
        "job": scoring.scoring_of(request.campaign, edition.stale.values()) if edition.stale else None,
        "numbers": request.campaign.releases.values_list("number", flat=True),
    }
    return render(request, f"evaluation/results/{'live' if number is None else 'released'}.html", context)


def rows_by_topic(edition: Edition, author: Summarizer, columns: list[table.Column]) -> list[tuple[Topic, list[str]]]:
    scored = (
        (topic, [each for each in edition.values(topic, author) if each[0] in columns]) for topic in edition.topics
    )
    return [
        (topic, [column.shown(value) for column, value in values])
        for topic, values in scored
        if any(value is not None for _, value in values)
    ]


@require_GET
@member_view(Role.ORGANIZER, Role.PARTICIPANT)
def summarizer(request: MemberRequest, code: str, number: int | None = None) -> HttpResponse:
    edition, context = edition_for(request, number)
    author = edition.summarizer(code)
    context |= {
        "author": author,
        "rows": rows_by_topic(edition, author, edition.official_columns),
        "automatic": rows_by_topic(edition, author, edition.automatic_columns),
    }
    return render(request, "evaluation/results/summarizer.html", context)


@require_GET
@member_view(Role.ORGANIZER, Role.PARTICIPANT)
def summary(request: MemberRequest, key: str, code: str, number: int | None = None) -> HttpResponse:
    edition, context = edition_for(request, number)
    topic, author = edition.topic(key), edition.summarizer(code)
    details = edition.details(topic)
    if (found := details.summaries.get(author.pk)) is None:
        raise Http404
    readings = found.pyramid.readings if found.pyramid else []
    context |= {
        "topic": topic,
        "author": author,
        "details": details,
        "summary": found,
        "values": [
            (column, column.shown(value), found.grades.get(column.measure, []))
            for column, value in edition.values(topic, author)
            if value is not None and column.group != "Pyramid" and column not in table.AUTOMATIC
        ],
        "automatic": [
            (column, column.shown(value))
            for column, value in edition.values(topic, author)
            if value is not None and column in table.AUTOMATIC
        ],
        "elements": None if found.elements is None else details.elements_of(author.pk),
        "texts": [found.text if each.text is None else each.text for each in readings],
        **(findings_of(details, found.pyramid) if found.pyramid else {}),
    }
    return render(request, "evaluation/results/summary.html", context)


@require_GET
@member_view(Role.ORGANIZER, Role.PARTICIPANT)
def grid(request: MemberRequest, key: str, number: int | None = None) -> HttpResponse:
    edition, context = edition_for(request, number)
    topic = edition.topic(key)
    details = edition.details(topic)
    if not details.scus:
        raise InputError(f"{topic.identifier} has no frozen pyramid, and so no pyramid scores.")
    context |= {"topic": topic, "details": details, **grid_of(details, edition.summarizers)}
    return render(request, "evaluation/results/grid.html", context)


@require_POST
@member_view(Role.ORGANIZER)
def score(request: MemberRequest) -> HttpResponse:
    job = scoring.start_scoring(request.member)
    if request.htmx:
        return render(request, "annotation/desk/_job_progress.html", {"job": job})
    return redirect("results", request.campaign.slug)
