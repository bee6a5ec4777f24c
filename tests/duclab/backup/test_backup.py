import io
import random
import signal
import stat
import tracemalloc
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.apps import apps
from django.contrib.auth.models import User
from django.db import connection, transaction
from django_tasks_db.models import DBTaskResult

from annotation.campaigns.models import Campaign, Member
from annotation.corpus.models import Batch
from annotation.corpus.search import search
from annotation.corpus.staging import staged_documents
from annotation.errors import InputError
from annotation.history.actions import record
from annotation.jobs.models import FilePiece, Job
from annotation.jobs.progress import no_progress
from duclab import cli
from duclab.backup.archive import checked_manifest, read_rows
from duclab.backup.restoring import fill, restore
from duclab.backup.writing import write_backup
from duclab.demo.staging import SHIPPED_CAMPAIGN
from duclab.installation.models import SecretKey
from tests.commands import assert_refused, database_url
from tests.factories import CampaignFactory, DocumentFactory, MemberFactory, TopicFactory
from tests.folders import imported

pytestmark = pytest.mark.django_db(transaction=True)

AWKWARD = 'tab\t "quote" \\N \\. back\\slash\r\nline\u2028separator 渡し船 🚢'
# Others, such as durations and decimals, differ between the databases and would need a reader in `restoring`.
PORTABLE_KINDS = {"Auto", "Binary", "Boolean", "Char", "Date", "DateTime", "Float", "Integer", "JSON", "Text", "UUID"}


def all_models():
    return apps.get_models(include_auto_created=True)


def everything(*but):
    return {
        model._meta.label: list(model._base_manager.order_by("pk").values())
        for model in all_models()
        if model._meta.app_label not in but
    }


def fill_installation(organizer):
    imported(organizer.campaign.slug, SHIPPED_CAMPAIGN)
    SecretKey.objects.get_or_create(pk=1)
    record(organizer, organizer, "note", text=AWKWARD, numbers=[0.1 + 0.2, 2**60, None, True])
    job = Job.objects.create(member=organizer, title=AWKWARD, arguments=AWKWARD)
    FilePiece.objects.bulk_create(
        FilePiece(job=job, file_number=0, name="", content=content) for content in (b"", bytes(range(256)))
    )
    DBTaskResult.objects.create(
        args_kwargs={}, task_path="a.task", backend_name="default", run_after="9999-01-01T00:00Z"
    )
    unfinished = Batch.objects.create(campaign=organizer.campaign, heartbeat_at="2020-01-01T00:00Z")
    DocumentFactory(campaign=organizer.campaign, batch=unfinished, text=f"The bridge {AWKWARD}")


def hits(campaign):
    return [hit.document.number for hit in search(campaign, 'bridge "shut after"')]


def test_everything_comes_back_through_a_second_installation_on_sqlite(duclab, organizer, client_of, tmp_path):
    fill_installation(organizer)
    browser, campaign = client_of(organizer), organizer.campaign
    deleted = TopicFactory(campaign=campaign).pk
    campaign.topics.filter(pk=deleted).delete()
    before, found = everything(), hits(campaign)

    manifest = write_backup(tmp_path / "there.zip")
    assert manifest.tables.keys() == {model._meta.db_table for model in all_models()}
    assert duclab.run("restore", "there.zip").stdout.startswith("Restored 1 campaign, 1 account, 43 documents")
    assert f"from {duclab.home / 'duclab.sqlite3'} to" in duclab.run("backup", "back.zip").stdout
    assert stat.S_IMODE((tmp_path / "back.zip").stat().st_mode) == 0o600
    MemberFactory()
    restore(tmp_path / "back.zip", checked_manifest(tmp_path / "back.zip"))

    assert everything() == before
    assert browser.get(f"/c/{campaign.slug}/overview/").status_code == 200
    assert TopicFactory(campaign=campaign).pk > deleted
    with staged_documents(campaign, no_progress):  # clears the unfinished import, and its entries in the index
        pass
    Batch.objects.update(token="0" * 32)  # so that no remembered search answers
    assert hits(campaign) == found != []


def test_every_field_is_of_a_kind_that_moves_between_the_databases():
    fields = [field for model in all_models() for field in model._meta.concrete_fields if not field.is_relation]
    kinds = {field.get_internal_type().replace("Slug", "Char").removesuffix("Field") for field in fields}
    assert {kind for kind in kinds if not kind.endswith(tuple(PORTABLE_KINDS))} == set()


