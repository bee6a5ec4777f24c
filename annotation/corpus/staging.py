"""Documents come in by short transactions and stay invisible until one last write publishes them."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.db import connection

from annotation.campaigns.models import Campaign
from annotation.corpus.batches import HeldBatch, Overtaken, hold_batch
from annotation.corpus.catalogue import catalogue_of
from annotation.corpus.counts import tally_common_terms
from annotation.corpus.index import full_text_index
from annotation.corpus.models import Document, index_language
from annotation.corpus.terms import Analyzer
from annotation.formats.errors import FormatError
from annotation.formats.limits import LONGEST_IDENTIFIER
from annotation.formats.records import DocumentRecord
from annotation.jobs.heartbeat import heartbeat
from annotation.jobs.progress import Progress

DOCUMENTS_PER_WRITE = 500
CHARACTERS_PER_WRITE = 600_000
LONGEST_SOURCE = 500


class Stage:
    def __init__(self, campaign: Campaign, held: HeldBatch) -> None:
        self.added = 0
        self.known = 0
        self.campaign = campaign
        self.held = held
        self.analyzer = Analyzer(held.batch.language)
        self.numbers = set(Document.objects.filter(campaign=campaign).values_list("number", flat=True).iterator())
        self.buffer: dict[str, DocumentRecord] = {}
        self.buffered_characters = 0

    def add(self, record: DocumentRecord) -> str:
        """Returns the number under which the document is known."""
        check_limits(record)
        number = record.number
        stored = self.text_of(number)
        if record.named_after_file and stored not in (None, record.text):
            number = f"{number[: LONGEST_IDENTIFIER - 9]}-{hashlib.sha256(record.text.encode()).hexdigest()[:8]}"
            stored = self.text_of(number)
        if stored is None:
            self.keep(number, record)
        elif stored == record.text:
            self.known += 1
        else:
            raise FormatError(
                record.origin, f"there is already a document {number} with another text. Give one of them a new number."
            )
        return number

    def text_of(self, number: str) -> str | None:
        if number not in self.numbers:
            return None
        if number in self.buffer:
            return self.buffer[number].text
        # Building this query through the ORM would take most of the time of a repeated import.
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT text FROM annotation_document WHERE campaign_id = %s AND number = %s",
                [self.campaign.pk, number],
            )
            if row := cursor.fetchone():
                return str(row[0])
        raise Overtaken

    def keep(self, number: str, record: DocumentRecord) -> None:
        self.added += 1
        self.numbers.add(number)
        self.buffer[number] = record
        self.buffered_characters += len(record.text)
        if len(self.buffer) >= DOCUMENTS_PER_WRITE or self.buffered_characters >= CHARACTERS_PER_WRITE:
            self.flush()

    def flush(self) -> None:
        if not self.buffer:
            return
        documents = [self.document(number, record) for number, record in self.buffer.items()]
        terms = [self.analyzer.entry(document.headline, document.text) for document in documents]
        with self.held.turn():
            Document.objects.bulk_create(documents)
            full_text_index().add(zip((document.pk for document in documents), terms, strict=True))
        self.buffer.clear()
        self.buffered_characters = 0

    def document(self, number: str, record: DocumentRecord) -> Document:
        return Document(
            campaign_id=self.campaign.pk,
            batch_id=self.held.batch.pk,
            number=number,
            date=record.date,
            source=record.source,
            length=len(record.text),
            headline=record.headline,
            text=record.text,
        )

    def publish(self) -> None:
        """One tiny write if `flush` came first. It counts only if the caller's transaction commits."""
        self.flush()
        if self.added and not self.held.row.update(is_published=True):
            raise Overtaken


def check_limits(record: DocumentRecord) -> None:
    for name, value, limit in ("number", record.number, LONGEST_IDENTIFIER), ("source", record.source, LONGEST_SOURCE):
        if len(value) > limit:
            cause = f"the {name} of document {record.number[:40]} is longer than {limit} characters."
            raise FormatError(record.origin, cause)
    if any("\0" in value for value in (record.number, record.source, record.headline, record.text)):
        raise FormatError(record.origin, f"document {record.number!r} holds a NUL character, so it is not text.")


@contextmanager
def staged_documents(campaign: Campaign, progress: Progress) -> Iterator[Stage]:
    held = hold_batch(campaign, progress)
    with heartbeat(held.beat):
        try:
            empty_batch(held, progress)
            held.batch.language = index_language(campaign)
            held.row.update(language=held.batch.language)
            yield Stage(campaign, held)
        finally:
            if held.beat():
                with suppress(Overtaken):
                    empty_batch(held, progress)
                    held.row.delete()
    full_text_index().settle()
    tally_common_terms(catalogue_of(campaign), progress)


def empty_batch(held: HeldBatch, progress: Progress) -> None:
    analyzer = Analyzer(held.batch.language)
    sizes = sorted(held.batch.documents.values_list("pk", "length"))
    done = 0
    for ids in in_short_runs(sizes):
        progress("Clearing the documents of an unfinished import", done, len(sizes))
        documents = Document.objects.filter(pk__in=ids)
        entries = [(pk, analyzer.entry(*texts)) for pk, *texts in documents.values_list("pk", "headline", "text")]
        with held.turn():
            full_text_index().remove(sorted(entries))
            documents.only("pk").delete()
        done += len(ids)


def in_short_runs(sizes: list[tuple[int, int]]) -> Iterator[list[int]]:
    ids, characters = [], 0
    for pk, length in sizes:
        ids.append(pk)
        characters += length
        if len(ids) >= DOCUMENTS_PER_WRITE or characters >= CHARACTERS_PER_WRITE:
            yield ids
            ids, characters = [], 0
    if ids:
        yield ids
