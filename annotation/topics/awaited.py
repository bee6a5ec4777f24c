from django.db import models

from annotation.topics.models import Topic


class AwaitedDocument(models.Model):
    """A document that an imported topic lists before the corpus has it. Licensed texts often come separately."""

    topic = models.ForeignKey(Topic, models.CASCADE, related_name="awaited_documents")
    number = models.TextField()
