import hashlib
import secrets

from django.db import models

from annotation.campaigns.models import Campaign, Member, Team
from annotation.text.words import cut_to_words, normalize_whitespace
from annotation.topics.models import Topic


class Summarizer(models.Model):
    """A human, known by a letter, or a run, known by a number."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="summarizers")
    code = models.CharField(max_length=40)
    name = models.TextField(blank=True)
    is_human = models.BooleanField(default=False)
    member = models.OneToOneField(Member, models.CASCADE, null=True, related_name="summarizer")
    team = models.ForeignKey(Team, models.CASCADE, null=True, related_name="runs")
    priority = models.PositiveSmallIntegerField(default=1)  # among its team's runs
    is_withdrawn = models.BooleanField(default=False)
    system = models.CharField(max_length=40, blank=True)  # the built-in summarizer that writes this run

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "code"], name="one_summarizer_per_code")]


class SummaryQuerySet(models.QuerySet["Summary"]):
    def current(self) -> "SummaryQuerySet":
        return self.filter(withdrawn_at=None)

    def of(self, campaign: Campaign) -> "SummaryQuerySet":
        return self.current().filter(topic__campaign=campaign)


def new_token() -> str:
    return secrets.token_hex(10)


def digest_of(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:32]


class Summary(models.Model):
    """A text that never changes. A new text is a new row, and the marks and judgments stay with the withdrawn one."""

    topic = models.ForeignKey(Topic, models.CASCADE, related_name="summaries")
    summarizer = models.ForeignKey(Summarizer, models.CASCADE, related_name="summaries")
    is_reference = models.BooleanField(default=False)
    is_left_out = models.BooleanField(default=False)  # the empty summary of a run that skipped the topic
    is_marked = models.BooleanField(default=False)  # carries judgments or pyramid marks
    # The only name of a summary that blind pages may show: row numbers would give away the author.
    token = models.CharField(max_length=20, unique=True, default=new_token)
    digest = models.CharField(max_length=32)
    created_at = models.DateTimeField(auto_now_add=True)
    withdrawn_at = models.DateTimeField(null=True)
    text = models.TextField(blank=True)

    objects = SummaryQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["topic", "summarizer"], condition=models.Q(withdrawn_at=None), name="one_current_summary"
            )
        ]

    @property
    def cut_text(self) -> str:
        return cut_to_words(self.text, self.topic.word_limit)

    @property
    def blind_text(self) -> str:
        """What a judge sees: line breaks and spacing would tell humans from systems."""
        return normalize_whitespace(self.cut_text)


class Sighting(models.Model):
    """A member has been shown other people's references for a topic, and can no longer write an independent one."""

    topic = models.ForeignKey(Topic, models.CASCADE, related_name="sightings", db_index=False)
    member = models.ForeignKey(Member, models.CASCADE, related_name="sightings")
    as_references = models.BooleanField(default=False)  # rather than mixed with the runs, so they can't judge blind

    class Meta:
        constraints = [models.UniqueConstraint(fields=["topic", "member"], name="one_sighting_per_member")]
