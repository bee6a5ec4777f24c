from django.db import models

from annotation.campaigns.models import Campaign


class Batch(models.Model):
    """The documents of one import. Nobody sees them until one last write publishes them."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="batches")
    is_published = models.BooleanField(default=False)


class DocumentQuerySet(models.QuerySet["Document"]):
    def of(self, campaign: Campaign) -> "DocumentQuerySet":
        return self.filter(campaign=campaign, batch__is_published=True)


class Document(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    batch = models.ForeignKey(Batch, models.CASCADE, related_name="documents")
    number = models.CharField(max_length=200)
    date = models.DateField(null=True)
    source = models.TextField(blank=True)
    headline = models.TextField(blank=True)
    text = models.TextField()

    objects = DocumentQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "number"], name="one_document_per_number")]

    @property
    def paragraphs(self) -> list[str]:
        return self.text.split("\n\n")
