import secrets

from django.db import models


def new_key() -> str:
    return secrets.token_urlsafe(50)


class SecretKey(models.Model):
    """One row. It is in the database so that all hosts sign alike, and sign-ins and queued work survive a move."""

    value = models.TextField(default=new_key)
