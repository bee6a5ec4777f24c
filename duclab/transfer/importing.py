"""Loads files of any known format into a campaign: all of them or, if one is wrong, none."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import BinaryIO, cast

from django.db import transaction

from annotation.campaigns.actions import create_campaign, imported_assessors
from annotation.campaigns.models import Campaign, Member
from annotation.errors import InputError
from annotation.formats import records
from annotation.formats.names import match_key
from annotation.formats.sources import SourceFile, files_at
from annotation.history.actions import record
from annotation.jobs.files import stored_files
from annotation.jobs.models import Job
from annotation.jobs.progress import Progress, no_progress
from annotation.judging.importing import store_judgments
from annotation.pyramids.importing import store_peer_marks, store_pyramid
from annotation.summaries.importing import SummaryIndex, store_names, store_texts
from annotation.text.phrases import counted, listed
from annotation.topics.importing import TopicIndex, store_clusters, store_topics
from annotation.topics.trec import store_trec
from duclab.transfer import implied
from duclab.transfer.reading import Gathered, gathered_files
from duclab.transfer.settings import store_settings
from summarizers.actions import extend_built_in_runs


def import_files(
    campaign: Campaign, files: Iterable[SourceFile], by: Member | None = None, progress: Progress = no_progress
) -> list[str]:
    """Returns a report: what was added, then what was repaired or skipped."""
    with gathered_files(campaign, files, progress) as gathered:
        stage, skipped = gathered.stage, skipped_lines(gathered.of(records.Skipped))
        if not gathered.folders and all(isinstance(each, records.Skipped) for each in gathered.records):
            raise InputError(f"There is nothing to import. {skipped[0] if skipped else 'No files were found.'}")
        progress("Storing topics, summaries and annotations")
        with transaction.atomic():
            campaign.lock()
            stage.publish()
            added, remarks = store_gathered(campaign, gathered, by)
            amounts = [
                counted(number, *name) for name, number in {("document",): stage.added, **added}.items() if number
            ]
            headline = f"Added {listed(amounts, most=len(amounts))}." if amounts else "Nothing was new."
            record(campaign, by, "import", report=headline)
    if stage.known and not stage.added:
        remarks.insert(0, "The documents were already in the corpus.")
    notices = [f"{notice.origin}: {notice.message}" for notice in gathered.of(records.Notice)]
    return [headline, *remarks, *notices, *skipped]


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
    return import_files(job.member.campaign, files, job.member, progress)


def store_gathered(
    campaign: Campaign, gathered: Gathered, by: Member | None
) -> tuple[dict[tuple[str, ...], int], list[str]]:
    """Returns how many of each thing were new, under its singular and plural, and any remarks."""
    settings, statements = gathered.of(records.SettingsRecord), gathered.of(records.TopicRecord)
    summaries, annotations = gathered.of(records.SummaryRecord), gathered.of(records.PeerMarksRecord)
    pyramids = list(pyramids_to_store(campaign, gathered.of(records.PyramidRecord), annotations))

    store_settings(campaign, settings)
    topics = TopicIndex(campaign)
    store_topics(topics, statements)
    implied.add_implied_topics(topics, summaries, pyramids, has_topic_file=bool(statements))
    remarks = store_clusters(topics, statements, gathered.folders)
    remarks += store_trec(campaign, gathered.of(records.TrecTopicRecord), gathered.of(records.RelevanceRecord))

    index = SummaryIndex(topics)
    implied.adopt_file_names(index, summaries, limit_is_given=any(each.word_limit for each in settings))
    pyramids = [implied.with_named_authors(index, pyramid, summaries) for pyramid in pyramids]
    texts, replaced = store_texts(index, summaries + implied.carried_texts(index, summaries, pyramids, annotations), by)
    remarks += store_names(index, gathered.of(records.SummarizerRecord))
    if replaced:
        remarks.append(f"{counted(replaced, 'text')} took the place of an earlier one by the same summarizer.")
    extend_built_in_runs(campaign)

    return {
        ("topic",): len(topics.added),
        ("reference",): sum(text.is_reference for text in texts),
        ("peer summary", "peer summaries"): sum(not text.is_reference for text in texts),
        ("judgment",): store_imported_judgments(index, gathered.of(records.JudgmentRecord)),
        ("pyramid",): sum(store_imported_pyramid(index, pyramid) for pyramid in pyramids),
        ("peer annotation",): store_imported_marks(index, annotations),
    }, remarks


def pyramids_to_store(
    campaign: Campaign, pyramids: list[records.PyramidRecord], annotations: list[records.PeerMarksRecord]
) -> Iterator[records.PyramidRecord]:
    """Every .pan repeats its pyramid. That copy is used only where the topic would otherwise have none."""
    yield from pyramids
    stored = campaign.topics.filter(pyramid__isnull=False).values_list("key", flat=True)
    covered = {match_key(name) for name in [*stored, *(pyramid.topic for pyramid in pyramids)]}
    for annotation in annotations:
        if annotation.pyramid and match_key(annotation.topic) not in covered:
            covered.add(match_key(annotation.topic))
            yield annotation.pyramid


def store_imported_judgments(index: SummaryIndex, judgments: list[records.JudgmentRecord]) -> int:
    members = imported_assessors(index.campaign, (each.assessor for each in judgments))
    rows = [
        (each, index.require(each.topic, each.summarizer, each.origin), members[each.assessor]) for each in judgments
    ]
    return store_judgments(index.campaign, rows)


def store_imported_pyramid(index: SummaryIndex, pyramid: records.PyramidRecord) -> bool:
    references = [index.require(pyramid.topic, each.summarizer, pyramid.origin) for each in pyramid.references]
    return store_pyramid(index.topics.require(pyramid.topic, pyramid.origin), pyramid, references)


def store_imported_marks(index: SummaryIndex, annotations: list[records.PeerMarksRecord]) -> int:
    members = imported_assessors(index.campaign, (each.annotator for each in annotations if each.annotator))
    return store_peer_marks(
        [
            (each, index.require(each.topic, each.summarizer, each.origin), members.get(each.annotator))
            for each in annotations
        ]
    )


def skipped_lines(skipped: list[records.Skipped]) -> list[str]:
    files = defaultdict(list)
    for each in skipped:
        files[each.reason].append(str(each.origin))
    return [f"Skipped {listed(names, most=20)}: {reason}" for reason, names in files.items()]
