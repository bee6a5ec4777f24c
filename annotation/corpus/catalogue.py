"""The id, length, date and source of each published document, as arrays that a process reads once per import."""

import datetime
from dataclasses import dataclass
from functools import lru_cache
from uuid import UUID

import numpy as np
from django.db import connection
from numpy.typing import NDArray

from annotation.campaigns.models import Campaign
from annotation.corpus.index import Numbers, Phrase, full_text_index, joined, parse_numbers

Mask = NDArray[np.bool_]
UNDATED = 0


@dataclass(frozen=True, eq=False)
class Catalogue:
    """Each array has one place per document, in the order of import."""

    campaign_id: int
    language: str
    ids: Numbers
    relative_lengths: NDArray[np.float64]  # 1 for a document of the mean length
    days: Numbers
    source_numbers: Numbers
    sources: list[str]

    def __len__(self) -> int:
        return len(self.ids)

    def holding(self, phrases: list[Phrase], *, start: int = 0, is_prefix: bool = False) -> list[Numbers]:
        """For each phrase, the places from `start` on of the documents that hold it."""
        found = full_text_index().find(phrases, int(self.ids[start]), int(self.ids[-1]), is_prefix=is_prefix)
        return list(map(self.places_of, found))

    def places_of(self, ids: Numbers) -> Numbers:
        """Leaves out the documents of other campaigns and of unfinished imports, which share the index."""
        places = np.searchsorted(self.ids, ids)
        return np.compress(self.ids[places] == ids, places)

    def within(self, date_from: datetime.date | None, date_to: datetime.date | None, source: str) -> Mask:
        mask = np.ones(len(self), dtype=bool)
        if date_from:
            mask &= self.days >= date_from.toordinal()
        if date_to:
            mask &= (self.days <= date_to.toordinal()) & (self.days != UNDATED)
        if source:
            mask &= self.source_numbers == (self.sources.index(source) if source in self.sources else -1)
        return mask


def catalogue_of(campaign: Campaign) -> Catalogue:
    batches = campaign.batches.filter(is_published=True).order_by("pk")
    return read_catalogue(campaign.pk, tuple(batches.values_list("pk", "token", "language")))


@lru_cache(maxsize=8)
def read_catalogue(campaign_id: int, batches: tuple[tuple[int, UUID, str], ...]) -> Catalogue:
    """A published batch holds the same documents for as long as it has the same token."""
    batch_ids = ", ".join(str(pk) for pk, _, _ in batches) or "NULL"
    with connection.cursor() as cursor:
        cursor.execute(
            f"SELECT source, date, {joined('id')}, {joined('length')} FROM annotation_document"
            f" WHERE batch_id IN ({batch_ids}) GROUP BY batch_id, source, date"
        )
        groups = cursor.fetchall()
    sources = {source: number for number, source in enumerate(sorted({group[0] for group in groups}))}
    sizes = np.array([group[2].count(",") + 1 for group in groups], dtype=np.int64)
    ids = parse_numbers(",".join(group[2] for group in groups))
    lengths = parse_numbers(",".join(group[3] for group in groups))
    order = np.argsort(ids)

    def for_each_document(values: list[int]) -> Numbers:
        return np.repeat(np.array(values, dtype=np.int64), sizes)[order]

    return Catalogue(
        campaign_id=campaign_id,
        language=batches[0][2] if batches else "",
        ids=ids[order],
        relative_lengths=lengths[order] * len(lengths) / max(lengths.sum(), 1),
        days=for_each_document([group[1].toordinal() if group[1] else UNDATED for group in groups]),
        source_numbers=for_each_document([sources[group[0]] for group in groups]),
        sources=list(sources),
    )
