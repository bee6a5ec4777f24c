import hashlib
import secrets
from itertools import count, islice

from django.db import transaction
from django.db.models import Max
from django.utils import timezone

from annotation.campaigns.activities import require_is_open, require_unreleased, submissions_for
from annotation.campaigns.models import Campaign, Member, Team
from annotation.errors import InputError
from annotation.history.actions import record
from annotation.summaries.actions import NewText, fill_left_out_topics, store_summaries, withdraw_summaries
from annotation.summaries.blindness import has_read_references
from annotation.summaries.models import Summarizer, Summary, digest_of
from annotation.summaries.runs.checking import Entry, check_run
from annotation.summaries.runs.models import BASELINE_NUMBER, ORACLE, Upload
from annotation.text.phrases import counted


def receive_upload(
    team: Team, by: Member, name: str, content: bytes, *, priority: int = 1
) -> tuple[Upload, list[Entry]]:
    """Checks a file. A participant's clean run is accepted at once; any other waits to be confirmed."""
    require_may_submit(by, priority)
    entries = check_run(by.campaign, name, content)
    with transaction.atomic():
        sha256 = hashlib.sha256(content).hexdigest()
        upload = team.uploads.create(member=by, priority=priority, name=name, content=content, sha256=sha256)
        if not by.is_organizer and not any(entry.warning for entry in entries):
            accept_upload(upload, by, entries)
    return upload, entries


@transaction.atomic
def accept_upload(upload: Upload, by: Member, entries: list[Entry], *, voiding: bool = False) -> None:
    by.campaign.lock()
    require_may_submit(by, upload.priority)
    if not Upload.objects.filter(pk=upload.pk, accepted_at=None).update(accepted_at=timezone.now()):
        return
    run = run_for(upload)
    texts = [NewText(entry.topic, run, entry.text or "", is_left_out=entry.text is None) for entry in entries]
    store_summaries(texts, by, voiding=voiding)
    Summarizer.objects.filter(pk=run.pk).update(is_withdrawn=False)
    record(run, by, "upload", upload=upload.pk)
    upload.refresh_from_db(fields=["accepted_at"])


def require_may_submit(member: Member, priority: int) -> None:
    if not member.is_organizer:
        require_unreleased(member.campaign)
        require_is_open(submissions_for(member))
        require_unexposed(member.own_team)
    if not 1 <= priority <= member.campaign.runs_per_team:
        raise InputError(
            f"A team has {counted(member.campaign.runs_per_team, 'run')}, so none has priority {priority}."
        )


def require_unexposed(team: Team) -> None:
    if has_read_references(team):
        raise InputError(f"{team.name} has read references while annotating, so only an organizer can change its runs.")


def run_for(upload: Upload) -> Summarizer:
    team = upload.team
    return team.runs.filter(priority=upload.priority).first() or team.runs.create(
        campaign=team.campaign,
        code=random_number(team.campaign),
        priority=upload.priority,
        name=team.name if upload.priority == 1 else f"{team.name}, priority {upload.priority}",
    )


def random_number(campaign: Campaign) -> str:
    """One of as many free numbers as runs may still come, so that a number does not tell who submitted when."""
    taken = {BASELINE_NUMBER, *campaign.summarizers.values_list("code", flat=True)}
    to_come = campaign.teams.count() * campaign.runs_per_team - campaign.summarizers.exclude(team=None).count()
    free = (str(number) for number in count(1) if str(number) not in taken)
    return secrets.choice(list(islice(free, max(to_come, 1))))


@transaction.atomic
def withdraw_run(run: Summarizer, by: Member) -> None:
    """Takes a run out of judging and scoring. Its texts, judgments and marks are kept."""
    by.campaign.lock()
    withdraw_summaries(run.summaries.current().only("pk"), by, voiding=True)
    Summarizer.objects.filter(pk=run.pk).update(is_withdrawn=True)
    record(run, by, "withdraw")


@transaction.atomic
def restore_run(run: Summarizer, by: Member) -> None:
    if run.system == ORACLE:
        raise InputError("The oracle has read the references, so it cannot be judged or ranked as a run.")
    by.campaign.lock()
    if Summarizer.objects.filter(pk=run.pk, is_withdrawn=True).update(is_withdrawn=False):
        last_withdrawal = run.summaries.aggregate(at=Max("withdrawn_at"))["at"]
        run.summaries.filter(withdrawn_at=last_withdrawal).update(withdrawn_at=None)
        fill_left_out_topics(by.campaign)
        record(run, by, "restore")


def entries_of(upload: Upload) -> list[Entry]:
    return check_run(upload.team.campaign, upload.name, bytes(upload.content))


def summaries_replaced_by(upload: Upload, entries: list[Entry]) -> list[Summary]:
    digests = {entry.topic.pk: digest_of(entry.text or "") for entry in entries}
    current = Summary.objects.current().filter(summarizer__team=upload.team, summarizer__priority=upload.priority)
    return [summary for summary in current if summary.digest != digests.get(summary.topic_id)]
