from django.db import models

from annotation.campaigns.models import Activity, Campaign, Member
from annotation.corpus.models import Document
from annotation.formats.names import LONGEST_KEY, SummaryName
from annotation.history.models import VERSION_LENGTH


class Qrels(models.Model):
    """One topic of the imported qrels. It is kept apart from the TREC topic because either may be imported first."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="qrels", db_index=False)
    key = models.CharField(max_length=200)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="one_qrels_per_key")]


class RelevantDocument(models.Model):
    """Named by its number, because the document may be imported later or never."""

    qrels = models.ForeignKey(Qrels, models.CASCADE, related_name="relevant", db_index=False)
    number = models.CharField(max_length=200)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["qrels", "number"], name="document_once_per_qrels")]


class TrecTopic(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="trec_topics", db_index=False)
    key = models.CharField(max_length=200)  # its number, without leading zeros
    series = models.CharField(max_length=200)  # the key of the first topic in its file
    position = models.PositiveIntegerField()  # in that file, from 1
    title = models.TextField(blank=True)
    description = models.TextField(blank=True)
    narrative = models.TextField(blank=True)
    qrels = models.ForeignKey(Qrels, models.SET_NULL, null=True, related_name="+")

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="one_trec_topic_per_key")]


class TopicQuerySet(models.QuerySet["Topic"]):
    def official(self) -> "TopicQuerySet":
        return self.approved().filter(is_practice=False)

    def approved(self) -> "TopicQuerySet":
        return self.filter(state=Topic.State.APPROVED)

    def active(self) -> "TopicQuerySet":
        return self.exclude(state=Topic.State.GIVEN_UP)


class Topic(models.Model):
    class State(models.TextChoices):
        DRAFT = "draft"
        SUBMITTED = "submitted", "Waiting for approval"
        RETURNED = "returned", "Sent back"
        APPROVED = "approved"
        GIVEN_UP = "given-up", "Given up"

    class Granularity(models.TextChoices):
        GENERAL = "general"
        SPECIFIC = "specific"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="topics")
    identifier = models.CharField(max_length=200)  # as it came
    key = models.CharField(max_length=LONGEST_KEY)  # file-safe
    selector = models.CharField(max_length=2, default="A")
    kind = models.CharField(max_length=1, default="M")  # in file names: M for many documents, P for one
    title = models.TextField(blank=True)
    narrative = models.TextField(blank=True)
    granularity = models.CharField(max_length=10, choices=Granularity, blank=True)
    is_practice = models.BooleanField(default=False)  # participants get its references, so it has no official scores
    is_handed_out = models.BooleanField(default=False)  # a team has had them, so it can never be official again
    own_word_limit = models.PositiveIntegerField(null=True, blank=True)
    own_reference_count = models.PositiveIntegerField(null=True, blank=True)
    author = models.ForeignKey(Member, models.CASCADE, null=True, related_name="topics")
    state = models.CharField(max_length=10, choices=State, default=State.DRAFT)
    trec_topic = models.ForeignKey(TrecTopic, models.SET_NULL, null=True, blank=True, related_name="claims")
    notes = models.TextField(blank=True)
    comment = models.TextField(blank=True)  # why it was last sent back
    version = models.CharField(max_length=VERSION_LENGTH, blank=True)  # of what an organizer reviews
    field_versions = models.JSONField(default=dict, blank=True)  # of each text that the author types
    place = models.JSONField(default=dict, blank=True)  # where the author stopped

    objects = TopicQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "key"], name="one_topic_per_key"),
            models.UniqueConstraint(
                fields=["trec_topic"], condition=~models.Q(state="given-up"), name="one_claim_per_trec_topic"
            ),
        ]

    @property
    def is_with_author(self) -> bool:
        return self.state in (Topic.State.DRAFT, Topic.State.RETURNED)

    @property
    def word_limit(self) -> int:
        return self.own_word_limit or self.campaign.word_limit

    @property
    def reference_count(self) -> int:
        return self.own_reference_count or self.campaign.references_per_topic

    def file_name(self, summarizer: str) -> str:
        return str(SummaryName(self.key, self.kind, self.word_limit, self.selector, summarizer))

    def documents(self) -> models.QuerySet[Document]:
        return Document.objects.filter(clusters__topic=self).order_by("clusters__pk")


class ClusterDocument(models.Model):
    topic = models.ForeignKey(Topic, models.CASCADE, related_name="cluster", db_index=False)
    document = models.ForeignKey(Document, models.CASCADE, related_name="clusters")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["topic", "document"], name="document_once_per_cluster")]


class Verdict(models.Model):
    """Whether the topic's author found a document relevant."""

    topic = models.ForeignKey(Topic, models.CASCADE, related_name="verdicts", db_index=False)
    document = models.ForeignKey(Document, models.CASCADE, related_name="verdicts")
    is_relevant = models.BooleanField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["topic", "document"], name="one_verdict_per_document")]


class RivalText(models.Model):
    """What a stale write brought, kept until the author chooses between it and the saved text."""

    topic = models.ForeignKey(Topic, models.CASCADE, related_name="rival_texts")
    field = models.CharField(max_length=20)
    text = models.TextField(blank=True)
    version = models.CharField(max_length=VERSION_LENGTH)

    class Meta:
        ordering = ["pk"]


class Task(models.TextChoices):
    """Each value is also the name of the URL where the work is done."""

    REFERENCE = "reference", "Write a reference"
    RESPONSIVENESS = "responsiveness", "Judge responsiveness"
    QUALITY = "quality", "Judge linguistic quality"
    PYRAMID = "pyramid", "Build the pyramid"
    REVIEW = "review", "Review the pyramid"
    MARKING = "marking", "Mark peers"

    @property
    def activity(self) -> Activity.Kind:
        if self == Task.REFERENCE:
            return Activity.Kind.REFERENCES
        return Activity.Kind.JUDGING if self in (Task.RESPONSIVENESS, Task.QUALITY) else Activity.Kind.PYRAMIDS


class Assignment(models.Model):
    topic = models.ForeignKey(Topic, models.CASCADE, related_name="assignments", db_index=False)
    member = models.ForeignKey(Member, models.CASCADE, related_name="assignments")
    task = models.CharField(max_length=20, choices=Task)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["topic", "task", "member"], name="task_once_per_member")]
