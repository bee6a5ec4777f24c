"""A topic's way from a claim or a search to its approval."""

import re
import uuid
from itertools import count
from typing import Any

from django.db import transaction
from django.template.defaultfilters import pluralize

from annotation.campaigns.activities import require_open
from annotation.campaigns.models import Activity, Campaign, Member
from annotation.errors import ClosedError, InputError
from annotation.formats.names import is_letter
from annotation.history.actions import record
from annotation.text.words import normalize_whitespace
from annotation.topics.candidates import with_relevant_counts
from annotation.topics.models import Topic, TrecTopic

FIRST_NUMBER = 101
LONGEST_TEXTS = {"title": 500, "narrative": 5000, "notes": 50_000}


def lock(topic: Topic) -> None:
    """Reads the topic anew, and makes other changes to it wait for this transaction."""
    campaign = topic.campaign
    topic.refresh_from_db(from_queryset=Topic.objects.select_for_update(no_key=True))
    topic.campaign = campaign


def lock_for_author(topic: Topic) -> None:
    lock(topic)
    require_open(topic.campaign, Activity.Kind.TOPICS)
    if not topic.is_with_author:
        raise ClosedError(f"{topic.identifier} is {state_in_words(topic)}, so it cannot be changed.")


def state_in_words(topic: Topic) -> str:
    return "still a draft" if topic.state == Topic.State.DRAFT else topic.get_state_display().lower()


def move(topic: Topic, by: Member | None, state: Topic.State, action: str, **details: Any) -> None:
    topic.state, topic.version = state, uuid.uuid4().hex
    topic.save()
    record(topic, by, action, **details)


def free_key(campaign: Campaign) -> str:
    matches = (re.match(r"D([0-9]+)", key, re.IGNORECASE) for key in campaign.topics.values_list("key", flat=True))
    taken = {int(match[1]) for match in matches if match}
    return next(f"D{number}" for number in count(FIRST_NUMBER) if number not in taken)


def create_topic(author: Member, **fields: Any) -> Topic:
    key, selector = free_key(author.campaign), author.code if is_letter(author.code) else "A"
    topic = author.campaign.topics.create(
        author=author, key=key, selector=selector, identifier=key + selector, **fields
    )
    record(topic, author, "start")
    return topic


@transaction.atomic
def start_topic(author: Member, search: str = "") -> Topic:
    """`search` is the search form's query string. A draft with nothing in it yet is used again."""
    author.campaign.lock()
    require_open(author.campaign, Activity.Kind.TOPICS)
    blank = author.topics.filter(state=Topic.State.DRAFT, trec_topic=None, title="", field_versions={}, verdicts=None)
    topic = blank.first() or create_topic(author)
    topic.place = {"list": "search", "search": search}
    topic.save(update_fields=["place"])
    return topic


@transaction.atomic
def claim(trec_topic: TrecTopic, author: Member) -> Topic:
    campaign = author.campaign
    campaign.lock()
    require_open(campaign, Activity.Kind.TOPICS)
    if own := trec_topic.claims.filter(author=author).first():
        take_up(own, author)
        return own
    require_unclaimed(trec_topic)
    if not with_relevant_counts(campaign).filter(pk=trec_topic.pk, relevant_count__gte=campaign.min_relevant).exists():
        raise InputError(f"TREC topic {trec_topic.key} has fewer than {campaign.min_relevant} relevant documents.")
    title = normalize_whitespace(trec_topic.title)[: LONGEST_TEXTS["title"]]
    return create_topic(author, trec_topic=trec_topic, title=title)


def require_unclaimed(trec_topic: TrecTopic) -> None:
    if trec_topic.claims.exclude(state=Topic.State.GIVEN_UP).exists():
        raise InputError(f"Another assessor has claimed TREC topic {trec_topic.key}. Choose another one.")


