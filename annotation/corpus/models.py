import uuid
from typing import Any

from django.db import models, transaction
from django.utils import timezone

from annotation.campaigns.models import Campaign
from annotation.corpus.index import full_text_index
from annotation.corpus.terms import Analyzer
from annotation.formats.limits import LONGEST_IDENTIFIER


class Batch(models.Model):
    """The documents of one import. Nobody sees them until one last write publishes them."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="batches")
    is_published = models.BooleanField(default=False)
    language = models.CharField(max_length=10, default="en")  # of the stems in the index
    token = models.UUIDField(default=uuid.uuid4)  # names the import that may write to it
    heartbeat_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["campaign"], condition=models.Q(is_published=False), name="one_import_at_a_time"
            )
        ]


def index_language(campaign: Campaign) -> str:
    """A campaign's first documents settle it, so that a later change of language leaves them findable."""
    first = campaign.batches.filter(is_published=True).order_by("pk").first()
    return first.language if first else campaign.language


class DocumentQuerySet(models.QuerySet["Document"]):
    def of(self, campaign: Campaign) -> "DocumentQuerySet":
        return self.filter(campaign=campaign, batch__is_published=True)


class Document(models.Model):
    """Never changed once stored."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    batch = models.ForeignKey(Batch, models.CASCADE, related_name="documents", db_index=False)
    number = models.CharField(max_length=LONGEST_IDENTIFIER)
    date = models.DateField(null=True)
    source = models.TextField(blank=True)
    length = models.PositiveIntegerField(default=0)  # in characters
    headline = models.TextField(blank=True)
    text = models.TextField()

    objects = DocumentQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "number"], name="one_document_per_number")]
        # The catalogue is read from this alone, without touching the texts.
        indexes = [models.Index(fields=["batch", "source", "date", "length", "id"], name="document_catalogue")]

    @transaction.atomic
    def save(self, *args: Any, **options: Any) -> None:
        """Stores and indexes one new document. Imports go through `staging`, which does so in bulk."""
        is_new = self._state.adding
        self.length = len(self.text)
        super().save(*args, **options)
        if is_new:
            Batch.objects.filter(pk=self.batch_id, is_published=True).update(token=uuid.uuid4())
            full_text_index().add([(self.pk, Analyzer(index_language(self.campaign)).entry(self.headline, self.text))])

    @property
    def paragraphs(self) -> list[str]:
        return self.text.split("\n\n")


class Tally(models.Model):
    """How often each of a campaign's first documents holds a common term. Derived from the index."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    term = models.TextField()
    documents = models.PositiveIntegerField()
    last_id = models.PositiveBigIntegerField()
    counts = models.BinaryField()  # a byte for each document, compressed

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "term"], name="one_tally_per_term")]
