"""Which migrations the database has had, and how one process at a time changes that."""

import pkgutil
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.core.files import locks
from django.core.management import call_command
from django.db import connection, transaction
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from annotation.errors import InputError
from duclab.installation.secret_key import stored_secret_key

Migrations = set[tuple[str, str]]

ADVISORY_LOCK = int.from_bytes(b"duclab")


def applied_migrations() -> Migrations:
    return set(MigrationRecorder(connection).applied_migrations())


def shipped_migrations() -> Migrations:
    """By their file names, since importing them would slow every command."""
    return {
        (app.label, module.name)
        for app in apps.get_app_configs()
        for module in pkgutil.iter_modules([str(Path(app.path, "migrations"))])
    }


def is_current() -> bool:
    # Processes that open a new SQLite file at once would fail on its switch to WAL, so that happens under the lock.
    is_new_file = connection.vendor == "sqlite" and not Path(connection.settings_dict["NAME"]).stat().st_size
    return not is_new_file and applied_migrations() == shipped_migrations()


def of_later_release(migrations: Migrations) -> str:
    """Names a migration that this release does not know, if there is one."""
    squashed = {(app, name) for each in MigrationLoader(None).disk_migrations.values() for app, name in each.replaces}
    return ".".join(min(migrations - shipped_migrations() - squashed, default=()))


@contextmanager
def schema_lock() -> Iterator[None]:
    """Held across all hosts. It goes with the process, however that ends."""
    if connection.vendor == "sqlite":
        with Path(f"{settings.DATABASES['default']['NAME']}.lock").open("w") as file:
            locks.lock(file, locks.LOCK_EX)
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [ADVISORY_LOCK])
    try:
        yield
    finally:
        connection.close()


@contextmanager
def schema_change() -> Iterator[None]:
    """One transaction, so that a change which fails or is killed leaves the database as it was."""
    if connection.vendor == "postgresql":
        require_utf8()
    # SQLite changes tables only with foreign keys off, and cannot turn them off in a transaction. Each migration
    # checks them as it ends.
    with connection.constraint_checks_disabled(), transaction.atomic():
        yield


def require_utf8() -> None:
    """Any other encoding works until someone types a character that it lacks."""
    connection.ensure_connection()
    if (encoding := connection.connection.info.parameter_status("server_encoding")) != "UTF8":
        raise InputError(
            f"the database's encoding is {encoding}, which cannot hold every text. "
            "Make one with `createdb --encoding UTF8 --template template0`"
        )


def migrate() -> None:
    """Call in a `schema_change`."""
    if not (applied := applied_migrations()):
        create_from_models()
    elif not applied >= shipped_migrations():
        run_migrations()
    stored_secret_key()  # its first use may be in a transaction that is read-only or is undone


def create_from_models() -> None:
    """In a fifth of the time that the migrations take. A test holds the two results equal."""
    recorder = MigrationRecorder(connection)
    recorder.ensure_schema()
    with connection.schema_editor() as editor:
        for model in apps.get_models():
            editor.create_model(model)
        import_module("annotation.migrations.0002_search").create_index(apps, editor)
    recorder.migration_qs.bulk_create(recorder.Migration(app=app, name=name) for app, name in shipped_migrations())


def run_migrations() -> None:
    from django.core.management.commands.migrate import Command

    class InOneTransaction(Command):
        def migration_progress_callback(self, *_: object, **__: object) -> None:
            settle_deferred_checks()

    call_command(InOneTransaction(), verbosity=0, interactive=False, skip_checks=True)


def settle_deferred_checks(*_: object) -> None:
    """PostgreSQL alters no table while checks on rows that an earlier migration wrote are still due."""
    if connection.vendor == "postgresql":
        connection.check_constraints()
