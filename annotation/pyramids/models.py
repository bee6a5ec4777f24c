import json
from typing import Any

from django.db import models

from annotation.campaigns.models import Campaign, Member
from annotation.history.models import VERSION_LENGTH
from annotation.summaries.models import Summarizer, Summary, digest_of
from annotation.topics.models import Topic

Item = dict[str, Any]
Items = dict[str, Item]


class MarkingPlan(models.Model):
    """How a campaign's peers are marked. Without one, every run is marked, with spans."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="marking_plan")
    is_checklist = models.BooleanField(default=False)
    skipped_runs = models.ManyToManyField(Summarizer, related_name="skipped_in")


class Board(models.Model):
    """Small items by id, which edits add, replace and remove one by one. `items.py` lists their kinds."""

    items = models.JSONField(default=dict)
    digest = models.CharField(max_length=32, blank=True)  # of the items
    version = models.CharField(max_length=VERSION_LENGTH, blank=True)

    class Meta:
        abstract = True

    def set_items(self, items: Items) -> None:
        self.items = items
        self.digest = digest_of(json.dumps(items, sort_keys=True))


class Pyramid(Board):
    class Stage(models.TextChoices):
        BUILDING = "building", "Being built"
        REVIEW = "review", "In review"
        FROZEN = "frozen"

    topic = models.OneToOneField(Topic, models.CASCADE, related_name="pyramid")
    stage = models.CharField(max_length=10, choices=Stage, default=Stage.BUILDING)
    is_imported = models.BooleanField(default=False)
    has_spans = models.BooleanField(default=True)
    scu_count = models.PositiveIntegerField(default=0)
    # The number that files give each SCU, by its id. Freezing hands them out, and none is used twice.
    numbers = models.JSONField(default=dict)

    @property
    def is_frozen(self) -> bool:
        return self.stage == self.Stage.FROZEN

    @property
    def last_number(self) -> int:
        return max(self.numbers.values(), default=0)

    @property
    def used_references(self) -> list["PyramidReference"]:
        return [reference for reference in self.references.all() if reference.is_used]


class PyramidReference(models.Model):
    """A reference as the pyramid was built on it. One that is set aside keeps its contributors, which do not count."""

    pyramid = models.ForeignKey(Pyramid, models.CASCADE, related_name="references", db_index=False)
    summary = models.ForeignKey(Summary, models.CASCADE, related_name="pyramid_copies")
    place = models.PositiveIntegerField()  # how contributors name it
    is_used = models.BooleanField(default=True)
    text = models.TextField(blank=True)

    class Meta:
        ordering = ["place"]
        constraints = [models.UniqueConstraint(fields=["pyramid", "place"], name="one_reference_per_place")]


class PeerAnnotation(Board):
    """One person's marks in one peer, or the adjudication of several people's."""

    pyramid = models.ForeignKey(Pyramid, models.CASCADE, related_name="annotations")
    summary = models.ForeignKey(Summary, models.CASCADE, related_name="peer_annotations")
    annotator = models.ForeignKey(Member, models.CASCADE, null=True, related_name="peer_annotations")
    is_adjudication = models.BooleanField(default=False)
    settles = models.CharField(max_length=32, blank=True)  # the digest of the marks that were adjudicated
    has_spans = models.BooleanField(default=True)
    # None until it is finished; then the pyramid's last SCU number at that time, which tells what is new since.
    checked_up_to = models.BigIntegerField(null=True)
    text = models.TextField(blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["summary", "annotator"],
                condition=models.Q(is_adjudication=False),
                name="one_annotation_per_person",
            ),
            models.UniqueConstraint(
                fields=["summary"], condition=models.Q(is_adjudication=True), name="one_adjudication_per_peer"
            ),
        ]

    def set_items(self, items: Items) -> None:
        super().set_items(items)
        self.checked_up_to = items.get("finish", {}).get("upTo")
