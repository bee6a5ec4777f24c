from typing import NamedTuple

from django.db import models

from annotation.campaigns.models import Campaign, Member
from annotation.history.models import VERSION_LENGTH
from annotation.summaries.models import Summary
from annotation.topics.models import Task

# Whether each task asks the questions that show the topic, or the others.
SHOWS_TOPIC: dict[str, bool] = {Task.RESPONSIVENESS: True, Task.QUALITY: False}
IMPORTED = "imported"  # the version of a judgment that came from a file
MOST_KEYED_GRADES = 10  # one for each digit key; longer scales are typed


class Choice(NamedTuple):
    score: int
    label: str
    key: int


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

    @property
    def scale(self) -> str:
        return f"{self.low} to {self.high}{' in piles' if self.relative else ''}"

    @property
    def choices(self) -> list[Choice]:
        """The grades that have a key each. It is the grade's own digit if all have one, else its place in the scale."""
        scores = range(self.low, self.high + 1)
        if len(scores) > MOST_KEYED_GRADES:
            return []
        are_digits = self.low >= 0 and self.high <= 9
        return [
            Choice(score, self.labels[place] if self.labels else "", score if are_digits else (place + 1) % 10)
            for place, score in enumerate(scores)
        ]

    def allows(self, score: float) -> bool:
        return self.low <= score <= self.high


class JudgmentQuerySet(models.QuerySet["Judgment"]):
    def of(self, campaign: Campaign) -> "JudgmentQuerySet":
        """The judgments that count."""
        withdrawn = Summary.objects.filter(topic__campaign=campaign).exclude(withdrawn_at=None)
        return self.filter(question__campaign=campaign, is_set_aside=False).exclude(summary__in=withdrawn)


class Judgment(models.Model):
    summary = models.ForeignKey(Summary, models.CASCADE, related_name="judgments", db_index=False)
    member = models.ForeignKey(Member, models.CASCADE, related_name="judgments")
    question = models.ForeignKey(Question, models.CASCADE, related_name="judgments", db_index=False)
    score = models.FloatField()
    is_set_aside = models.BooleanField(default=False, db_default=False)  # its judge was replaced halfway
    seconds = models.FloatField(null=True)
    version = models.CharField(max_length=VERSION_LENGTH, blank=True)

    objects = JudgmentQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["summary", "member", "question"], name="one_judgment_each")]
        # Holds all that the results need of a grade.
        indexes = [models.Index(fields=["question", "score", "summary", "is_set_aside"], name="grades_by_question")]
