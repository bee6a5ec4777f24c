import pytest
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from annotation.campaigns.models import Campaign
from annotation.corpus.search import search
from annotation.errors import InputError
from duclab import schema
from duclab.backup.archive import checked_manifest
from duclab.backup.databases import database, own_tables
from duclab.backup.restoring import create_tables, restore
from duclab.backup.writing import write_backup
from duclab.startup import upgrade
from tests.commands import assert_refused

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def first_release(settings, tmp_path):
    """The tests' database with the first tables that duclab had, and a document in them."""
    settings.HOME = tmp_path
    theirs = {(app, name) for app, name in schema.shipped_migrations() if app in ("auth", "contenttypes")}
    with schema.schema_change():
        database().drop(own_tables())
        models = {model.__name__: model for model in create_tables(theirs | {("annotation", "0001_initial")})}
    campaign = models["Campaign"].objects.create(slug="old", name="Old")
    batch = models["Batch"].objects.create(campaign=campaign, is_published=True)
    models["Document"].objects.create(campaign=campaign, batch=batch, number="D1", text="Ferries sail.", length=13)
    yield schema.applied_migrations()
    if not schema.is_current():
        with schema.schema_change():
            schema.migrate()


def layout():
    """Each table's columns, keys and indexes, without the names that Django makes up for the latter."""
    look = connection.introspection
    with connection.cursor() as cursor:
        return {
            table: (
                sorted(
                    (c.name, c.type_code, c.display_size, c.null_ok, c.default)
                    for c in look.get_table_description(cursor, table)
                ),
                sorted(map(repr, look.get_constraints(cursor, table).values())),
            )
            for table in own_tables()
            if not table.endswith(("_groups", "_permissions"))  # Django's own, unused, whose ids differ in width
        }


def test_an_upgrade_backs_up_first_and_is_all_or_nothing_and_its_backup_restores(first_release, tmp_path, monkeypatch):
    def fail_late(recorder, app, name):
        if app == "sessions":
            raise MemoryError

    (tmp_path / "backups").symlink_to(tmp_path / "a disk that is not there")
    with pytest.raises(FileExistsError):
        upgrade()
    (tmp_path / "backups").unlink()
    tables = connection.introspection.table_names()
    with monkeypatch.context() as patch, pytest.raises(MemoryError):  # noqa: PT012
        patch.setattr(MigrationRecorder, "record_applied", fail_late)
        upgrade()
    assert (schema.applied_migrations(), connection.introspection.table_names()) == (first_release, tables)

    upgrade()
    assert schema.is_current()
    backup = max((tmp_path / "backups").glob("*-before-upgrade.zip"))
    manifest = checked_manifest(backup)
    assert set(manifest.migrations) == first_release

    migrated = layout()
    with schema.schema_change():
        database().drop(own_tables())
        schema.migrate()
    assert layout() == migrated, "a new installation's tables, made from the models, differ from an upgraded one's"

    restore(backup, manifest)
    assert schema.is_current()
    assert [hit.document.number for hit in search(Campaign.objects.get(name="Old"), "ferry")] == ["D1"]


def test_the_data_of_a_later_release_is_left_alone(duclab, tmp_path):
    recorder = MigrationRecorder(connection)
    recorder.record_applied("annotation", "9999_later")
    try:
        write_backup(tmp_path / "later.zip")
        assert not schema.is_current()
        with pytest.raises(InputError, match=r"later release .*annotation\.9999_later"):
            upgrade()
    finally:
        recorder.record_unapplied("annotation", "9999_later")
    assert_refused(duclab.run("restore", "later.zip"), "needs a later release")
