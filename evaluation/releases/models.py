from django.db import models

from annotation.campaigns.models import Campaign, Member, Team


class ReleaseManager(models.Manager["Release"]):
    def get_queryset(self) -> models.QuerySet["Release"]:
        """Without the further scores, which are large and which few pages read."""
        return super().get_queryset().defer("further_scores")


class Release(models.Model):
    """The results at one moment. Nothing in it changes, and a correction is the next number."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="releases")
    number = models.PositiveIntegerField()
    member = models.ForeignKey(Member, models.CASCADE, related_name="releases")
    created_at = models.DateTimeField(auto_now_add=True)
    note = models.TextField(blank=True)
    differences = models.JSONField()  # from the release before
    edition = models.JSONField()  # the table: `freezing.py` writes it and `reading.py` reads it
    further_scores = models.JSONField(default=dict)  # ROUGE's precision and F

    objects = ReleaseManager()

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["campaign", "number"], name="one_release_per_number")]


class ReleasedTopic(models.Model):
    release = models.ForeignKey(Release, models.CASCADE, related_name="topics")
    key = models.TextField()
    details = models.JSONField()


class ReleasedFiles(models.Model):
    release = models.OneToOneField(Release, models.CASCADE, related_name="files")
    content = models.BinaryField()


class Trial(models.Model):
    """The scores of an unofficial run: against a release or, before there is one, on the practice topics."""

    team = models.ForeignKey(Team, models.CASCADE, related_name="trials")
    release = models.ForeignKey(Release, models.CASCADE, null=True, related_name="trials")
    name = models.TextField()
    sha256 = models.CharField(max_length=64)
    created_at = models.DateTimeField(auto_now_add=True)
    signature = models.TextField()
    means = models.JSONField()  # [measure, value]
    topics = models.JSONField()  # [identifier, warning, a value for each measure]

    class Meta:
        ordering = ["-pk"]
