"""The public page, and the teams that apply on it."""

import secrets

from django.db import models, transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac

from annotation.campaigns.actions import invite
from annotation.campaigns.models import Campaign, Member, Role
from annotation.campaigns.teams import new_team
from annotation.campaigns.throttle import Limit, spend
from annotation.errors import InputError
from annotation.history.actions import record

MOST_WAITING = 200
MOST_PER_HOUR = 20


class PublicPage(models.Model):
    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="public_page")
    is_shown = models.BooleanField(default=False)
    takes_applications = models.BooleanField(default=True)
    description = models.TextField(blank=True)


class Application(models.Model):
    """Its token is the applicant's private link. It becomes their invitation's, so they need no mail."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="applications")
    token = models.CharField(max_length=40, unique=True)
    team = models.CharField(max_length=100)
    name = models.CharField(max_length=150)
    email = models.EmailField()
    note = models.TextField(blank=True)
    created_at = models.DateTimeField(auto_now_add=True)
    declined_at = models.DateTimeField(null=True)
    member = models.OneToOneField(Member, models.CASCADE, null=True, related_name="+")  # once accepted


def public_page_of(campaign: Campaign) -> PublicPage:
    return PublicPage.objects.filter(campaign=campaign).first() or PublicPage(campaign=campaign)


def waiting_applications(campaign: Campaign) -> models.QuerySet[Application]:
    return campaign.applications.filter(member=None, declined_at=None).order_by("pk")


@transaction.atomic
def set_public_page(
    campaign: Campaign, by: Member, *, is_shown: bool, takes_applications: bool, description: str
) -> None:
    fields = {"is_shown": is_shown, "takes_applications": takes_applications, "description": description}
    page, _ = PublicPage.objects.update_or_create(campaign=campaign, defaults=fields)
    record(page, by, "change", **fields)


@transaction.atomic
def apply(campaign: Campaign, client: str, *, team: str, name: str, email: str, note: str, nonce: str) -> Application:
    """Never looks at the teams, so that an applicant learns nothing about them."""
    campaign.lock()
    page = public_page_of(campaign)
    if not (page.is_shown and page.takes_applications):
        raise InputError("This campaign takes no more applications.")
    sent = (campaign.pk, nonce or secrets.token_urlsafe(), team, name, email, note)
    token = salted_hmac("application", repr(sent), algorithm="sha256").hexdigest()[:40]
    if repeated := campaign.applications.filter(token=token).first():
        return repeated
    if waiting_applications(campaign).count() >= MOST_WAITING:
        raise InputError(
            "Too many applications are waiting for an answer. Try again later, or write to the organizers."
        )
    spend(Limit(("application", campaign.pk, client), MOST_PER_HOUR, minutes=60))
    return campaign.applications.create(token=token, team=team, name=name, email=email, note=note)


def lock_unaccepted(application: Application) -> None:
    application.campaign.lock()
    application.refresh_from_db()
    if application.member_id:
        raise InputError(f"The application of {application.team} has already been accepted.")


@transaction.atomic
def accept_application(application: Application, by: Member, team: str) -> Member:
    """Always founds a team: naming one that exists must not lead to its runs."""
    lock_unaccepted(application)
    campaign = application.campaign
    member = campaign.members.create(
        role=Role.PARTICIPANT, name=application.name, email=application.email, team=new_team(campaign, team)
    )
    application.member, application.declined_at = member, None
    application.save(update_fields=["member", "declined_at"])
    record(application, by, "accept")
    invite(member, by, application.token)
    return member


@transaction.atomic
def decline_application(application: Application, by: Member) -> None:
    lock_unaccepted(application)
    application.declined_at = timezone.now()
    application.save(update_fields=["declined_at"])
    record(application, by, "decline")
