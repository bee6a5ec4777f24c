from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from django.db import connection

_is_open = ContextVar("snapshot_is_open", default=False)


@contextmanager
def snapshot() -> Iterator[None]:
    """Long reading that sees one moment of the database, and leaves SQLite's one writer to others.

    Inside a transaction or another snapshot it shares that one's moment.
    """
    if connection.in_atomic_block or _is_open.get():
        yield
        return
    # Not `atomic`, which would begin an immediate transaction on SQLite.
    begin = "BEGIN DEFERRED" if connection.vendor == "sqlite" else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"
    with connection.cursor() as cursor:
        cursor.execute(begin)
        token = _is_open.set(True)
        try:
            yield
        finally:
            _is_open.reset(token)
            cursor.execute("ROLLBACK")
