"""Limits on what strangers can try. The counts are in the database, so all processes and hosts share them."""

from datetime import timedelta
from math import ceil
from typing import NamedTuple

from django.conf import settings
from django.db import models, transaction
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from annotation.errors import InputError
from annotation.text.phrases import counted


class TryCount(models.Model):
    key = models.CharField(max_length=64, primary_key=True)
    count = models.IntegerField(default=0)
    ends_at = models.DateTimeField(db_index=True)


class Limit(NamedTuple):
    subject: tuple[object, ...]
    most: int
    minutes: int

    @property
    def key(self) -> str:
        """A digest, since people type passwords into the wrong field."""
        return salted_hmac("throttle", repr(self.subject), algorithm="sha256").hexdigest()


class Throttled(InputError):
    pass


def spend(*limits: Limit) -> None:
    """Counts one try against every limit, or against none if one is reached. A refusal never lengthens the wait."""
    now = timezone.now()
    TryCount.objects.filter(ends_at__lte=now).delete()
    with transaction.atomic():
        for limit in limits:
            fresh = {"ends_at": now + timedelta(minutes=limit.minutes)}
            tries, _ = TryCount.objects.select_for_update().get_or_create(key=limit.key, defaults=fresh)
            if tries.count >= limit.most:
                minutes = min(limit.minutes, ceil((tries.ends_at - now).total_seconds() / 60))
                raise Throttled(f"Too many tries. Try again in {counted(minutes, 'minute')}.")
            tries.count += 1
            tries.save(update_fields=["count"])


def refund(*limits: Limit) -> None:
    """A try counts before it is checked, so that parallel ones cannot pass the limit. A good one is given back."""
    for limit in limits:
        TryCount.objects.filter(key=limit.key, count__gt=0).update(count=models.F("count") - 1)


def client_address(request: HttpRequest) -> str:
    """Empty behind a proxy that does not name the client. duclab speaks no HTTPS, so an https address means a proxy."""
    peer: str = request.META.get("REMOTE_ADDR", "")
    if peer in ("127.0.0.1", "::1") or settings.PUBLIC_URL.startswith("https:"):
        # The proxy adds the last entry. The client can make up the others.
        return request.headers.get("X-Forwarded-For", "").rpartition(",")[2].strip()
    return peer
