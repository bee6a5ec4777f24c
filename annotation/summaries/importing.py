"""Summarizers and their texts, from files."""

from collections import defaultdict
from collections.abc import Sequence

from annotation.campaigns.actions import imported_assessors
from annotation.campaigns.models import Member
from annotation.formats.errors import FormatError, Origin
from annotation.formats.names import code_order, is_letter
from annotation.formats.records import SummarizerRecord, SummaryRecord
from annotation.summaries.actions import NewText, fill_left_out_topics, store_summaries
from annotation.summaries.blindness import owed_references
from annotation.summaries.models import Summarizer, Summary
from annotation.text.words import normalize_whitespace
from annotation.topics.importing import TopicIndex
from annotation.topics.models import Topic


def code_key(code: str) -> str:
    """`a` and `A` are one summarizer, and so are `02` and `2`."""
    return str(int(code)) if code.isdecimal() else code.upper()


def is_same_text(first: str, second: str) -> bool:
    return first == second or normalize_whitespace(first) == normalize_whitespace(second)


class SummaryIndex:
    """A campaign's current summaries, by topic and by summarizer in any letter case."""

    def __init__(self, topics: TopicIndex) -> None:
        self.topics, self.campaign = topics, topics.campaign
        listed = self.campaign.summarizers.select_related("member")
        self.summarizers = {code_key(summarizer.code): summarizer for summarizer in listed}
        self.load_summaries()

    def load_summaries(self) -> None:
        codes = {summarizer.pk: code for code, summarizer in self.summarizers.items()}
        self.by_topic: dict[int, dict[str, Summary]] = defaultdict(dict)
        for summary in Summary.objects.of(self.campaign):
            self.by_topic[summary.topic_id][codes[summary.summarizer_id]] = summary

    def find(self, topic: Topic, code: str) -> Summary | None:
        return self.by_topic[topic.pk].get(code_key(code))

    def require(self, identifier: str, code: str, origin: Origin) -> Summary:
        summary = self.find(self.topics.require(identifier, origin), code)
        if summary is None:
            raise FormatError(origin, f"topic {identifier} has no summary by {code}. Correct it, or import that too.")
        return summary

    def add_summarizers(self, records: Sequence[SummaryRecord]) -> None:
        codes = {code_key(record.summarizer): record.summarizer for record in records}
        writers = {code_key(record.summarizer) for record in records if record.is_reference}
        new = sorted((code for key, code in codes.items() if key not in self.summarizers), key=code_order)
        humans = [code for code in new if is_letter(code) or code_key(code) in writers]
        members = imported_assessors(self.campaign, humans)
        for code in new:
            member = members[code] if code in humans and not hasattr(members[code], "summarizer") else None
            summarizer = self.campaign.summarizers.create(code=code, is_human=code in humans, member=member)
            self.summarizers[code_key(code)] = summarizer


def store_texts(index: SummaryIndex, records: Sequence[SummaryRecord], by: Member | None) -> tuple[list[NewText], int]:
    """Returns the texts that were new, and how many of them took another's place."""
    index.add_summarizers(records)
    new, replaced = [], 0
    for (topic, code), record in one_per_author(index.topics, records).items():
        summarizer, stored = index.summarizers[code], index.find(topic, code)
        if record.is_reference and not summarizer.is_human:
            raise FormatError(record.origin, f"{summarizer.code} is a run, so it cannot write a reference.")
        if record.is_reference and not record.text.strip():
            raise FormatError(record.origin, "this reference is empty, and would lower its topic's scores. Remove it.")
        if stored and is_same_text(stored.text, record.text) and stored.is_reference >= record.is_reference:
            continue
        require_replaceable(topic, summarizer, stored, record)
        replaced += bool(stored and not stored.is_left_out)
        new.append(NewText(topic, summarizer, record.text, record.is_reference))
    store_summaries(new, by)
    fill_left_out_topics(index.campaign)
    index.load_summaries()
    return new, replaced


def one_per_author(topics: TopicIndex, records: Sequence[SummaryRecord]) -> dict[tuple[Topic, str], SummaryRecord]:
    """NIST repeats each reference among the peers, where the copy may be cut. The reference is the one that counts."""
    chosen: dict[tuple[Topic, str], SummaryRecord] = {}
    for record in sorted(records, key=lambda record: not record.is_reference):
        first = chosen.setdefault((topics.require(record.topic, record.origin), code_key(record.summarizer)), record)
        if first.is_reference == record.is_reference and not is_same_text(first.text, record.text):
            cause = f"{first.origin} has another text by {record.summarizer} for topic {record.topic}. Keep one."
            raise FormatError(record.origin, cause)
    return chosen


def require_replaceable(topic: Topic, summarizer: Summarizer, stored: Summary | None, record: SummaryRecord) -> None:
    """An import may correct imported texts that nobody has worked on, and nothing else."""
    code = summarizer.code
    if summarizer.system or summarizer.team_id:
        owner = "a built-in run" if summarizer.system else "a team's uploaded run"
        raise FormatError(record.origin, f"number {code} is {owner}. Give this run another number.")
    if summarizer.is_withdrawn:
        raise FormatError(
            record.origin, f"run {code} has been withdrawn. Restore it under Runs, or use another number."
        )
    writer = summarizer.member
    if writer and not writer.is_imported and (topic.pk, writer.pk) in owed_references([writer.pk]):
        raise FormatError(record.origin, f"{writer} is writing this reference on the site. Unassign them first.")
    if stored is None:
        return
    if stored.is_marked:
        cause = f"topic {record.topic} has another text by {code}, which has been judged or marked."
        raise FormatError(record.origin, f"{cause} Import this one under another number or letter.")
    if stored.is_reference and (not record.is_reference or (summarizer.member and summarizer.member.user_id)):
        raise FormatError(record.origin, f"topic {record.topic} already has another reference by {code}.")


def store_names(index: SummaryIndex, records: Sequence[SummarizerRecord]) -> list[str]:
    """Returns a warning about any names that belong to nobody."""
    unknown = []
    for record in records:
        if summarizer := index.summarizers.get(code_key(record.code)):
            summarizer.name = record.name
            summarizer.save(update_fields=["name"])
        else:
            unknown.append(record)
    if not unknown:
        return []
    return [
        f"{unknown[0].origin.file}: no summaries by {', '.join(record.code for record in unknown)}; names not kept."
    ]
