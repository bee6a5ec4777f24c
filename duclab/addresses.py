"""Reads DUCLAB_URL and DATABASE_URL for the settings."""

from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, urlsplit

import dj_database_url
from django.core.exceptions import ImproperlyConfigured

from duclab.home import create_private_file

SQLITE = "django.db.backends.sqlite3"
# A deferred transaction that starts to write fails at once when another writes; an immediate one waits its turn.
SQLITE_OPTIONS = {
    "transaction_mode": "IMMEDIATE",
    "timeout": 30,
    "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
}
# A server that has gone silent must not hold the request threads for minutes.
POSTGRESQL_PATIENCE = {"connect_timeout": 5, "keepalives_idle": 10, "keepalives_interval": 5, "keepalives_count": 3}


def public_address(url: str) -> SplitResult:
    with suppress(ValueError):
        parts = urlsplit(url)
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and not any(parts[2:]):
            return parts
    raise ImproperlyConfigured(f"DUCLAB_URL must look like https://duc.example.org, not {url!r}")


def database_at(url: str | None, default_file: Path) -> dict[str, Any]:
    database: dict[str, Any] = parsed_database(url) if url else {"ENGINE": SQLITE, "NAME": default_file}
    if database["ENGINE"] == SQLITE:
        if database["NAME"] == ":memory:":
            raise ImproperlyConfigured("DATABASE_URL must name a file, as in sqlite:////srv/duclab/duclab.sqlite3")
        create_private_file(Path(database["NAME"]))
        return {**database, "OPTIONS": dict(SQLITE_OPTIONS)}
    if not find_spec("psycopg"):
        raise ImproperlyConfigured("PostgreSQL needs its driver. In duclab's folder run `pip install '.[postgresql]'`")
    return {**database, "OPTIONS": {"application_name": "duclab", **POSTGRESQL_PATIENCE, **database.get("OPTIONS", {})}}


def parsed_database(url: str) -> dict[str, Any]:
    """The message never quotes the value, which holds a password."""
    with suppress(ValueError):
        if urlsplit(url).scheme in ("postgres", "postgresql", "sqlite"):
            database = dj_database_url.parse(url)
            if database["NAME"] or "service" in database.get("OPTIONS", {}):
                return dict(database)
    raise ImproperlyConfigured(
        "DATABASE_URL must look like postgresql://user:password@host/name, "
        "with / ? # % [ ] in the password written as %2F %3F %23 %25 %5B %5D"
    )
