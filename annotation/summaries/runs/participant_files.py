"""What a participant downloads: topics, documents and a run to start from."""

from collections.abc import Iterator

from django.template.loader import render_to_string

from annotation.campaigns.models import Campaign
from annotation.formats.records import SummaryRecord
from annotation.formats.runs import write_run
from annotation.topics.exporting import topic_files


def participant_files(campaign: Campaign) -> Iterator[tuple[str, str]]:
    yield "README.txt", render_to_string("annotation/summaries/runs/README.txt", {"campaign": campaign})
    yield from topic_files(campaign)
    sample = [
        SummaryRecord(
            topic=topic.identifier, summarizer="sample", text=f"Your summary of {topic.identifier} goes here."
        )
        for topic in campaign.topics.approved()
    ]
    yield "sample-run.xml", write_run("sample", sample)
