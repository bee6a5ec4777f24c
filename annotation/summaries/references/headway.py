from collections.abc import Sequence

from annotation.summaries.models import Summary
from annotation.summaries.references.models import Draft
from annotation.text.words import count_words
from annotation.topics.assignments import Headway
from annotation.topics.models import Assignment


def headway(assignments: Sequence[Assignment]) -> dict[int, Headway]:
    topics, members = {each.topic_id for each in assignments}, {each.member_id for each in assignments}
    drafts = Draft.objects.filter(topic__in=topics, member__in=members).values_list("topic", "member", "text")
    references = Summary.objects.current().filter(is_reference=True, topic__in=topics, summarizer__member__in=members)
    found = {(topic, member): Headway(0, 1, note=draft_note(text)) for topic, member, text in drafts}
    found |= dict.fromkeys(references.values_list("topic", "summarizer__member"), Headway(1, 1, note="Submitted"))
    not_started = Headway(0, 1, note="Not started")
    return {each.pk: found.get((each.topic_id, each.member_id), not_started) for each in assignments}


def draft_note(text: str) -> str:
    words = count_words(text)
    return f"Draft, {words} word{'' if words == 1 else 's'}" if words else "Reading"
