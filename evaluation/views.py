from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_GET, require_POST

from annotation.campaigns.access import MemberRequest, member_view
from annotation.campaigns.models import Role
from annotation.jobs.actions import path_of, start_job
from annotation.jobs.models import Job
from evaluation import scoring, table
from evaluation.signatures import Scores


def latest_scoring(request: MemberRequest) -> Job | None:
    return Job.objects.filter(member__campaign=request.campaign, function=path_of(scoring.score_in_background)).last()


@require_GET
@member_view(Role.ORGANIZER)
def results(request: MemberRequest) -> HttpResponse:
    campaign, columns = request.campaign, table.columns_of(request.campaign)
    scores: Scores = {}
    signatures, stale = {}, []
    for family in scoring.FAMILIES:
        signature = family.signature(campaign)
        found = scoring.stored_scores(campaign, family, signature, [column.measure for column in columns])
        if found is None:
            stale.append(family.label)
        elif found:
            scores |= found
            signatures[family.label] = signature
    topics = list(campaign.topics.official())
    topic = next((each for each in topics if each.key == request.GET.get("topic")), None)
    sort = request.GET.get("sort", table.RANKING_MEASURE)
    rows = table.rows_of(campaign, columns, scores, sort=sort, topic=topic)
    context = {
        "columns": columns,
        "groups": [
            ("Systems", [row for row in rows if not row.summarizer.is_human]),
            ("Humans", [row for row in rows if row.summarizer.is_human]),
        ],
        "has_rows": bool(rows),
        "topics": topics,
        "topic": topic,
        "sort": sort,
        "signatures": signatures,
        "stale": stale,
        "job": latest_scoring(request) if stale else None,
    }
    return render(request, "evaluation/results.html", context)


@require_POST
@member_view(Role.ORGANIZER)
def score(request: MemberRequest) -> HttpResponse:
    job = latest_scoring(request)
    if job is None or job.has_ended:
        job = start_job(request.member, "Scoring", scoring.score_in_background)
    if request.htmx:
        return render(request, "annotation/desk/_job_progress.html", {"job": job})
    return redirect("results", request.campaign.slug)
