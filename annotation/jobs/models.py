from django.db import models


class Job(models.Model):
    class State(models.TextChoices):
        WAITING = "waiting"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"

    member = models.ForeignKey("annotation.Member", models.CASCADE, related_name="jobs")
    title = models.CharField(max_length=200)
    function = models.CharField(max_length=200)
    arguments = models.JSONField(default=dict)
    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    attempt = models.PositiveSmallIntegerField(default=0)
    heartbeat_at = models.DateTimeField(null=True)
    message = models.TextField(blank=True)
    done = models.PositiveBigIntegerField(default=0)
    total = models.PositiveBigIntegerField(default=0)
    report = models.JSONField(default=list)
    created_at = models.DateTimeField(auto_now_add=True)

    @property
    def has_ended(self) -> bool:
        return self.state in (self.State.DONE, self.State.FAILED)


class FilePiece(models.Model):
    """Part of a file uploaded for a job. Files live here so that a worker needs no shared disk."""

    job = models.ForeignKey(Job, models.CASCADE, related_name="pieces")
    file_number = models.PositiveIntegerField()
    name = models.TextField()
    content = models.BinaryField()
