from collections.abc import Iterable

from django.db import transaction

from annotation.campaigns.models import Campaign, Member
from annotation.history.actions import record
from annotation.topics.models import Topic


@transaction.atomic
def set_practice_topics(campaign: Campaign, topics: Iterable[Topic], by: Member) -> None:
    chosen = sorted(topic.pk for topic in topics)
    campaign.topics.exclude(pk__in=chosen).filter(is_practice=True).update(is_practice=False)
    campaign.topics.filter(pk__in=chosen).update(is_practice=True)
    record(campaign, by, "set practice topics", topics=chosen)
