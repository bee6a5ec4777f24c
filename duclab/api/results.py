from datetime import datetime

from django.http import FileResponse
from ninja import File, Router, Schema, UploadedFile

from annotation.campaigns.models import Member
from annotation.summaries.runs.forms import content_of
from duclab.api.access import EITHER, PARTICIPANT, ZIP_ANSWER, TokenRequest
from duclab.organizing.releasing import release_download
from evaluation.releases.reading import release_for, released_edition
from evaluation.releases.trials import score_trial
from evaluation.results.editions import Edition
from evaluation.results.findings import findings_of

router = Router(auth=EITHER)


class RowOut(Schema):
    summarizer: str
    name: str
    is_human: bool
    is_yours: bool
    means: dict[str, float]
    topics: dict[str, int]


class TableOut(Schema):
    rows: list[RowOut]
    signatures: dict[str, str]


class ReleaseOut(TableOut):
    version: int
    released_at: datetime
    note: str
    changes: list[str]


class ScuOut(Schema):
    label: str
    weight: int


class SummaryOut(Schema):
    topic: str
    text: str
    scores: dict[str, float]
    grades: dict[str, list[float]]
    scus_found: list[ScuOut] | None = None
    scus_missed: list[ScuOut] | None = None


class TrialOut(Schema):
    means: dict[str, float]
    topics: dict[str, dict[str, float]]
    warnings: dict[str, str]
    signature: str


def rows_out(edition: Edition, member: Member) -> list[RowOut]:
    return [
        RowOut(
            summarizer=row.summarizer.code,
            name=row.summarizer.name,
            is_human=row.summarizer.is_human,
            is_yours=member.team_id is not None and row.summarizer.team_id == member.team_id,
            means={cell.column.measure: cell.mean for cell in row.cells if cell.mean is not None},
            topics={cell.column.measure: cell.topics for cell in row.cells if cell.topics},
        )
        for row in edition.rows()
    ]


@router.get("/results", response=ReleaseOut)
def results(request: TokenRequest, version: int | None = None) -> ReleaseOut:
    """The table of a released version, by default the latest. `topics` counts the topics behind each mean."""
    release = release_for(request.auth, version)
    edition = released_edition(release, request.auth)
    return ReleaseOut(
        version=release.number,
        released_at=release.created_at,
        note=release.note,
        changes=release.differences["notes"],
        rows=rows_out(edition, request.auth),
        signatures=edition.signatures,
    )


@router.get("/results/summaries/{summarizer}", response=list[SummaryOut])
def summaries(request: TokenRequest, summarizer: str, version: int | None = None) -> list[SummaryOut]:
    """One summarizer's released summaries, each with its scores, grades and the SCUs found and missed."""
    edition = released_edition(release_for(request.auth, version), request.auth)
    author, listed = edition.summarizer(summarizer), []
    for topic in edition.topics:
        details = edition.details(topic)
        if summary := details.summaries.get(author.pk):
            scores = {column.measure: value for column, value in edition.values(topic, author) if value is not None}
            listed.append(
                out := SummaryOut(topic=topic.identifier, text=summary.text, scores=scores, grades=summary.grades)
            )
            if summary.pyramid:
                findings = findings_of(details, summary.pyramid)
                out.scus_found, out.scus_missed = (
                    [ScuOut.from_orm(row["scu"]) for row in findings[kind] if row["scu"]]
                    for kind in ("matched", "missed")
                )
    return listed


@router.get("/results/files", openapi_extra=ZIP_ANSWER)
def released_files(request: TokenRequest, version: int | None = None) -> FileResponse:
    """A zip of a released version's official files."""
    return release_download(request.auth, version)


@router.post("/trials", auth=PARTICIPANT, response=TrialOut)
def score_unofficial_run(request: TokenRequest, file: File[UploadedFile]) -> TrialOut:
    """Scores an unofficial run: on the practice topics before the release, and on all, with pyramid-auto, after it."""
    trial = score_trial(request.auth, *content_of(file))
    means = dict(trial.means)
    return TrialOut(
        means=means,
        topics={
            identifier: {measure: value for measure, value in zip(means, values, strict=True) if value is not None}
            for identifier, _, values in trial.topics
        },
        warnings={identifier: warning for identifier, warning, _ in trial.topics if warning},
        signature=trial.signature,
    )