def test_a_backup_is_one_moment_and_holds_up_no_writer(assessor, tmp_path):
    def join():
        MemberFactory(campaign=assessor.campaign, role="organizer")
        connection.close()

    with ThreadPoolExecutor(1) as pool:
        manifest = write_backup(tmp_path / "backup.zip", lambda *_: pool.submit(join).result(timeout=20))

    assert [manifest.tables[model._meta.db_table].rows for model in (Member, User)] == [1, 1]
    assert Member.objects.count() == 1 + len(manifest.tables)


def test_large_tables_are_streamed_both_ways(organizer, tmp_path):
    job = Job.objects.create(member=organizer)
    FilePiece.objects.bulk_create(FilePiece(job=job, file_number=0, content=bytes(100_000)) for _ in range(200))
    tracemalloc.start()
    try:
        table = write_backup(tmp_path / "backup.zip").tables["annotation_filepiece"]
        with zipfile.ZipFile(tmp_path / "backup.zip") as archive, transaction.atomic():
            fill(FilePiece, table, read_rows(archive, "annotation_filepiece"))
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert (FilePiece.objects.count(), peak < 8_000_000) == (200, True)


def test_damage_anywhere_is_found_or_harmless(assessor, tmp_path):
    def contents(data):
        archive = zipfile.ZipFile(io.BytesIO(data))
        return [list(read_rows(archive, name)) for name in manifest.tables]

    manifest, path = write_backup(tmp_path / "backup.zip"), tmp_path / "damaged.zip"
    whole, chance, complaints = (tmp_path / "backup.zip").read_bytes(), random.Random(1), []
    for place in chance.sample(range(len(whole)), 100):
        changed = whole[:place] + bytes([whole[place] ^ 1 << chance.randrange(8)]) + whole[place + 1 :]
        path.write_bytes(whole[:place] if place % 5 == 0 else changed)
        try:
            assert (checked_manifest(path), contents(path.read_bytes())) == (manifest, contents(whole))
        except InputError as error:
            complaints.append(str(error))
    assert len(complaints) > 40
    assert all("damaged.zip is damaged" in complaint for complaint in complaints)


def test_a_restore_that_fails_halfway_changes_nothing(assessor, tmp_path):
    manifest = write_backup(tmp_path / "backup.zip")
    manifest.tables["annotation_member"].columns[-1] = "no_such_column"
    document = DocumentFactory(campaign=assessor.campaign)
    before = everything()

    with pytest.raises(InputError, match="annotation_member cannot be restored"):
        restore(tmp_path / "backup.zip", manifest)

    assert everything() == before
    assert [hit.document for hit in search(assessor.campaign, "ferry")] == [document]


def test_restore_overwrites_only_when_asked_and_alone_and_keeps_what_it_replaces(duclab, campaign, tmp_path):
    duclab.environment["DATABASE_URL"] = database_url()
    write_backup(tmp_path / "backup.zip")
    CampaignFactory()

    assert_refused(duclab.run("backup", "backup.zip"), "exists already")
    assert_refused(duclab.run("restore", "backup.zip"), "--overwrite")
    assert_refused(duclab.run("restore", "backup.zip", "--overwrite"), "duclab is running")
    assert Campaign.objects.count() == 2
    connection.close()
    assert duclab.run("restore", "backup.zip", "--overwrite").returncode == 0
    assert list(Campaign.objects.all()) == [campaign]
    [kept] = (duclab.home / "backups").iterdir()
    assert checked_manifest(kept).contents.startswith("2 campaigns")


@pytest.mark.sqlite_only
def test_a_database_that_only_commands_have_touched_is_not_backed_up(duclab):
    assert_refused(duclab.run("backup", "new.zip"), "no account and no campaign")
    duclab.run("score", "none")
    assert_refused(duclab.run("backup", "new.zip"), "no account and no campaign")


@pytest.mark.sqlite_only
def test_a_terminated_backup_leaves_no_file(transactional_db, campaign, tmp_path, monkeypatch):
    monkeypatch.setattr("duclab.backup.writing.write_rows", lambda *_: signal.raise_signal(signal.SIGTERM))
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "tests.settings")  # the command changes it
    monkeypatch.setattr("django.setup", lambda: None)
    handler = signal.signal(signal.SIGTERM, lambda *_: pytest.fail("the signal would have killed the command"))
    try:
        assert cli.main(["backup", str(tmp_path / "cut.zip")]) == 130
    finally:
        signal.signal(signal.SIGTERM, handler)
    assert not list(tmp_path.iterdir())
