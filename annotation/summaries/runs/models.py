from django.db import models

from annotation.campaigns.models import Member, Team

BASELINE_NUMBER = "1"
ORACLE = "oracle"  # the system whose run is withdrawn for good, as its texts would give the references away


class Upload(models.Model):
    """A run's file as it came. The one accepted last is the team's run of that priority; earlier ones are kept."""

    team = models.ForeignKey(Team, models.CASCADE, related_name="uploads")
    member = models.ForeignKey(Member, models.CASCADE, related_name="uploads")
    priority = models.PositiveSmallIntegerField(default=1)
    name = models.TextField()
    sha256 = models.CharField(max_length=64)
    accepted_at = models.DateTimeField(null=True)  # none while its warnings wait to be confirmed
    content = models.BinaryField()
