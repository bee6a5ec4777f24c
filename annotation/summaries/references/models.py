from django.db import models
from django.utils import timezone

from annotation.campaigns.models import Member
from annotation.corpus.models import Document
from annotation.history.models import VERSION_LENGTH
from annotation.text.words import count_words
from annotation.topics.models import Topic


class Draft(models.Model):
    """One writer's private work on a topic. It counts as submitted while the writer has a current reference."""

    topic = models.ForeignKey(Topic, models.CASCADE, related_name="drafts", db_index=False)
    member = models.ForeignKey(Member, models.CASCADE, related_name="drafts")
    version = models.CharField(max_length=VERSION_LENGTH, blank=True)
    written_at = models.DateTimeField(default=timezone.now)
    place = models.JSONField(default=dict)  # the document, scroll position and caret where the writer stopped
    read_documents = models.ManyToManyField(Document, related_name="+")
    text = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["topic", "member"], name="one_draft_per_writer")]


class DraftRevision(models.Model):
    """A text that the writer can go back to."""

    class Kind(models.TextChoices):
        EARLIER = "earlier", "While writing"
        BEFORE_CUT = "before-cut", "Before a deletion"
        REPLACED = "replaced", "Before it was replaced"
        SUBMITTED = "submitted", "Submitted"
        OTHER_TAB = "other-tab", "From another tab"
        LATE = "late", "Arrived too late"

    draft = models.ForeignKey(Draft, models.CASCADE, related_name="revisions")
    kind = models.CharField(max_length=12, choices=Kind)
    version = models.CharField(max_length=VERSION_LENGTH, blank=True)  # of a write that was set aside
    awaits_choice = models.BooleanField(default=False)
    kept_at = models.DateTimeField(auto_now_add=True)
    written_at = models.DateTimeField(default=timezone.now)
    text = models.TextField(blank=True)

    class Meta:
        ordering = ["-written_at", "-pk"]

    @property
    def word_count(self) -> int:
        return count_words(self.text)


class Highlight(models.Model):
    draft = models.ForeignKey(Draft, models.CASCADE, related_name="highlights", db_index=False)
    document = models.ForeignKey(Document, models.CASCADE, related_name="+")
    start = models.PositiveIntegerField()
    end = models.PositiveIntegerField()
    removed_at = models.DateTimeField(null=True)

    class Meta:
        # Its place is its name, so a page can remove a highlight before the server has heard of it.
        constraints = [models.UniqueConstraint(fields=["draft", "document", "start", "end"], name="passage_once")]
