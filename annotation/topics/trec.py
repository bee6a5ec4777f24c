"""Stores TREC topics and qrels, which may come in any order, and pairs them."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from django.db import transaction
from django.template.defaultfilters import pluralize

from annotation.campaigns.models import Campaign
from annotation.errors import InputError
from annotation.formats.errors import FormatError, Origin
from annotation.formats.limits import LONGEST_IDENTIFIER
from annotation.formats.records import RelevanceRecord, TrecTopicRecord
from annotation.text.words import normalize_whitespace
from annotation.topics.models import Qrels, RelevantDocument, TrecTopic

ROWS_PER_WRITE = 2000


class Added(NamedTuple):
    topics: int
    relevant: int
    remarks: list[str]


@transaction.atomic
def store_trec(campaign: Campaign, topics: Sequence[TrecTopicRecord], relevance: Sequence[RelevanceRecord]) -> Added:
    if not topics and not relevance:
        return Added(0, 0, [])
    campaign.lock()
    return Added(store_topics(campaign, topics), store_qrels(campaign, relevance), pair_with_qrels(campaign))


def trec_key(number: str) -> str:
    """TREC's early topic files say 051 where their qrels say 51."""
    return number.strip().upper().lstrip("0") or "0"


def checked(number: str, origin: Origin) -> str:
    if len(number) > LONGEST_IDENTIFIER:
        raise FormatError(origin, f"a topic or document number may have at most {LONGEST_IDENTIFIER} characters.")
    return number


def store_topics(campaign: Campaign, records: Sequence[TrecTopicRecord]) -> int:
    known = {topic.key: topic for topic in campaign.trec_topics.all()}
    files: dict[str, list[TrecTopicRecord]] = defaultdict(list)
    for record in records:
        files[record.origin.file].append(record)
    new = []
    for listed in files.values():
        for position, record in enumerate(listed, 1):
            key = checked(trec_key(record.number), record.origin)
            if key not in known:
                known[key] = TrecTopic(campaign=campaign, key=key, series=trec_key(listed[0].number), position=position)
                known[key].title, known[key].description = record.title, record.description
                known[key].narrative = record.narrative
                new.append(known[key])
            elif wording_of(known[key]) != wording_of(record):
                raise FormatError(record.origin, f"there is already a TREC topic {key}, with another text.")
    TrecTopic.objects.bulk_create(new, batch_size=ROWS_PER_WRITE)
    return len(new)


def wording_of(topic: TrecTopic | TrecTopicRecord) -> list[str]:
    return [normalize_whitespace(text) for text in (topic.title, topic.description, topic.narrative)]


def store_qrels(campaign: Campaign, records: Sequence[RelevanceRecord]) -> int:
    """A document is relevant if any row says so. Of the other rows only the topic is kept."""
    origins = {record.topic: record.origin for record in records}
    keys = {number: checked(trec_key(number), origin) for number, origin in origins.items()}
    Qrels.objects.bulk_create([Qrels(campaign=campaign, key=key) for key in keys.values()], ignore_conflicts=True)
    ids = dict(campaign.qrels.values_list("key", "pk"))
    known = set(RelevantDocument.objects.filter(qrels__campaign=campaign).values_list("qrels", "number"))
    relevant = {(ids[keys[row.topic]], checked(row.document, row.origin)) for row in records if row.relevance > 0}
    new = [RelevantDocument(qrels_id=qrels, number=number) for qrels, number in sorted(relevant - known)]
    RelevantDocument.objects.bulk_create(new, batch_size=ROWS_PER_WRITE)
    return len(new)


def pair_with_qrels(campaign: Campaign) -> list[str]:
    topics = list(campaign.trec_topics.only("campaign", "key", "series", "position", "qrels"))
    ids = dict(campaign.qrels.values_list("key", "pk"))
    unknown = ids.keys() - {topic.key for topic in topics}
    files: dict[str, list[TrecTopic]] = defaultdict(list)
    for topic in topics:
        files[topic.series].append(topic)
    lines, changed = [], []
    for listed in files.values():
        by_position = are_numbered_by_position(listed, set(ids), unknown)
        if by_position:
            lines.append(f"The qrels number the topics 1 to {len(listed)} by position, and were paired that way.")
        for topic in listed:
            qrels = ids.get(str(topic.position) if by_position else topic.key)
            if topic.qrels_id != qrels:
                topic.qrels_id = qrels
                changed.append(topic)
    TrecTopic.objects.bulk_update(changed, ["qrels"], batch_size=200)
    return lines + unpaired_lines(topics, len(ids))


def are_numbered_by_position(topics: list[TrecTopic], judged: set[str], unknown: set[str]) -> bool:
    """Cranfield's topics are 1, 2, 4, 8... and its qrels call them 1, 2, 3, 4... Qrels for a skipped number show it."""
    own = as_numbers({topic.key for topic in topics})
    if not own:
        return False
    first, last = min(own), max(own)
    skipped = [n for n in as_numbers(unknown) if first < n < last and (n <= len(topics) or "1" in judged)]
    if not skipped:
        return False
    positions = set(range(1, len(topics) + 1))
    if {n for n in as_numbers(judged) if n <= last} == positions == {topic.position for topic in topics}:
        return True
    raise InputError(
        f"The qrels judge topic {min(skipped)}, but the TREC topics from {first} to {last} skip that number. "
        "The qrels may number the topics by position, which can be trusted only if both files are complete. "
        "Import both in full, or keep only the qrels of these topics, under the topics' own numbers."
    )


def as_numbers(keys: set[str]) -> set[int]:
    return {int(key) for key in keys if key.isdecimal()}


def unpaired_lines(topics: list[TrecTopic], judged_count: int) -> list[str]:
    lines = []
    if waiting := sum(topic.qrels_id is None for topic in topics):
        lines.append(f"{waiting:,} TREC topic{pluralize(waiting, ' has,s have')} no qrels yet")
    if waiting := judged_count - len({topic.qrels_id for topic in topics} - {None}):
        lines.append(f"The qrels judge {waiting:,} topic{pluralize(waiting, ' that is,s that are')} not imported yet")
    return lines
