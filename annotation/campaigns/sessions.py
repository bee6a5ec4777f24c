"""Django's sessions and accounts, with their two queries of every request prepared."""

from datetime import datetime
from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.contrib.auth.models import User
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from annotation.prepared import prepared


@prepared
def live_sessions(key: str, now: datetime) -> QuerySet[Session]:
    return Session.objects.filter(session_key=key, expire_date__gt=now)


@prepared
def active_accounts(pk: int) -> QuerySet[User]:
    return User.objects.filter(pk=pk, is_active=True)


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        found = live_sessions(self.session_key or "", timezone.now())
        return self.decode(found[0].session_data) if found else super().load()


class Accounts(ModelBackend):
    def get_user(self, user_id: int) -> User | None:
        return next(iter(active_accounts(user_id)), None)
