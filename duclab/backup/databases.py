"""Whole tables in and out, a row at a time. Tables are found in the database, so this works at any release's schema."""

from collections.abc import Generator, Iterable, Sequence
from typing import Any

from django.db import OperationalError, connection

from duclab.schema import applied_migrations

Row = Sequence[Any]
SEARCH_INDEX = "annotation_search"


def quoted(name: str) -> str:
    return connection.ops.quote_name(name)


def run(sql: str, *parameters: str | int | None) -> Any:
    """The first value of the result, if there is one."""
    with connection.cursor() as cursor:
        cursor.execute(sql, parameters)
        row = cursor.fetchone() if cursor.description else None
    return row[0] if row else None


def own_tables() -> list[str]:
    """The database may hold other programs' tables too."""
    prefixes = ("django_", *(f"{app}_" for app, _ in applied_migrations()))
    return [name for name in connection.introspection.table_names() if name.startswith(prefixes)]


def data_tables() -> list[str]:
    return [name for name in own_tables() if name != "django_migrations" and not name.startswith(SEARCH_INDEX)]


def columns_of(table: str) -> list[str]:
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT * FROM {quoted(table)} LIMIT 0")
        return [column[0] for column in cursor.description]


class Sqlite:
    def rows(self, table: str) -> Generator[Row]:
        with connection.cursor() as cursor:
            yield from cursor.execute(f"SELECT * FROM {quoted(table)}")

    def insert(self, table: str, columns: list[str], rows: Iterable[Row]) -> None:
        places = ", ".join("?" * len(columns))
        # Django's own `executemany` would keep every row in memory.
        with connection.wrap_database_errors:
            connection.connection.executemany(
                f"INSERT INTO {quoted(table)} ({', '.join(map(quoted, columns))}) VALUES ({places})", rows
            )

    def last_id(self, table: str) -> int:
        return run("SELECT seq FROM sqlite_sequence WHERE name = %s", table) or 0

    def set_last_id(self, table: str, last_id: int) -> None:
        run("DELETE FROM sqlite_sequence WHERE name = %s", table)
        run("INSERT INTO sqlite_sequence (name, seq) VALUES (%s, %s)", table, last_id)

    def drop(self, tables: list[str]) -> None:
        for table in sorted(tables):  # the search index goes first, and takes its inner tables with it
            run(f"DROP TABLE IF EXISTS {quoted(table)}")

    def is_used_by_others(self) -> bool:
        """If it is not, nobody else can open it until this connection closes."""
        run("PRAGMA busy_timeout = 1000")
        run("PRAGMA locking_mode = EXCLUSIVE")
        try:
            run("BEGIN IMMEDIATE")
        except OperationalError as error:
            if "locked" not in str(error):
                raise
            return True
        run("ROLLBACK")
        return False

    def analyze(self, tables: list[str]) -> None:
        """SQLite plans its queries without statistics."""


class Postgres:
    def rows(self, table: str) -> Generator[Row]:
        with connection.cursor() as cursor, connection.wrap_database_errors:
            yield from cursor.stream(f"SELECT * FROM {quoted(table)}")

    def insert(self, table: str, columns: list[str], rows: Iterable[Row]) -> None:
        statement = f"COPY {quoted(table)} ({', '.join(map(quoted, columns))}) FROM STDIN"
        with connection.cursor() as cursor, connection.wrap_database_errors, cursor.copy(statement) as copy:
            for row in rows:
                copy.write_row(row)

    def sequence(self, table: str) -> str | None:
        with connection.cursor() as cursor:
            return next((quoted(each["name"]) for each in connection.introspection.get_sequences(cursor, table)), None)

    def last_id(self, table: str) -> int:
        sequence = self.sequence(table)
        return run(f"SELECT last_value FROM {sequence} WHERE is_called") or 0 if sequence else 0

    def set_last_id(self, table: str, last_id: int) -> None:
        run("SELECT setval(%s, %s)", self.sequence(table), last_id)

    def drop(self, tables: list[str]) -> None:
        if tables:
            run(f"DROP TABLE {', '.join(map(quoted, tables))}")

    def is_used_by_others(self) -> bool:
        return bool(
            run(
                "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()"
                " AND application_name = current_setting('application_name')"
            )
        )

    def analyze(self, tables: list[str]) -> None:
        run(f"ANALYZE {', '.join(map(quoted, tables))}")


def database() -> Sqlite | Postgres:
    return Sqlite() if connection.vendor == "sqlite" else Postgres()
