"""A release freezes the results together with the export of the same moment."""

from django.db import transaction
from django.http import FileResponse

from annotation.campaigns.models import Campaign, Member
from annotation.history.actions import record
from annotation.history.snapshot import snapshot
from annotation.jobs.actions import start_job
from annotation.jobs.archives import zip_download
from annotation.jobs.models import Job
from annotation.jobs.progress import Progress
from duclab.transfer.copies import Names
from duclab.transfer.exporting import Export, export_campaign
from evaluation.automatic.scoring import bring_up_to_date
from evaluation.releases.freezing import accepted_uploads, drafted_release, store_release
from evaluation.releases.reading import release_for
from evaluation.results.details import current_details
from evaluation.results.editions import complete_edition
from evaluation.scoring import store_stale_scores


def start_release(by: Member, number: int, note: str) -> Job:
    return start_job(by, f"Release of version {number}", release_in_background, number=number, note=note)


def release_in_background(job: Job, progress: Progress) -> list[str]:
    campaign, number = job.member.campaign, job.arguments["number"]
    while True:
        store_stale_scores(campaign, progress)
        bring_up_to_date(campaign, progress)
        with snapshot():
            progress("Freezing the results")
            release = drafted_release(job.member, number, job.arguments["note"], complete_edition(campaign))
            details = current_details(campaign)
            files, uploads = export_campaign(campaign, progress).to_bytes(), accepted_uploads(campaign)
        if store_release(release, details, files, uploads):
            return [f"Version {number} is released. Participants can read it now."]


@transaction.atomic
def set_sharing(campaign: Campaign, by: Member, *, publishes_names: bool, shares_documents: bool) -> None:
    campaign.publishes_names, campaign.shares_documents = publishes_names, shares_documents
    campaign.save(update_fields=["publishes_names", "shares_documents"])
    record(campaign, by, "change settings", publishes_names=publishes_names, shares_documents=shares_documents)


def current_download(campaign: Campaign) -> FileResponse:
    return zip_download(campaign.slug, export_campaign(campaign).files().items())


def release_download(member: Member, number: int | None) -> FileResponse:
    """A participant's copy names no assessor, and has runs' names and documents only if they are shared."""
    campaign, release = member.campaign, release_for(member, number)
    shared = Names.OF_RUNS if campaign.publishes_names else Names.NONE
    files = Export.from_bytes(bytes(release.files.content)).files(
        names=Names.ALL if member.is_organizer else shared,
        documents=member.is_organizer or campaign.shares_documents,
    )
    return zip_download(f"{campaign.slug}-version-{release.number}", files.items())