@transaction.atomic
def give_up(topic: Topic, by: Member) -> None:
    """Frees the claim. The work stays, and `take_up` brings it back."""
    lock(topic)
    if topic.state == Topic.State.GIVEN_UP:
        return
    if not topic.is_with_author:
        raise InputError(f"{topic.identifier} is {state_in_words(topic)}, so it cannot be given up.")
    move(topic, by, Topic.State.GIVEN_UP, "give up")


@transaction.atomic
def take_up(topic: Topic, by: Member) -> None:
    topic.campaign.lock()
    lock(topic)
    require_open(topic.campaign, Activity.Kind.TOPICS)
    if topic.state != Topic.State.GIVEN_UP:
        return
    if topic.trec_topic:
        require_unclaimed(topic.trec_topic)
    move(topic, by, Topic.State.DRAFT, "take up")


def shortcomings(topic: Topic) -> list[str]:
    """What must be done before the topic can be submitted."""
    wanted = {"title": "Write a title.", "narrative": "Write the narrative.", "granularity": "Choose the granularity."}
    found = [advice for field, advice in wanted.items() if not getattr(topic, field).strip()]
    size, low, high = topic.cluster.count(), topic.campaign.cluster_min, topic.campaign.cluster_max
    if not low <= size <= high:
        found.append(f"The cluster has {size} document{pluralize(size)} and needs {low} to {high}.")
    if topic.rival_texts.exists():
        found.append("Two tabs saved different texts: choose between them. Reload the page if you see only one.")
    return found


@transaction.atomic
def submit(topic: Topic, by: Member) -> None:
    lock(topic)
    if topic.state == Topic.State.SUBMITTED:
        return
    lock_for_author(topic)
    if found := shortcomings(topic):
        raise InputError(" ".join(found))
    topic.title, topic.narrative = normalize_whitespace(topic.title), topic.narrative.strip()
    move(topic, by, Topic.State.SUBMITTED, "submit")


@transaction.atomic
def withdraw(topic: Topic, by: Member) -> None:
    lock(topic)
    require_open(topic.campaign, Activity.Kind.TOPICS)
    if topic.is_with_author:
        return
    require_submitted(topic)
    move(topic, by, Topic.State.DRAFT, "withdraw")


def require_submitted(topic: Topic) -> None:
    if topic.state != Topic.State.SUBMITTED:
        raise InputError(f"{topic.identifier} is not waiting for approval: it is {state_in_words(topic)}.")


@transaction.atomic
def approve(topic: Topic, by: Member | None, *, version: str | None = None) -> None:
    """`version` is the one that the organizer read, so that nothing unseen is approved."""
    lock(topic)
    if topic.state == Topic.State.APPROVED:
        return
    require_submitted(topic)
    if version is not None and version != topic.version:
        raise InputError(f"{topic.identifier} has changed since you opened it. Read it again before you approve it.")
    move(topic, by, Topic.State.APPROVED, "approve")


@transaction.atomic
def send_back(topic: Topic, by: Member, comment: str) -> None:
    lock(topic)
    if topic.state == Topic.State.RETURNED and topic.comment == comment:
        return
    if topic.state != Topic.State.RETURNED:
        require_submitted(topic)
    topic.comment = comment
    move(topic, by, Topic.State.RETURNED, "send back", comment=comment)


@transaction.atomic
def correct(topic: Topic, by: Member, *, version: str, **wording: str) -> None:
    """An organizer's change to the title, narrative or granularity. The history keeps the old wording."""
    lock(topic)
    before = {field: getattr(topic, field) for field, text in wording.items() if text != getattr(topic, field)}
    if not before:
        return
    if topic.state not in (Topic.State.SUBMITTED, Topic.State.APPROVED):
        raise InputError(f"{topic.identifier} is {state_in_words(topic)}, so only its author can change it.")
    if version != topic.version:
        raise InputError("The topic has changed since you opened it. Compare the two wordings, then save again.")
    topic.version = uuid.uuid4().hex
    for field in before:
        setattr(topic, field, wording[field])
        topic.field_versions[field] = topic.version
    topic.save()
    record(topic, by, "correct", before=before, after={field: wording[field] for field in before})
