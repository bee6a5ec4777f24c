"""Quick reads of what scores depend on. Every results page makes them, to learn whether its scores are current."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import wraps
from typing import Any, NamedTuple, TypeVar, cast

from django.db.models import Aggregate, Count, F, Func, IntegerField, Sum, TextField
from django.db.models.functions import Cast

from annotation.campaigns.models import Campaign
from annotation.history.snapshot import kept_until_a_commit, snapshot
from annotation.summaries.models import Summary, digest_of
from evaluation.signatures import hash_of

T = TypeVar("T")
READINGS = ContextVar[dict[object, object]]("readings")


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


@contextmanager
def one_reading() -> Iterator[None]:
    """A snapshot, within which each function marked `read_once` runs only once for a campaign."""
    token = READINGS.set(READINGS.get({}))
    try:
        with snapshot():
            yield
    finally:
        READINGS.reset(token)


def read_once(read: Callable[[Campaign], T]) -> Callable[[Campaign], T]:
    @wraps(read)
    def remembered(campaign: Campaign) -> T:
        readings = READINGS.get({})
        if (read, campaign.pk) not in readings:
            readings[read, campaign.pk] = read(campaign)
        return cast(T, readings[read, campaign.pk])

    return remembered


class TopicTexts(NamedTuple):
    key: str
    word_limit: int
    references: int
    summaries: int
    digest: str


@read_once
@kept_until_a_commit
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
