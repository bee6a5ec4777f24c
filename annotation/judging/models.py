from django.db import models

from annotation.campaigns.models import Campaign, Member
from annotation.history.models import VERSION_LENGTH
from annotation.summaries.models import Summary
from annotation.topics.models import Task

# Whether each task asks the questions that show the topic, or the others.
SHOWS_TOPIC: dict[str, bool] = {Task.RESPONSIVENESS: True, Task.QUALITY: False}
IMPORTED = "imported"  # the version of a judgment that came from a file


class Question(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="questions")
    key = models.SlugField(max_length=40)
    text = models.TextField()
    guidance = models.TextField(blank=True)
    low = models.IntegerField(default=1)
    high = models.IntegerField(default=5)
    labels = models.JSONField(default=list, blank=True)
    shows_topic = models.BooleanField(default=True)  # responsiveness does, linguistic quality does not
    relative = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="one_question_per_key")]

    def allows(self, score: float) -> bool:
        return self.low <= score <= self.high


class JudgmentQuerySet(models.QuerySet["Judgment"]):
    def of(self, campaign: Campaign) -> "JudgmentQuerySet":
        """The judgments that count."""
        return self.filter(question__campaign=campaign, summary__withdrawn_at=None)


class Judgment(models.Model):
    summary = models.ForeignKey(Summary, models.CASCADE, related_name="judgments", db_index=False)
    member = models.ForeignKey(Member, models.CASCADE, related_name="judgments")
    question = models.ForeignKey(Question, models.CASCADE, related_name="judgments")
    score = models.FloatField()
    seconds = models.FloatField(null=True)
    version = models.CharField(max_length=VERSION_LENGTH, blank=True)

    objects = JudgmentQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["summary", "member", "question"], name="one_judgment_each")]
