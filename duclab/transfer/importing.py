"""Loads files of any known format into a campaign: all of them or, if one is wrong, none."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import BinaryIO, cast

from django.apps import apps
from django.db import connection, transaction

from annotation.campaigns.actions import create_campaign
from annotation.campaigns.models import Campaign
from annotation.errors import InputError
from annotation.formats import records
from annotation.formats.sources import SourceFile, files_at
from annotation.history.actions import record
from annotation.jobs.actions import conclude
from annotation.jobs.files import stored_files
from annotation.jobs.models import Job
from annotation.jobs.progress import Progress, no_progress
from duclab.transfer.reading import gathered_files
from duclab.transfer.report import skipped_lines
from duclab.transfer.storing import store_gathered


def import_files(
    campaign: Campaign, files: Iterable[SourceFile], job: Job | None = None, progress: Progress = no_progress
) -> list[str]:
    """Returns the lines of a report."""
    by = job.member if job else None
    with gathered_files(campaign, files, progress) as gathered:
        if not gathered.folders and all(isinstance(each, records.Skipped) for each in gathered.records):
            raise InputError(
                f"There is nothing to import. {next(iter(skipped_lines(gathered)), 'No files were found.')}"
            )
        progress("Storing topics, summaries and annotations")
        with transaction.atomic():
            campaign.lock()
            report = store_gathered(campaign, gathered, by)
            record(campaign, by, "import", report=report.headline)
            if job:
                conclude(job, report.lines(gathered))
    refresh_statistics()
    return report.lines(gathered)


def refresh_statistics() -> None:
    """Until its next automatic analysis PostgreSQL takes the tables for nearly empty, and a join can take minutes."""
    if connection.vendor == "postgresql":
        tables = ", ".join(model._meta.db_table for model in apps.get_app_config("annotation").get_models())
        with connection.cursor() as cursor:
            cursor.execute(f"ANALYZE (SKIP_LOCKED) {tables}")


def import_paths(slug: str, paths: list[Path], progress: Progress = no_progress) -> list[str]:
    """Creates the campaign if it is new, and takes it away again if the import fails."""
    if not re.fullmatch(r"[\w-]{1,60}", slug, re.ASCII):
        raise InputError(f"{slug!r} cannot name a campaign: use up to 60 letters, digits, hyphens and underscores")
    existing = Campaign.objects.filter(slug=slug).first()
    campaign = existing or create_campaign(Campaign(slug=slug, name=slug, has_lead_baseline=False), organizer=None)
    try:
        return import_files(campaign, files_at(paths), progress=progress)
    except BaseException:
        if not existing and not campaign.batches.exists():
            campaign.delete()
        raise


def import_uploads(job: Job, progress: Progress) -> list[str]:
    files = (SourceFile(name, cast(BinaryIO, content)) for name, content in stored_files(job))
    return import_files(job.member.campaign, files, job, progress)
