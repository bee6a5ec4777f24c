import secrets
from datetime import datetime, timedelta

from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils import timezone

from annotation.errors import InputError
from annotation.formats.limits import LARGEST_WORD_LIMIT

MOST_REFERENCES = 10
INVITATION_LIFETIME = timedelta(days=14)
MAIL_EXPECTED_WITHIN = timedelta(minutes=2)


def between(low: int, high: int) -> list[MinValueValidator | MaxValueValidator]:
    return [MinValueValidator(low), MaxValueValidator(high)]


class Campaign(models.Model):
    slug = models.SlugField(max_length=60, unique=True)
    name = models.CharField(max_length=200)
    language = models.CharField(max_length=10, default="en")
    word_limit = models.PositiveIntegerField(default=250, validators=between(1, LARGEST_WORD_LIMIT))
    cluster_min = models.PositiveIntegerField(default=25, validators=between(1, 1000))
    cluster_max = models.PositiveIntegerField(default=50, validators=between(1, 1000))
    min_relevant = models.PositiveIntegerField(default=35, validators=between(0, 10_000))
    references_per_topic = models.PositiveIntegerField(default=4, validators=between(1, MOST_REFERENCES))
    judges_per_topic = models.PositiveIntegerField(default=1, validators=between(1, 10))
    runs_per_team = models.PositiveIntegerField(default=1, validators=between(1, 20))
    has_lead_baseline = models.BooleanField(default=True)
    marks_non_matching = models.BooleanField(default=True)
    extra_rouge = models.JSONField(default=list, blank=True)
    is_released = models.BooleanField(default=False)
    publishes_names = models.BooleanField(default=False)  # of the teams behind the released runs
    shares_documents = models.BooleanField(default=True)  # in participants' copies of a release
    created_at = models.DateTimeField(auto_now_add=True)

    def lock(self) -> None:
        """Makes other transactions that hand out this campaign's letters and numbers wait for this one."""
        Campaign.objects.select_for_update(no_key=True).filter(pk=self.pk).values_list("pk").get()


class Activity(models.Model):
    class Kind(models.TextChoices):
        TOPICS = "topics", "Topic creation"
        REFERENCES = "references", "Reference writing"
        SUBMISSIONS = "submissions", "Run submission"
        JUDGING = "judging", "Judging"
        PYRAMIDS = "pyramids", "Pyramid annotation"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="activities")
    kind = models.CharField(max_length=20, choices=Kind)
    is_switched_on = models.BooleanField(default=False)
    deadline = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["campaign", "kind"], name="one_activity_per_kind")]

    @property
    def is_overdue(self) -> bool:
        return self.deadline is not None and self.deadline <= timezone.now()

    @property
    def is_open(self) -> bool:
        return self.is_switched_on and not self.is_overdue


class Team(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="teams")
    name = models.CharField(max_length=100)
    extended_until = models.DateTimeField(null=True)  # may submit until then, even if submission has closed

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "name"], name="one_team_per_name")]

    def __str__(self) -> str:
        return self.name


class Role(models.TextChoices):
    ORGANIZER = "organizer"
    ASSESSOR = "assessor"
    PARTICIPANT = "participant"


class MemberQuerySet(models.QuerySet["Member"]):
    def active(self) -> "MemberQuerySet":
        return self.filter(removed_at=None)

    def assessors(self) -> "MemberQuerySet":
        return self.active().filter(role=Role.ASSESSOR).order_by("pk")


class Member(models.Model):
    """A place in a campaign. It has no account until its invitation is accepted, or if it was only imported."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="members")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="memberships")
    role = models.CharField(max_length=20, choices=Role)
    name = models.CharField(max_length=150)
    email = models.EmailField(blank=True)  # for the invitation; an organizer sets it, so it never resets a password
    code = models.CharField(max_length=100, blank=True)  # an assessor's letter, or their name in imported files
    team = models.ForeignKey(Team, models.CASCADE, null=True, related_name="members")
    is_imported = models.BooleanField(default=False)
    removed_at = models.DateTimeField(null=True)

    objects = MemberQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "user"], name="one_place_per_account"),
            models.UniqueConstraint(
                fields=["campaign", "code"], condition=~models.Q(code=""), name="one_member_per_code"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.name} ({self.code})" if self.code and self.name.split()[-1:] != [self.code] else self.name

    @property
    def is_organizer(self) -> bool:
        return self.role == Role.ORGANIZER

    @property
    def own_team(self) -> Team:
        if self.team is None:
            raise InputError("Only a participant has a team.")
        return self.team

    @property
    def public_code(self) -> str:
        """How exported files name this person."""
        return self.code or f"{self.role}{self.pk}"


def new_invitation_token() -> str:
    return secrets.token_urlsafe(24)


def invitation_expiry() -> datetime:
    return timezone.now() + INVITATION_LIFETIME


class Invitation(models.Model):
    class Mail(models.TextChoices):
        WAITING = "waiting"
        SENT = "sent"
        FAILED = "failed"

    member = models.OneToOneField(Member, models.CASCADE, related_name="invitation")
    token = models.CharField(max_length=40, unique=True, default=new_invitation_token)
    expires_at = models.DateTimeField(default=invitation_expiry)
    mail = models.CharField(max_length=10, choices=Mail, blank=True)
    mail_problem = models.TextField(blank=True)

    @property
    def is_mail_late(self) -> bool:
        return self.expires_at - INVITATION_LIFETIME + MAIL_EXPECTED_WITHIN <= timezone.now()

    @property
    def has_expired(self) -> bool:
        return self.expires_at <= timezone.now()
