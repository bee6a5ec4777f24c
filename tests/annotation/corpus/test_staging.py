import datetime
import threading

import pytest
from django.db import connection, transaction
from django.utils import timezone

from annotation.corpus import batches, staging
from annotation.corpus.batches import Overtaken, hold_batch
from annotation.corpus.index import full_text_index
from annotation.corpus.models import Batch, Document
from annotation.corpus.records import document_record
from annotation.corpus.search import search
from annotation.corpus.staging import Stage, staged_documents
from annotation.formats.errors import FormatError, Origin
from annotation.formats.records import DocumentRecord
from annotation.jobs.progress import no_progress
from tests.factories import CampaignFactory


@pytest.fixture(autouse=True)
def tiny_writes(monkeypatch):
    monkeypatch.setattr(staging, "DOCUMENTS_PER_WRITE", 2)


def record(number, text="The ferry sailed.", **fields):
    return DocumentRecord(number=number, text=text, origin=Origin("news.sgml", 7), **fields)


def imported(campaign, *records):
    with staged_documents(campaign, no_progress) as stage:
        numbers = [stage.add(each) for each in records]
        stage.publish()
    return numbers, stage.added, stage.known


def indexed(term):
    return len(full_text_index().find([(term,)], 0, 2**62)[0])


def stalled_import(campaign, *records):
    stage = Stage(campaign, hold_batch(campaign, no_progress))
    for each in records:
        stage.add(each)
    stage.flush()
    Batch.objects.update(heartbeat_at=timezone.now() - batches.SILENCE_OF_THE_DEAD)
    return stage


def test_a_document_comes_out_as_it_went_in(campaign):
    given = record("FT1", "One.\n\nTwo.", headline="Héad", date=datetime.date(1991, 5, 14), source="FT")
    assert imported(campaign, given) == (["FT1"], 1, 0)
    assert document_record(Document.objects.of(campaign).get()) == given


def test_documents_are_invisible_until_published(campaign):
    imported(campaign, record("old"))
    with staged_documents(campaign, no_progress) as stage:
        for number in "abc":
            stage.add(record(number))
        stage.flush()
        assert Document.objects.count() == 4
        assert Document.objects.of(campaign).count() == 1
        assert [search(campaign, query).total for query in ("ferry", "", "b")] == [1, 1, 0]
        stage.publish()
    assert [search(campaign, query).total for query in ("ferry", "", "b")] == [4, 4, 1]


def test_importing_twice_adds_nothing_twice(campaign):
    records = [record(number) for number in "aabcad"]
    assert imported(campaign, *records) == (list("aabcad"), 4, 2)
    assert imported(campaign, *records) == (list("aabcad"), 0, 6)
    assert (Document.objects.count(), Batch.objects.count()) == (4, 1)


def test_campaigns_have_their_own_numbers(campaign):
    imported(campaign, record("a"))
    assert imported(CampaignFactory(), record("a", "Another text.")) == (["a"], 1, 0)


@pytest.mark.parametrize("between", ["", "bcd"])
def test_another_text_under_a_known_number_stores_nothing(campaign, between):
    with pytest.raises(FormatError, match=r"news.sgml, line 7: .* document FT1 with another text"):
        imported(campaign, record("FT1", "Zinc."), *map(record, between), record("FT1", "Lead."))
    assert (Document.objects.count(), Batch.objects.count(), indexed("zinc")) == (0, 0, 0)


def test_files_of_one_name_get_distinct_repeatable_numbers(campaign):
    records = [record("doc1", text, named_after_file=True) for text in ("One.", "Two.", "Three.")]
    numbers, added, _ = imported(campaign, *records)
    assert (numbers[0], len(set(numbers)), added) == ("doc1", 3, 3)
    assert imported(campaign, *reversed(records)) == (numbers[::-1], 0, 3)


@pytest.mark.parametrize(
    ("bad", "cause"),
    [(record("x" * 201), "number"), (record("a", source="x" * 501), "source"), (record("a", "x\0y"), "NUL")],
)
def test_what_a_database_cannot_hold_is_refused(campaign, bad, cause):
    with pytest.raises(FormatError, match=cause):
        imported(campaign, bad)


def test_a_publish_that_is_rolled_back_is_discarded(campaign):
    with staged_documents(campaign, no_progress) as stage:
        for number in "abcde":
            stage.add(record(number, "Quartz, quartz."))
        stage.flush()
        assert (indexed("quartz"), indexed("2_quartz")) == (5, 5)
        with transaction.atomic():
            stage.publish()
            transaction.set_rollback(True)
    assert (Document.objects.count(), Batch.objects.count(), indexed("quartz"), indexed("2_quartz")) == (0, 0, 0, 0)


def test_the_next_import_clears_what_a_killed_one_left(campaign):
    stalled_import(campaign, *(record(number, "Basalt.") for number in "abc"))
    assert imported(campaign, record("a", "Granite.")) == (["a"], 1, 0)
    assert (Document.objects.get().text, indexed("basalt")) == ("Granite.", 0)


def test_an_overtaken_import_can_neither_write_nor_publish(campaign):
    stalled = stalled_import(campaign, record("a"))
    with staged_documents(campaign, no_progress) as stage:
        stage.add(record("b"))
        stage.flush()
        with pytest.raises(Overtaken):
            stalled.publish()
        stalled.add(record("c"))
        with pytest.raises(Overtaken):
            stalled.flush()
        stage.publish()
    assert Document.objects.get().number == "b"


@pytest.mark.django_db(transaction=True)
def test_a_second_import_waits_for_a_live_one():
    campaign, is_waiting, counts = CampaignFactory(), threading.Event(), []

    def second_import():
        with staged_documents(campaign, lambda *_: is_waiting.set()) as stage:
            stage.add(record("a"))
            stage.add(record("b"))
            stage.publish()
        counts.extend([stage.added, stage.known])
        connection.close()

    second = threading.Thread(target=second_import)
    with staged_documents(campaign, no_progress) as first:
        first.add(record("a"))
        first.flush()
        second.start()
        assert is_waiting.wait(20)
        first.publish()
    second.join(20)
    assert counts == [1, 1]
    assert search(campaign, "ferry").total == 2
