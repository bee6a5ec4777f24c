from collections.abc import Iterator

from annotation.campaigns.models import Campaign
from annotation.formats.names import code_order
from annotation.formats.records import SummarizerRecord
from annotation.formats.tables import write_summarizers
from annotation.summaries.models import Summary


def summary_files(campaign: Campaign) -> Iterator[tuple[str, str]]:
    """Every current text, uncut, and the summarizers' names."""
    topics = campaign.topics.in_bulk()
    summarizers = campaign.summarizers.in_bulk()
    rows = Summary.objects.of(campaign).values_list("topic", "summarizer", "is_reference", "text")
    files, authors = {}, set()
    for topic, summarizer, is_reference, text in rows:
        name = topics[topic].file_name(summarizers[summarizer].code)
        files[f"{'models' if is_reference else 'peers'}/{name}"] = text
        authors.add(summarizers[summarizer])
    yield from sorted(files.items())
    named = sorted((author for author in authors if author.name), key=lambda author: code_order(author.code))
    if named:
        yield "summarizers.csv", write_summarizers([SummarizerRecord(code=run.code, name=run.name) for run in named])
