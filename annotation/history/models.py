from django.conf import settings
from django.core.serializers.json import DjangoJSONEncoder
from django.db import models

# A version is the id of the request that wrote it, so a browser can queue writes that build on each other.
VERSION_LENGTH = 40
HELD = 423  # the status of a write that came while its work was closed


class Revision(models.Model):
    """Who changed what, and when. Rows are only ever added."""

    subject = models.CharField(max_length=80, db_index=True)
    author = models.ForeignKey("annotation.Member", models.CASCADE, null=True, related_name="revisions")
    action = models.CharField(max_length=40)
    data = models.JSONField(default=dict, encoder=DjangoJSONEncoder)
    created_at = models.DateTimeField(auto_now_add=True)


class HandledRequest(models.Model):
    """The answer to a background save, kept so that a repeat gets the same one and changes nothing."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, db_index=False)
    request_id = models.CharField(max_length=VERSION_LENGTH)
    page = models.CharField(max_length=500, blank=True)
    status = models.PositiveSmallIntegerField(default=0)
    answer = models.TextField(blank=True)
    refused_body = models.TextField(blank=True)
    held_url = models.TextField(blank=True)
    held_base = models.CharField(max_length=VERSION_LENGTH, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "request_id"], name="one_answer_per_request")]
        indexes = [
            models.Index(fields=["user", "-id"]),
            models.Index(fields=["user", "page"], condition=models.Q(status=HELD), name="held_writes"),
        ]
