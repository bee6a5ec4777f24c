"""What files say in passing: a reference names its topic and limit, and a pyramid carries its texts."""

from collections.abc import Sequence
from dataclasses import replace

from annotation.campaigns.models import Campaign
from annotation.formats.names import letters
from annotation.formats.records import PeerMarksRecord, PyramidRecord, SummaryRecord, TopicRecord
from annotation.summaries.importing import SummaryIndex, code_key
from annotation.text.words import normalize_whitespace
from annotation.topics.importing import TopicIndex

DEFAULT_WORD_LIMIT = Campaign().word_limit


def add_implied_topics(
    topics: TopicIndex, summaries: Sequence[SummaryRecord], pyramids: Sequence[PyramidRecord], *, has_topic_file: bool
) -> None:
    """NIST's result archives have no topic file. Where there is one, a reference outside it is a mistake."""
    for record in summaries:
        if record.is_reference and not topics.find(record.topic):
            # An update task's D0703-A is a part of topic D0703.
            whole = topics.find(record.topic.rpartition("-")[0])
            if whole or not has_topic_file:
                title, narrative = (whole.title, whole.narrative) if whole else ("", "")
                topics.add(TopicRecord(identifier=record.topic, title=title, narrative=narrative))
    for pyramid in pyramids:
        if pyramid.references and not topics.find(pyramid.topic):
            topics.add(TopicRecord(identifier=pyramid.topic, title=""))


def adopt_file_names(index: SummaryIndex, summaries: Sequence[SummaryRecord], *, limit_is_given: bool) -> None:
    """A topic's first references settle its selector and kind, and the word limit unless somebody chose one."""
    limit_is_open = not limit_is_given and index.campaign.word_limit == DEFAULT_WORD_LIMIT
    firsts = {index.topics.find(record.topic): record for record in summaries if record.is_reference and record.kind}
    limits = {record.word_limit for record in firsts.values()}
    is_first_import = not any(index.by_topic.values())
    if limit_is_open and is_first_import and len(limits) == 1 and (common := limits.pop()):
        index.campaign.word_limit, limit_is_open = common, False
        index.campaign.save(update_fields=["word_limit"])
    for topic, record in firsts.items():
        if topic is None or topic.author_id or any(summary.text for summary in index.by_topic[topic.pk].values()):
            continue
        topic.kind, topic.selector = record.kind, record.selector
        if limit_is_open and topic.own_word_limit is None and record.word_limit not in (0, DEFAULT_WORD_LIMIT):
            topic.own_word_limit = record.word_limit
        topic.save(update_fields=["kind", "selector", "own_word_limit"])


def with_named_authors(
    index: SummaryIndex, pyramid: PyramidRecord, summaries: Sequence[SummaryRecord]
) -> PyramidRecord:
    """Gives each unnamed reference of a pyramid the letter of the same text elsewhere, or else a free one."""
    if all(reference.summarizer for reference in pyramid.references):
        return pyramid
    topic = index.topics.require(pyramid.topic, pyramid.origin)
    texts = {code: summary.text for code, summary in index.by_topic[topic.pk].items()}
    texts |= {record.summarizer: record.text for record in summaries if index.topics.find(record.topic) == topic}
    used = {reference.summarizer for reference in pyramid.references}
    people = set(index.campaign.members.filter(is_imported=False).values_list("code", flat=True))
    named = []
    for reference in pyramid.references:
        wording = normalize_whitespace(reference.text)
        same = (code for code, text in texts.items() if code not in used and normalize_whitespace(text) == wording)
        free = (letter for letter in letters() if letter not in {*used, *texts, *people})
        code = reference.summarizer or next(same, None) or next(free)
        used.add(code)
        named.append(replace(reference, summarizer=code))
    return replace(pyramid, references=tuple(named))


def carried_texts(
    index: SummaryIndex,
    summaries: Sequence[SummaryRecord],
    pyramids: Sequence[PyramidRecord],
    annotations: Sequence[PeerMarksRecord],
) -> list[SummaryRecord]:
    """The texts inside DUCView files that have no file of their own and are not stored yet."""
    inside = [
        SummaryRecord(origin=file.origin, topic=file.topic, summarizer=ref.summarizer, text=ref.text, is_reference=True)
        for file in pyramids
        for ref in file.references
    ] + [
        SummaryRecord(origin=file.origin, topic=file.topic, summarizer=file.summarizer, text=file.text)
        for file in annotations
        if file.text is not None
    ]
    known = {(index.topics.find(record.topic), code_key(record.summarizer)) for record in summaries}
    carried = []
    for record in inside:
        topic = index.topics.require(record.topic, record.origin)
        stored = index.find(topic, record.summarizer)
        if (topic, code_key(record.summarizer)) not in known and (stored is None or stored.is_left_out):
            known.add((topic, code_key(record.summarizer)))
            carried.append(record)
    return carried
