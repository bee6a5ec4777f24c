"""The documents that a topic's author chooses from, and what has been decided about each."""

from typing import Any

from django.db.models import Count, Exists, OuterRef, QuerySet, Subquery, TextChoices
from django.db.models.functions import Coalesce

from annotation.campaigns.models import Campaign
from annotation.corpus.models import Document
from annotation.topics.models import RelevantDocument, Topic


class Mark(TextChoices):
    UNREAD = ""
    IRRELEVANT = "irrelevant"
    RELEVANT = "relevant"
    CLUSTER = "cluster"  # relevant, and in the cluster


def with_relevant_counts(campaign: Campaign) -> QuerySet[Any]:
    """The TREC topics, each with the number of its relevant documents that are in the corpus."""
    in_corpus = Document.objects.of(campaign).filter(number=OuterRef("number"))
    relevant = RelevantDocument.objects.filter(Exists(in_corpus), qrels=OuterRef("qrels"))
    counts = relevant.values("qrels").annotate(count=Count("pk")).values("count")
    return campaign.trec_topics.annotate(relevant_count=Coalesce(Subquery(counts), 0))


def marks_of(topic: Topic) -> dict[int, Mark]:
    """By document, in the order of reading."""
    verdicts = topic.verdicts.order_by("pk").values_list("document", "is_relevant")
    marks = {document: Mark.RELEVANT if is_relevant else Mark.IRRELEVANT for document, is_relevant in verdicts}
    return marks | dict.fromkeys(topic.cluster.order_by("pk").values_list("document", flat=True), Mark.CLUSTER)


def candidate_ids(topic: Topic, marks: dict[int, Mark]) -> list[int]:
    """What TREC found relevant, by date so that a story's repeats lie together, and then whatever else is marked."""
    if not topic.trec_topic or not topic.trec_topic.qrels_id:
        return list(marks)
    numbers = RelevantDocument.objects.filter(qrels=topic.trec_topic.qrels_id).values("number")
    relevant = Document.objects.of(topic.campaign).filter(number__in=numbers).order_by("date", "pk")
    return list(dict.fromkeys([*relevant.values_list("pk", flat=True), *marks]))


def candidate_rows(topic: Topic) -> list[dict[str, Any]]:
    """What the page lists."""
    marks = marks_of(topic)
    ids = candidate_ids(topic, marks)
    found = Document.objects.filter(pk__in=ids).values("id", "number", "headline", "date")
    rows = {row["id"]: row for row in found}
    return [{**rows[pk], "mark": marks.get(pk, Mark.UNREAD)} for pk in ids]
