"""An import's hold on its campaign's one unpublished batch."""

import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import connection, transaction
from django.utils import timezone

from annotation.campaigns.models import Campaign
from annotation.corpus.models import Batch, index_language
from annotation.errors import InputError
from annotation.jobs.progress import Progress

SILENCE_OF_THE_DEAD = timedelta(seconds=10)
SECONDS_BETWEEN_CLAIMS = 0.25
# SQLite has no queue of writers: one that finds the database busy sleeps and tries again. Its next sleep is
# at most about half as long as it has waited so far, and never more than 100 ms.
SHORTEST_PAUSE, LONGEST_PAUSE = 0.01, 0.11


class Overtaken(InputError):
    def __init__(self) -> None:
        super().__init__("This import stood still for so long that another took its place. Import the files again.")


class HeldBatch:
    def __init__(self, batch: Batch) -> None:
        self.batch = batch
        self.row = Batch.objects.filter(pk=batch.pk, token=batch.token, is_published=False)
        self.next_turn = 0.0

    def beat(self) -> bool:
        """Whether the batch is still unpublished and in this import's hands."""
        return bool(self.row.update(heartbeat_at=timezone.now()))

    @contextmanager
    def turn(self) -> Iterator[None]:
        """One short transaction, begun only when all who waited for the last one have had their chance."""
        if connection.vendor == "sqlite":
            time.sleep(max(0.0, self.next_turn - time.monotonic()))
        with transaction.atomic():
            began = time.monotonic()
            if not self.beat():
                raise Overtaken
            yield
        ended = time.monotonic()
        self.next_turn = ended + min(SHORTEST_PAUSE + (ended - began) / 2, LONGEST_PAUSE)


def hold_batch(campaign: Campaign, progress: Progress) -> HeldBatch:
    """Waits for a live import. A dead one's batch is taken over, with whatever it holds."""
    while not (batch := claim_batch(campaign)):
        progress("Waiting for another import into this campaign")
        time.sleep(SECONDS_BETWEEN_CLAIMS)
    return HeldBatch(batch)


@transaction.atomic
def claim_batch(campaign: Campaign) -> Batch | None:
    campaign.lock()
    batch = campaign.batches.select_for_update().filter(is_published=False).first()
    if not batch:
        return campaign.batches.create(language=index_language(campaign))
    if batch.heartbeat_at > timezone.now() - SILENCE_OF_THE_DEAD:
        return None
    batch.token, batch.heartbeat_at = uuid.uuid4(), timezone.now()
    batch.save()
    return batch
