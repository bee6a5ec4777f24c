from datetime import datetime

from django.http import FileResponse
from ninja import File, Form, Router, Schema, Status, UploadedFile

from annotation.campaigns.activities import submissions_for
from annotation.campaigns.agreement import needs_agreement
from annotation.summaries.runs import actions
from annotation.summaries.runs.forms import content_of
from annotation.summaries.runs.participant_files import download_for, require_test_set
from annotation.summaries.runs.receipts import Receipt, receipts_for
from duclab.api.access import EITHER, PARTICIPANT, ZIP_ANSWER, TokenRequest

router = Router(auth=EITHER)


class TopicOut(Schema):
    topic: str
    title: str
    narrative: str
    granularity: str
    word_limit: int
    is_practice: bool


class ReceiptOut(Schema):
    team: str
    file: str
    priority: int
    received_at: datetime | None
    sha256: str
    state: str
    peer: str | None


class StatusOut(Schema):
    campaign: str
    submission_is_open: bool
    deadline: datetime | None
    runs_per_team: int
    needs_agreement: bool
    released_version: int | None
    uploads: list[ReceiptOut]


class WarningOut(Schema):
    topic: str
    warning: str
    last_words_kept: str
    first_words_cut: str


class UploadOut(Schema):
    detail: str
    warnings: list[WarningOut]
    receipt: ReceiptOut | None = None


def receipt_out(request: TokenRequest, receipt: Receipt) -> ReceiptOut:
    upload = receipt.upload
    return ReceiptOut(
        team=upload.team.name,
        file=upload.name,
        priority=upload.priority,
        received_at=upload.accepted_at,
        sha256=upload.sha256,
        state=receipt.state,
        peer=receipt.run.code if request.auth.is_organizer or request.auth.campaign.is_released else None,
    )


@router.get("/status", response=StatusOut)
def status(request: TokenRequest) -> StatusOut:
    """Whether submission is open, your deadline, and your team's uploads: current, replaced or withdrawn.

    An organizer gets every team's. A team's `peer` number is null until the release.
    """
    member, submissions = request.auth, submissions_for(request.auth)
    return StatusOut(
        campaign=member.campaign.name,
        submission_is_open=submissions.is_open,
        deadline=submissions.deadline,
        runs_per_team=member.campaign.runs_per_team,
        needs_agreement=needs_agreement(member),
        released_version=member.campaign.releases.count() or None,
        uploads=[receipt_out(request, receipt) for receipt in receipts_for(member)],
    )


@router.get("/topics", response=list[TopicOut])
def topics(request: TokenRequest) -> list[TopicOut]:
    """The topics to summarize, once submission has opened."""
    require_test_set(request.auth)
    return [
        TopicOut(topic=topic.identifier, **{name: getattr(topic, name) for name in list(TopicOut.model_fields)[1:]})
        for topic in request.auth.campaign.topics.approved()
    ]


@router.get("/test-set", openapi_extra=ZIP_ANSWER)
def download_test_set(request: TokenRequest) -> FileResponse:
    """A zip of the topics, their documents and a sample run."""
    return download_for(request.auth)


@router.post("/runs", auth=PARTICIPANT, response={201: UploadOut, 409: UploadOut})
def submit_run(
    request: TokenRequest, file: File[UploadedFile], priority: Form[int] = 1, confirm: Form[bool] = False
) -> Status[UploadOut]:
    """Checks a run and submits it in place of your team's last of that priority. Answers 201 with the receipt.

    With warnings it answers 409 and submits nothing, unless `confirm` is true. A file with errors gets 422.
    """
    member = request.auth
    upload, entries = actions.receive_upload(member.own_team, member, *content_of(file), priority=priority)
    warnings = [
        WarningOut(topic=each.topic.identifier, warning=each.warning, last_words_kept=kept, first_words_cut=lost)
        for each in entries
        if each.warning
        for kept, lost in [each.around_cut]
    ]
    if warnings and not confirm:
        detail = "Not submitted. Correct the run, or send it again with confirm=true."
        return Status(409, UploadOut(detail=detail, warnings=warnings))
    if upload.accepted_at is None:  # a clean run is in already, even if the deadline has passed since
        actions.accept_upload(upload, member, entries)
    receipt = next(each for each in receipts_for(member) if each.upload == upload)
    return Status(201, UploadOut(detail="Submitted.", warnings=warnings, receipt=receipt_out(request, receipt)))
