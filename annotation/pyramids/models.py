import json
from typing import Any

from django.db import models

from annotation.campaigns.models import Campaign, Member
from annotation.history.models import VERSION_LENGTH
from annotation.summaries.models import Summarizer, Summary, digest_of
from annotation.text.matching import DEFAULT_MATCHER
from annotation.topics.models import Topic

Item = dict[str, Any]
Items = dict[str, Item]
LONGEST_MATCHER_NAME = 200


class MarkingPlan(models.Model):
    """How a campaign's peers are marked. Without one, every run is marked, with spans and unaided."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="marking_plan")
    is_checklist = models.BooleanField(default=False)
    skipped_runs = models.ManyToManyField(Summarizer, related_name="skipped_in")
    suggests = models.BooleanField(default=False)
    matcher = models.CharField(max_length=LONGEST_MATCHER_NAME, default=DEFAULT_MATCHER)
    unassisted_percent = models.PositiveSmallIntegerField(default=0)
    matcher_problem = models.TextField(blank=True)  # why the last suggestions could not be computed

    @classmethod
    def of(cls, campaign: Campaign) -> "MarkingPlan":
        return cls.objects.filter(campaign=campaign).first() or cls(campaign=campaign)

    def holds_back(self, peer: Summary) -> bool:
        """Whether the peer is in the unassisted share. The lot falls by its random token, so it tells nothing."""
        return self.suggests and int(digest_of(peer.token), 16) % 100 < self.unassisted_percent


class Board(models.Model):
    """Small items by id, which edits add, replace and remove one by one. `items.py` lists their kinds."""

    items = models.JSONField(default=dict)
    digest = models.CharField(max_length=32, blank=True)  # of the items
    version = models.CharField(max_length=VERSION_LENGTH, blank=True)
    assisted_by = models.CharField(max_length=LONGEST_MATCHER_NAME, blank=True)  # the matcher that its page showed
    # Of its passages, so that acceptance rates need not read the items.
    accepted_count = models.PositiveIntegerField(default=0)
    rejected_count = models.PositiveIntegerField(default=0)
    unsuggested_count = models.PositiveIntegerField(default=0)

    class Meta:
        abstract = True

    def set_items(self, items: Items) -> None:
        self.items = items
        self.digest = digest_of(json.dumps(items, sort_keys=True))
        passages = [item for item in items.values() if item["kind"] in ("mark", "contributor") and item["scu"]]
        self.accepted_count = sum("suggested" in passage for passage in passages)
        self.unsuggested_count = len(passages) - self.accepted_count
        self.rejected_count = sum(item["kind"] == "rejected" for item in items.values())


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
    is_held_back = models.BooleanField(default=False)  # begun in the unassisted share, where it stays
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
        indexes = [models.Index(fields=["pyramid", "annotator"], name="own_annotations")]

    def set_items(self, items: Items) -> None:
        super().set_items(items)
        self.checked_up_to = items.get("finish", {}).get("upTo")


class Suggestions(models.Model):
    """What the matcher last proposed on one subject. It is derived, and no score reads it."""

    pyramid = models.ForeignKey(Pyramid, models.CASCADE, related_name="suggestions", db_index=False)
    subject = models.CharField(max_length=60)
    basis = models.CharField(max_length=32, blank=True)  # the digest of what must be unchanged for it to be shown
    inputs = models.CharField(max_length=32, blank=True)  # and of what must be for it to be up to date
    content = models.JSONField(default=list)
    asked_at = models.DateTimeField(null=True)  # while a task is on its way

    class Meta:
        constraints = [models.UniqueConstraint(fields=["pyramid", "subject"], name="one_proposal_per_subject")]
