from django.db import models

from annotation.campaigns.models import Activity, Campaign, Member
from annotation.corpus.models import Document
from annotation.formats.names import LONGEST_KEY, SummaryName


class TopicQuerySet(models.QuerySet["Topic"]):
    def approved(self) -> "TopicQuerySet":
        return self.filter(state=Topic.State.APPROVED)


class Topic(models.Model):
    class State(models.TextChoices):
        DRAFT = "draft"
        SUBMITTED = "submitted", "Waiting for approval"
        RETURNED = "returned", "Sent back"
        APPROVED = "approved"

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
    own_word_limit = models.PositiveIntegerField(null=True, blank=True)
    own_reference_count = models.PositiveIntegerField(null=True, blank=True)
    author = models.ForeignKey(Member, models.CASCADE, null=True, related_name="topics")
    state = models.CharField(max_length=10, choices=State, default=State.DRAFT)

    objects = TopicQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="one_topic_per_key")]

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
