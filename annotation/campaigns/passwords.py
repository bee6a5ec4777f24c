"""Links that set a new password. Nothing is stored: one stops working when the password or the address changes."""

from django.contrib.auth.models import User
from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.db import transaction
from django.urls import reverse

from annotation.campaigns.models import Member, Role
from annotation.campaigns.tokens import ApiToken
from annotation.errors import InputError
from annotation.history.actions import record

BY_MAIL = 0  # stands in a link for the organizer who made it
SPENT_LINK = "This link has been used or has expired. Sign in, or ask for a new one."


def tokens_of(issuer: int) -> PasswordResetTokenGenerator:
    tokens = PasswordResetTokenGenerator()
    tokens.key_salt += f" {issuer}"
    return tokens


def reset_path(user: User, issuer: int = BY_MAIL) -> str:
    return reverse("reset-password", args=[user.pk, issuer, tokens_of(issuer).make_token(user)])


def reset_obstacle(user: User, by: Member) -> str:
    """Why this organizer may not have a link to the account. Whoever holds one can take the account over."""
    if user == by.user:
        return "Change your own password on your account's page."
    if not by.user or by.removed_at or not by.campaign.members.active().filter(user=user).exists():
        return "A removed person gets no link."
    if user.is_staff or user.is_superuser:
        return "This account can create campaigns, so only whoever runs the installation can reset its password."
    organized = by.user.memberships.filter(role=Role.ORGANIZER, removed_at=None).values("campaign")
    # A place that the account was removed from counts too, since it can be restored.
    if not by.user.is_superuser and user.memberships.exclude(campaign__in=organized).exists():
        return (
            "This account is also in a campaign that you do not organize. "
            "Ask whoever runs the installation to reset its password."
        )
    return ""


def issue_reset_path(member: Member, by: Member) -> str:
    if member.user is None:
        raise InputError(f"{member.name} has no account yet. Send them their invitation link.")
    if obstacle := reset_obstacle(member.user, by):
        raise InputError(obstacle)
    record(member, by, "reset link")
    return reset_path(member.user, by.pk)


def account_to_reset(account: int, issuer: int, token: str) -> User | None:
    user = User.objects.filter(pk=account, is_active=True).first()
    if user is None or not tokens_of(issuer).check_token(user, token):
        return None
    # The account may have gained power since the link was made, or the organizer lost theirs.
    if issuer != BY_MAIL and reset_obstacle(user, Member.objects.get(pk=issuer)):
        return None
    return user


@transaction.atomic
def reset_password(user: User, issuer: int, password: str) -> None:
    unchanged = User.objects.filter(pk=user.pk, password=user.password)
    user.set_password(password)
    if issuer != BY_MAIL:
        # An organizer who used an earlier link could have left their own address, as a way back in.
        user.email = ""
    if not unchanged.update(password=user.password, email=user.email):
        raise InputError(SPENT_LINK)
    ApiToken.objects.filter(member__user=user).delete()  # whoever had the account before may have made them
