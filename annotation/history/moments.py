"""Names the state that a snapshot sees. Two snapshots get the same name only if nothing was committed between them."""

import sqlite3
import threading

from django.db import connection


class Watcher:
    """SQLite counts commits only as other connections see them, so the threads share one that never writes."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.database: sqlite3.Connection | None = None

    def commits(self) -> object:
        with self.lock:
            return self.database and (self.database, self.database.execute("PRAGMA data_version").fetchall())

    def open(self) -> None:
        with self.lock:
            self.database = self.database or sqlite3.connect(connection.settings_dict["NAME"], check_same_thread=False)

    def close(self) -> None:
        with self.lock:
            if self.database:
                self.database.close()
            self.database = None


# Opened on first use, since a restore must be alone with the database.
watcher = Watcher()


def moment_of_snapshot(commits_before_it: object) -> object:
    """None where it cannot be told."""
    with connection.cursor() as cursor:
        if connection.vendor != "sqlite":
            # A standby that takes over may give out the same transaction numbers again.
            cursor.execute("SELECT pg_current_snapshot()::text, pg_postmaster_start_time()")
            return cursor.fetchone()
        cursor.execute("SELECT count(*) FROM sqlite_master")  # a snapshot begins with its first read
    watcher.open()
    return commits_before_it if commits_before_it == watcher.commits() else None
