"""Gets Django and the database ready for a command."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.files import locks
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor

from annotation.errors import InputError


def load_django(settings_module: str | None = None) -> None:
    # A DJANGO_SETTINGS_MODULE left over from another project must not decide where the data goes.
    inherited = os.environ.get("DJANGO_SETTINGS_MODULE", "")
    default = inherited if inherited.startswith("duclab.") else "duclab.settings"
    os.environ["DJANGO_SETTINGS_MODULE"] = settings_module or default
    try:
        django.setup()
    except ImproperlyConfigured as error:
        raise InputError(str(error)) from error


@contextmanager
def installation(settings_module: str | None = None) -> Iterator[None]:
    """Runs a command on a migrated database, and reports a database's failure in one line."""
    load_django(settings_module)
    try:
        migrate_if_needed()
        yield
    except DatabaseError as error:
        raise InputError(f"the database failed: {error}") from error


def migrate_if_needed() -> None:
    # Two first commands at once would both create the tables.
    with (settings.HOME / "migration.lock").open("w") as lock:
        locks.lock(lock, locks.LOCK_EX)
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
