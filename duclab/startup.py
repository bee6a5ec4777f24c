"""Gets Django and the database ready for a command."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import django
from django.core.exceptions import ImproperlyConfigured
from django.db import DatabaseError, connection

from annotation.errors import InputError
from duclab import schema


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
def database_as_it_is(settings_module: str | None = None) -> Iterator[None]:
    """Runs a command, and reports a database's failure in one line."""
    load_django(settings_module)
    try:
        yield
    except DatabaseError as error:
        raise InputError(f"the database failed: {error}") from error


@contextmanager
def installation(settings_module: str | None = None) -> Iterator[None]:
    """Runs a command on a database that has this release's tables."""
    with database_as_it_is(settings_module):
        if not schema.is_current():
            with schema.schema_lock():
                upgrade()
        yield


def database_in_use() -> str:
    """Commands say it, since one that lacks the server's variables finds another database."""
    options = connection.settings_dict
    if connection.vendor == "sqlite":
        return str(options["NAME"])
    return f"the PostgreSQL database {options['NAME']} on {options['HOST'] or 'this machine'}"


def upgrade() -> None:
    applied = schema.applied_migrations()
    if unknown := schema.of_later_release(applied):
        raise InputError(
            f"a later release of duclab has upgraded this database (migration {unknown}). "
            "Install that release, or restore the backup that it made first"
        )
    if applied >= schema.shipped_migrations():
        return
    if applied:
        from duclab.backup.writing import keep_copy

        print("Backing up, then upgrading the database.", file=sys.stderr)
        print(f"The backup is {keep_copy('before-upgrade')}", file=sys.stderr)
    with schema.schema_change():
        schema.migrate()
