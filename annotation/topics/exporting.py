from collections import defaultdict
from collections.abc import Iterator

from annotation.campaigns.models import Campaign
from annotation.corpus.records import document_record
from annotation.formats.documents import write_document
from annotation.formats.records import TopicRecord
from annotation.formats.topics import write_topics
from annotation.topics.awaited import AwaitedDocument
from annotation.topics.models import ClusterDocument


def topic_files(campaign: Campaign) -> Iterator[tuple[str, str]]:
    """`topics.sgml`, and a file of documents for each topic."""
    topics = list(campaign.topics.approved())
    numbers = defaultdict(list)
    clustered = ClusterDocument.objects.filter(topic__campaign=campaign).values_list("topic", "document__number")
    awaited = AwaitedDocument.objects.filter(topic__campaign=campaign).values_list("topic", "number")
    for topic_id, number in [*clustered.order_by("pk"), *awaited.order_by("pk")]:
        numbers[topic_id].append(number)
    records = [
        TopicRecord(
            identifier=topic.identifier,
            title=topic.title,
            narrative=topic.narrative,
            granularity=topic.granularity,
            documents=tuple(numbers[topic.pk]),
            word_limit=topic.own_word_limit,
        )
        for topic in topics
    ]
    if records:
        yield "topics.sgml", write_topics(records)
    for topic in topics:
        if content := "".join(write_document(document_record(document)) for document in topic.documents()):
            yield f"docs/{topic.key}.sgml", content
