"""The data-use agreement, which each participant accepts before any download."""

from django.db import models, transaction

from annotation.campaigns.models import Campaign, Member, Role
from annotation.errors import InputError


class Agreement(models.Model):
    """One wording, never changed. The newest is in force, and an empty one asks for nothing."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="agreements")
    number = models.PositiveIntegerField()
    text = models.TextField(blank=True)
    author = models.ForeignKey(Member, models.CASCADE, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "number"], name="one_agreement_per_number")]


class Acceptance(models.Model):
    agreement = models.ForeignKey(Agreement, models.CASCADE, related_name="acceptances")
    member = models.ForeignKey(Member, models.CASCADE, related_name="acceptances")
    signed_as = models.CharField(max_length=150)  # the member's name at the time, since names can be corrected
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["agreement", "member"], name="one_acceptance_per_wording")]


def current_agreement(campaign: Campaign) -> Agreement | None:
    newest = campaign.agreements.order_by("number").last()
    return newest if newest and newest.text else None


def needs_agreement(member: Member) -> bool:
    agreement = current_agreement(member.campaign) if member.role == Role.PARTICIPANT else None
    return agreement is not None and not agreement.acceptances.filter(member=member).exists()


def require_agreement(member: Member) -> None:
    if needs_agreement(member):
        raise InputError("Accept the campaign's data-use agreement on the site first. Your run's page links to it.")


@transaction.atomic
def set_agreement(campaign: Campaign, by: Member | None, text: str) -> None:
    """A change of spacing or line ends alone is no new wording, and asks nobody again."""
    campaign.lock()
    current = current_agreement(campaign)
    if text.split() != (current.text.split() if current else []):
        campaign.agreements.create(number=campaign.agreements.count() + 1, text=text.strip(), author=by)


@transaction.atomic
def accept_agreement(member: Member, number: int) -> None:
    """`number` is the wording that the member was shown."""
    member.campaign.lock()
    agreement = current_agreement(member.campaign)
    if agreement is None or agreement.number != number:
        raise InputError("The agreement changed while you were reading it. Read it again.")
    agreement.acceptances.get_or_create(member=member, defaults={"signed_as": member.name})
