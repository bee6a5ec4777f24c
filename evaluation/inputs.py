"""Quick reads of what scores depend on. Every results page makes them, to learn whether its scores are current."""

from typing import Any, NamedTuple

from django.db.models import Aggregate, Count, F, Func, IntegerField, Sum, TextField
from django.db.models.functions import Cast

from annotation.campaigns.models import Campaign
from annotation.summaries.models import Summary, digest_of
from evaluation.signatures import hash_of


class Joined(Aggregate):
    """Values parted by commas, in no set order. One string is many times faster to fetch than a row for each."""

    function = "GROUP_CONCAT"
    name = "Joined"
    output_field = TextField()

    def as_postgresql(self, compiler: Any, connection: Any) -> Any:
        return self.as_sql(compiler, connection, template="STRING_AGG((%(expressions)s)::text, ',')")


def spelled(*fields: str) -> Func:
    """The fields, none of which is null, as one text."""
    parts = (Cast(F(name), TextField()) for name in fields)
    return Func(*parts, template="(%(expressions)s)", arg_joiner=" || ' ' || ", output_field=TextField())


class TopicTexts(NamedTuple):
    key: str
    word_limit: int
    references: int
    summaries: int
    digest: str


def topic_texts(campaign: Campaign) -> list[TopicTexts]:
    """For each official topic that has summaries."""
    topics = {
        pk: (key, limit or campaign.word_limit)
        for pk, key, limit in campaign.topics.filter(is_practice=False).values_list("pk", "key", "own_word_limit")
    }
    texts = Joined(spelled("summarizer__code", "digest", "kind"))
    summaries = Summary.objects.of(campaign).alias(kind=Cast("is_reference", IntegerField()))
    rows = summaries.values_list("topic").annotate(references=Sum("kind"), summaries=Count("pk"), texts=texts)
    return [
        TopicTexts(*topics[pk], references, count, digest_of(",".join(sorted(joined.split(",")))))
        for pk, references, count, joined in rows
        if pk in topics
    ]


def texts_hash(campaign: Campaign) -> str:
    return hash_of(topic_texts(campaign))
