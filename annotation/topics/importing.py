"""Topics and their clusters, from files."""

from collections.abc import Iterable, Mapping, Sequence

from annotation.campaigns.models import Campaign
from annotation.corpus.models import Document
from annotation.formats.errors import FormatError, Origin
from annotation.formats.names import match_key, topic_key, topic_selector
from annotation.formats.records import TopicRecord
from annotation.text.words import normalize_whitespace
from annotation.topics.awaited import AwaitedDocument
from annotation.topics.models import ClusterDocument, Topic

NUMBERS_PER_QUERY = 900


class TopicIndex:
    """A campaign's topics under any spelling of their identifiers."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.topics = {topic.key.upper(): topic for topic in campaign.topics.all()}
        self.added: list[Topic] = []

    def find(self, identifier: str) -> Topic | None:
        return self.topics.get(match_key(identifier))

    def require(self, identifier: str, origin: Origin) -> Topic:
        topic = self.find(identifier)
        if topic is None:
            raise FormatError(origin, f"the campaign has no topic {identifier}. Correct it, or import the topics too.")
        if topic.state != Topic.State.APPROVED:
            raise FormatError(origin, f"an assessor is still working on a topic named {topic.identifier}.")
        return topic

    def add(self, record: TopicRecord) -> Topic:
        topic = self.campaign.topics.create(
            identifier=record.identifier,
            key=topic_key(record.identifier),
            selector=topic_selector(record.identifier) or "A",
            state=Topic.State.APPROVED,
            **statement_fields(record),
        )
        self.topics[topic.key.upper()] = topic
        self.added.append(topic)
        return topic


def statement_fields(record: TopicRecord) -> dict[str, object]:
    return {
        "title": record.title,
        "narrative": record.narrative,
        "granularity": record.granularity,
        "own_word_limit": record.word_limit,
    }


def store_topics(index: TopicIndex, records: Sequence[TopicRecord]) -> None:
    for record in records:
        if index.find(record.identifier) is None:
            index.add(record)
        else:
            complete_topic(index.require(record.identifier, record.origin), record)


def complete_topic(topic: Topic, record: TopicRecord) -> None:
    """A topic known only from its summaries takes the statement. Any other must already agree with it."""
    if record.word_limit not in (None, topic.word_limit):
        cause = f"topic {record.identifier} already has a limit of {topic.word_limit} words, not {record.word_limit}."
        raise FormatError(record.origin, cause)
    if not topic.title and not topic.narrative:
        topic.identifier, topic.title, topic.narrative = record.identifier, record.title, record.narrative
        topic.granularity = record.granularity
        topic.save(update_fields=["identifier", "title", "narrative", "granularity"])
    for part in ("title", "narrative", "granularity"):
        if normalize_whitespace(getattr(topic, part)) != normalize_whitespace(getattr(record, part)):
            cause = f"the campaign's topic {topic.identifier} has another {part}"
            raise FormatError(record.origin, f"{cause}. Correct it under Topics, or give a new topic a new number.")


def store_clusters(index: TopicIndex, records: Sequence[TopicRecord], folders: Mapping[str, list[str]]) -> list[str]:
    """Joins topics to the documents that they list, or that lie in a folder of their name. Returns any warning."""
    awaited = AwaitedDocument.objects.filter(topic__campaign=index.campaign).order_by("pk")
    wanted: list[tuple[int, str]] = list(awaited.values_list("topic", "number"))
    for name, numbers in [*((record.identifier, record.documents) for record in records), *folders.items()]:
        if (topic := index.find(name)) and topic.state == Topic.State.APPROVED:
            wanted += [(topic.pk, number) for number in numbers]
    wanted = list(dict.fromkeys(wanted))

    ids = document_ids(index.campaign, {number for _, number in wanted})
    found = [ClusterDocument(topic_id=topic, document_id=ids[number]) for topic, number in wanted if number in ids]
    ClusterDocument.objects.bulk_create(found, ignore_conflicts=True)
    awaited.delete()
    missing = [AwaitedDocument(topic_id=topic, number=number) for topic, number in wanted if number not in ids]
    AwaitedDocument.objects.bulk_create(missing)
    if not missing:
        return []
    return [
        f"The corpus lacks {len(missing)} of the documents that topics list, such as {missing[0].number}. "
        "Each joins its topic when it is imported."
    ]


def document_ids(campaign: Campaign, numbers: Iterable[str]) -> dict[str, int]:
    listed, ids = list(numbers), dict[str, int]()
    for start in range(0, len(listed), NUMBERS_PER_QUERY):
        some = Document.objects.of(campaign).filter(number__in=listed[start : start + NUMBERS_PER_QUERY])
        ids.update(some.values_list("number", "pk"))
    return ids
