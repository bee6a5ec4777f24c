"""Turns the results as they stand into a release."""

from dataclasses import asdict
from typing import Any

from django.db import transaction

from annotation.campaigns.activities import activity_of, set_activity
from annotation.campaigns.models import Activity, Campaign, Member
from annotation.errors import InputError
from annotation.history.actions import record
from annotation.summaries.models import Summary
from annotation.summaries.runs.models import Upload
from evaluation.releases.differences import differences_from_latest
from evaluation.releases.models import Release, ReleasedFiles, ReleasedTopic
from evaluation.results.details import TopicDetails
from evaluation.results.editions import Edition
from evaluation.signatures import packed

TOPIC_FIELDS = ("id", "key", "identifier", "title", "narrative", "granularity")
SUMMARIZER_FIELDS = ("id", "code", "name", "is_human", "system", "team_id", "priority")


def frozen_edition(campaign: Campaign, edition: Edition) -> dict[str, Any]:
    return {
        "language": campaign.language,
        "extra_rouge": campaign.extra_rouge,
        "columns": [asdict(column) for column in edition.columns],
        "topics": [
            {name: getattr(topic, name) for name in TOPIC_FIELDS} | {"own_word_limit": topic.word_limit}
            for topic in edition.topics
        ],
        "summarizers": [{name: getattr(each, name) for name in SUMMARIZER_FIELDS} for each in edition.summarizers],
        "references": list(edition.references.items()),
        "summaries": list(Summary.objects.of(campaign).values_list("pk", flat=True)),
        "scores": {measure: packed(values) for measure, values in edition.scores.items()},
        "signatures": edition.signatures,
    }


def accepted_uploads(campaign: Campaign) -> int:
    return Upload.objects.filter(team__campaign=campaign).exclude(accepted_at=None).count()


def drafted_release(by: Member, number: int, note: str, edition: Edition) -> Release:
    """Call in the snapshot that the edition was read in."""
    if not any(edition.scores.values()):
        raise InputError("There are no scores to release yet.")
    further = edition.further_scores([column.measure for column in edition.further_columns])
    return Release(
        campaign=by.campaign,
        number=number,
        member=by,
        note=note,
        edition=frozen_edition(by.campaign, edition),
        further_scores={measure: packed(values) for measure, values in further.items()},
        differences=asdict(differences_from_latest(by, edition)),
    )


def store_release(release: Release, details: dict[int, TopicDetails], files: bytes, uploads: int) -> bool:
    """Does nothing if its number is taken, so asking twice makes one release.

    False if a run has been accepted since the results were read: its team holds a receipt, so read them again.
    """
    campaign, by = release.campaign, release.member
    topics = [
        ReleasedTopic(release=release, key=each["key"], details=details[each["id"]].frozen())
        for each in release.edition["topics"]
    ]
    with transaction.atomic():
        campaign.lock()
        if campaign.releases.count() + 1 != release.number:
            return True
        if accepted_uploads(campaign) != uploads:
            return False
        release.save()
        ReleasedTopic.objects.bulk_create(topics)
        ReleasedFiles.objects.create(release=release, content=files)
        Campaign.objects.filter(pk=campaign.pk).update(is_released=True)
        set_activity(activity_of(campaign, Activity.Kind.SUBMISSIONS), by, switched_on=False, deadline=None)
        record(release, by, "release")
    return True
