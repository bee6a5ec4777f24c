from collections.abc import Iterable

from django.db import transaction

from annotation.campaigns.models import Campaign, Member
from annotation.errors import InputError
from annotation.history.actions import record
from annotation.text.phrases import listed
from annotation.topics.models import Topic


@transaction.atomic
def set_practice_topics(campaign: Campaign, topics: Iterable[Topic], by: Member) -> None:
    chosen = sorted(topic.pk for topic in topics)
    dropped = campaign.topics.exclude(pk__in=chosen).filter(is_practice=True)
    if known := [topic.identifier for topic in dropped.select_for_update() if topic.is_handed_out]:
        raise InputError(f"{listed(known)} must stay in the practice set: participants have had the references.")
    dropped.update(is_practice=False)
    campaign.topics.filter(pk__in=chosen).update(is_practice=True)
    record(campaign, by, "set practice topics", topics=chosen)


def note_handed_out(member: Member) -> None:
    """Call before a member gets anything that comes from the practice topics' references."""
    if not member.is_organizer:
        member.campaign.topics.filter(is_practice=True, is_handed_out=False).update(is_handed_out=True)
