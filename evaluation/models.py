from django.db import models

import evaluation.automatic.models
import evaluation.releases.models  # noqa: F401 - Django looks for all of an app's models here
from annotation.campaigns.models import Campaign


class ScoreSet(models.Model):
    """One measure's scores. They are current only while the campaign's data gives the same signature."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="score_sets")
    family = models.CharField(max_length=20)
    measure = models.CharField(max_length=40)
    signature = models.TextField()
    rows = models.JSONField()  # as `signatures.packed` writes them

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["campaign", "measure"], name="one_set_per_measure")]


class StudyBudget(models.Model):
    """The hours for which the reference study answers: more topics or more references?"""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="study_budget")
    hours = models.FloatField(default=500)
    topic_hours = models.FloatField(default=20)
    reference_hours = models.FloatField(default=5)
