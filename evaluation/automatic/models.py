from django.db import models

from annotation.topics.models import Topic


class Analysis(models.Model):
    """What slow work made of a topic, so that a late run or a retry costs only what is new."""

    topic = models.ForeignKey(Topic, models.CASCADE, related_name="analyses", db_index=False)
    family = models.CharField(max_length=20)
    basis = models.CharField(max_length=32)  # the digest of all but the text that a result depends on
    results = models.JSONField()  # a matcher's or parser's are by the digest of the text, cut to the word limit

    class Meta:
        constraints = [models.UniqueConstraint(fields=["topic", "family"], name="one_analysis_per_family")]
