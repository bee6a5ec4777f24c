from django.http import FileResponse
from django.shortcuts import get_object_or_404
from ninja import Router, Schema, Status

from annotation.desk.work import campaign_work
from annotation.jobs.models import Job
from duclab.api.access import ORGANIZER, ZIP_ANSWER, TokenRequest
from duclab.api.results import TableOut, rows_out
from duclab.organizing.overview import figures_of
from duclab.organizing.releasing import current_download
from evaluation.results.editions import complete_edition
from evaluation.scoring import start_scoring

router = Router(auth=ORGANIZER)


class WorkOut(Schema):
    topic: str
    task: str
    person: str
    done: int
    total: int
    is_finished: bool


class ProgressOut(Schema):
    counts: dict[str, int]
    open_activities: list[str]
    assignments: list[WorkOut]


class JobOut(Schema):
    id: int
    title: str
    state: str
    message: str
    report: list[str]


@router.get("/progress", response=ProgressOut)
def progress(request: TokenRequest) -> ProgressOut:
    """What the campaign holds, and how far each assignment has come."""
    campaign = request.auth.campaign
    return ProgressOut(
        counts={name: figure.number for name, figure in figures_of(campaign).items()},
        open_activities=[activity.kind for activity in campaign.activities.all() if activity.is_open],
        assignments=[
            WorkOut(
                topic=work.topic.identifier,
                task=work.page,
                person=str(work.assignment.member),
                done=work.headway.done,
                total=work.headway.total,
                is_finished=work.headway.is_finished,
            )
            for work in campaign_work(campaign)
            if work.assignment
        ],
    )


@router.post("/scoring", response={202: JobOut})
def score(request: TokenRequest) -> Status[Job]:
    """Computes and stores the scores that are out of date, in a background job."""
    return Status(202, start_scoring(request.auth))


@router.get("/jobs/{job}", response=JobOut)
def job(request: TokenRequest, job: int) -> Job:
    """A background job: waiting, running, done or failed. Its `report` has the outcome or the reason."""
    return get_object_or_404(Job, pk=job, member__campaign=request.auth.campaign)


@router.get("/scores", response=TableOut)
def scores(request: TokenRequest) -> TableOut:
    """The table as the work stands. Scores that are out of date are computed first."""
    edition = complete_edition(request.auth.campaign)
    return TableOut(rows=rows_out(edition, request.auth), signatures=edition.signatures)


@router.get("/export", openapi_extra=ZIP_ANSWER)
def export(request: TokenRequest) -> FileResponse:
    """A zip of the campaign folder as the work stands, with current scores."""
    return current_download(request.auth.campaign)
