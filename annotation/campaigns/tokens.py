"""API tokens. Each acts as one member of one campaign, and only its hash is stored."""

import hashlib
import secrets

from django.db import models, transaction

from annotation.campaigns.models import Member
from annotation.errors import InputError
from annotation.history.actions import record

MOST_TOKENS = 20


class ApiToken(models.Model):
    member = models.ForeignKey(Member, models.CASCADE, related_name="api_tokens")
    name = models.CharField(max_length=100)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)


def digest_of(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


@transaction.atomic
def create_token(member: Member, name: str) -> str:
    """Returns the secret, which cannot be had again."""
    if member.api_tokens.count() >= MOST_TOKENS:
        raise InputError(f"You have {MOST_TOKENS} tokens. Revoke one first.")
    secret = f"duclab_{secrets.token_urlsafe(32)}"
    member.api_tokens.create(name=name, digest=digest_of(secret))
    record(member, member, "create token", name=name)
    return secret


@transaction.atomic
def revoke_token(member: Member, token_id: int) -> None:
    if member.api_tokens.filter(pk=token_id).delete()[0]:
        record(member, member, "revoke token")


def member_with_token(secret: str) -> Member | None:
    holders = Member.objects.active().filter(api_tokens__digest=digest_of(secret), user__is_active=True)
    return holders.select_related("campaign", "team").first()
