import hashlib
from itertools import count

from django.db import transaction
from django.utils import timezone

from annotation.campaigns.activities import require_open
from annotation.campaigns.models import Activity, Member, Team
from annotation.history.actions import record
from annotation.summaries.actions import NewText, store_summaries
from annotation.summaries.models import Summarizer, Summary, digest_of
from annotation.summaries.runs.checking import Entry, check_run
from annotation.summaries.runs.models import BASELINE_NUMBER, Upload


def receive_upload(team: Team, by: Member, name: str, content: bytes) -> Upload:
    """Checks a file. A participant's clean run is accepted at once; any other waits to be confirmed."""
    require_may_submit(by)
    entries = check_run(by.campaign, name, content)
    with transaction.atomic():
        team.uploads.filter(member=by, accepted_at=None).delete()
        upload = team.uploads.create(member=by, name=name, content=content, sha256=hashlib.sha256(content).hexdigest())
        if not by.is_organizer and not any(entry.warning for entry in entries):
            accept_upload(upload, by, entries)
    return upload


@transaction.atomic
def accept_upload(upload: Upload, by: Member, entries: list[Entry], *, voiding: bool = False) -> None:
    by.campaign.lock()
    require_may_submit(by)
    if not Upload.objects.filter(pk=upload.pk, accepted_at=None).update(accepted_at=timezone.now()):
        return
    run = run_of(upload.team)
    texts = [NewText(entry.topic, run, entry.text or "", is_left_out=entry.text is None) for entry in entries]
    store_summaries(texts, by, voiding=voiding)
    record(run, by, "upload", upload=upload.pk)
    upload.refresh_from_db(fields=["accepted_at"])


def require_may_submit(member: Member) -> None:
    if not member.is_organizer:
        require_open(member.campaign, Activity.Kind.SUBMISSIONS)


def run_of(team: Team) -> Summarizer:
    if run := team.runs.first():
        return run
    taken = {BASELINE_NUMBER, *team.campaign.summarizers.values_list("code", flat=True)}
    code = next(str(number) for number in count(1) if str(number) not in taken)
    return team.runs.create(campaign=team.campaign, code=code, name=team.name)


def entries_of(upload: Upload) -> list[Entry]:
    return check_run(upload.team.campaign, upload.name, bytes(upload.content))


def summaries_replaced_by(upload: Upload, entries: list[Entry]) -> list[Summary]:
    digests = {entry.topic.pk: digest_of(entry.text or "") for entry in entries}
    current = Summary.objects.current().filter(summarizer__team=upload.team).select_related("topic")
    return [summary for summary in current if summary.digest != digests.get(summary.topic_id)]
