"""What a participant downloads: topics, documents, a run to start from, and the references of practice topics."""

from collections.abc import Iterator

from django.http import FileResponse
from django.template.loader import render_to_string

from annotation.campaigns.activities import submissions_for
from annotation.campaigns.agreement import require_agreement
from annotation.campaigns.models import Campaign, Member
from annotation.errors import InputError
from annotation.formats.records import SummaryRecord
from annotation.formats.runs import write_run
from annotation.jobs.archives import zip_download
from annotation.summaries.models import Summary
from annotation.summaries.runs.models import Upload
from annotation.topics.exporting import topic_files
from annotation.topics.practice import note_handed_out


def has_test_set(member: Member) -> bool:
    """From when submission opens. A team that took part keeps it afterwards."""
    return (
        member.is_organizer
        or member.campaign.is_released
        or submissions_for(member).is_switched_on
        or Upload.objects.filter(team=member.team).exclude(accepted_at=None).exists()
    )


def require_test_set(member: Member) -> None:
    require_agreement(member)
    if not has_test_set(member):
        raise InputError("The topics and documents can be downloaded once run submission opens.")


def download_for(member: Member) -> FileResponse:
    require_test_set(member)
    note_handed_out(member)
    return zip_download(f"{member.campaign.slug}-test-set", participant_files(member.campaign))


def participant_files(campaign: Campaign) -> Iterator[tuple[str, str]]:
    topics = list(campaign.topics.approved())
    context = {"campaign": campaign, "practice": [topic.identifier for topic in topics if topic.is_practice]}
    yield "README.txt", render_to_string("annotation/summaries/runs/README.txt", context)
    yield from topic_files(campaign)
    sample = [
        SummaryRecord(
            topic=topic.identifier, summarizer="sample", text=f"Your summary of {topic.identifier} goes here."
        )
        for topic in topics
    ]
    yield "sample-run.xml", write_run("sample", sample)
    practice = Summary.objects.of(campaign).filter(is_reference=True, topic__is_practice=True)
    for reference in practice.select_related("topic__campaign", "summarizer"):
        yield f"models/{reference.topic.file_name(reference.summarizer.code)}", reference.cut_text
