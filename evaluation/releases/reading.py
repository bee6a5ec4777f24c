"""A release as one member may see it."""

from django.shortcuts import get_object_or_404
from django.urls import reverse

from annotation.campaigns.agreement import require_agreement
from annotation.campaigns.models import Member
from annotation.errors import InputError
from annotation.summaries.models import Summarizer
from annotation.topics.models import Topic
from evaluation.releases.models import Release
from evaluation.results.details import TopicDetails
from evaluation.results.editions import Edition
from evaluation.signatures import unpacked
from evaluation.table import Column


def release_for(member: Member, number: int | None = None) -> Release:
    """By default the latest."""
    latest = member.campaign.releases.count()
    if not latest:
        raise InputError("The organizer has not released the results yet.")
    require_agreement(member)
    return get_object_or_404(member.campaign.releases, number=latest if number is None else number)


def released_edition(release: Release, member: Member) -> Edition:
    """Its topics and summarizers are copies, which must never be saved."""
    frozen = release.edition
    return Edition(
        url=reverse("release", args=[member.campaign.slug, release.number]),
        columns=[Column(**column) for column in frozen["columns"]],
        topics=[Topic(**topic) for topic in frozen["topics"]],
        summarizers=[as_known_to(member, Summarizer(**summarizer)) for summarizer in frozen["summarizers"]],
        details=lambda topic: TopicDetails.thawed(release.topics.get(key=topic.key).details),
        references=dict(frozen["references"]),
        further_scores=lambda measures: {measure: unpacked(release.further_scores[measure]) for measure in measures},
        scores={measure: unpacked(rows) for measure, rows in frozen["scores"].items()},
        signatures=frozen["signatures"],
    )


def as_known_to(member: Member, summarizer: Summarizer) -> Summarizer:
    """A team learns only its own number unless names are published, and never who an assessor is."""
    if member.is_organizer or summarizer.system or (member.team_id and summarizer.team_id == member.team_id):
        return summarizer
    if summarizer.is_human or not member.campaign.publishes_names:
        summarizer.name = ""
    return summarizer
