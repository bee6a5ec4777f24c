from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection, transaction

from annotation.campaigns.models import Campaign
from annotation.history.snapshot import kept_until_a_commit, snapshot

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def read(campaign):
    @kept_until_a_commit
    def reading(given):
        return [Campaign.objects.get().name, given.word_limit]

    rename("First")
    reading(campaign)
    return reading


def rename(name):
    Campaign.objects.update(name=name)


def elsewhere(work, *arguments):
    def on_its_own_connection():
        try:
            return work(*arguments)
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as pool:
        return pool.submit(on_its_own_connection).result()


def test_a_reading_is_kept_while_nothing_is_written(campaign, read):
    # On PostgreSQL, a write of another test to its own database ends it too.
    assert any(read(campaign) is read(campaign) for _ in range(1000))


@pytest.mark.sqlite_only
def test_threads_share_it(campaign, read):
    assert read(campaign) is elsewhere(read, campaign)


def test_a_commit_on_any_connection_ends_it(campaign, read):
    assert read(campaign)[0] == "First"
    rename("Second")
    assert read(campaign)[0] == "Second"
    elsewhere(rename, "Third")
    assert read(campaign)[0] == "Third"


def test_an_older_snapshot_neither_gets_nor_leaves_the_reading_of_another_moment(campaign, read):
    with snapshot():
        Campaign.objects.get()
        elsewhere(rename, "Second")
        assert elsewhere(read, campaign)[0] == "Second"
        assert read(campaign)[0] == "First"
    assert read(campaign)[0] == "Second"


def test_a_transaction_sees_its_own_writes_and_leaves_nothing_when_rolled_back(campaign, read):
    read(campaign)
    with transaction.atomic():
        rename("Second")
        assert read(campaign)[0] == "Second"
        transaction.set_rollback(True)
    assert read(campaign)[0] == "First"


def test_a_row_that_was_loaded_earlier_is_another_argument(campaign, read):
    read(campaign)
    campaign.word_limit = 77
    assert read(campaign)[1] == 77
