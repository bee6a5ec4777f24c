from django.db import models

from annotation.campaigns.models import Campaign, Member
from annotation.summaries.models import Summarizer
from annotation.summaries.runs.models import ORACLE
from annotation.topics.models import Topic


class Weights(models.Model):
    """A weights file that was trained on a campaign. It never changes, so a run that used it can be extended."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="weights")
    systems = models.JSONField()
    topic_count = models.PositiveIntegerField()
    created_at = models.DateTimeField(auto_now_add=True)
    content = models.BinaryField()

    @property
    def name(self) -> str:
        return f"the weights from {self.campaign.name} of {self.created_at:%Y-%m-%d %H:%M} UTC"


class Recipe(models.Model):
    """How a built-in run is written. The run names the system."""

    run = models.OneToOneField(Summarizer, models.CASCADE, related_name="recipe")
    options = models.JSONField(default=dict)
    weights = models.ForeignKey(Weights, models.RESTRICT, null=True, related_name="+")
    is_cross_validated = models.BooleanField(default=False)
    added_by = models.ForeignKey(Member, models.CASCADE, null=True, related_name="+")  # nobody, for the lead baseline

    @property
    def reads_references(self) -> bool:
        return self.run.system == ORACLE


class Extract(models.Model):
    """What a built-in run wrote for a topic, and where each sentence came from.

    The oracle's texts give the references away. They are kept only here, so nothing that reads summaries meets them.
    """

    recipe = models.ForeignKey(Recipe, models.CASCADE, related_name="extracts", db_index=False)
    topic = models.ForeignKey(Topic, models.CASCADE, related_name="+")
    basis = models.CharField(max_length=64)  # a hash of what it was made from
    bound = models.FloatField(null=True)  # the oracle's ROUGE-2 recall
    lines = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["recipe", "topic"], name="one_extract_per_topic")]

    @property
    def text(self) -> str:
        return "\n".join(line["text"] for line in self.lines)
