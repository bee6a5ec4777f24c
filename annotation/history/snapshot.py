from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import wraps
from typing import Any, ParamSpec, TypeVar

from django.db import connection
from django.db.models import Model

from annotation.history.moments import moment_of_snapshot, watcher

P = ParamSpec("P")
T = TypeVar("T")
_is_open = ContextVar("snapshot_is_open", default=False)
_commits_before = ContextVar[object]("commits_before_snapshot")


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
        _commits_before.set(watcher.commits())
        cursor.execute(begin)
        token = _is_open.set(True)
        try:
            yield
        finally:
            _is_open.reset(token)
            cursor.execute("ROLLBACK")


def kept_until_a_commit(read: Callable[P, T]) -> Callable[P, T]:
    """Gives its last result again while the arguments and the whole database are as they were.

    The result must depend on nothing else, such as the time, and callers must not change it.
    """
    last: list[tuple[object, T]] = []

    @wraps(read)
    def reading(*arguments: P.args, **named: P.kwargs) -> T:
        with snapshot():
            # A transaction sees its own writes too.
            moment = None if connection.in_atomic_block else moment_of_snapshot(_commits_before.get())
            if moment is None:
                return read(*arguments, **named)
            key = moment, list(map(as_value, arguments)), named
            for known, result in last[:]:
                if known == key:
                    return result
            result = read(*arguments, **named)
            last[:] = [(key, result)]
            return result

    return reading


def as_value(argument: Any) -> object:
    """A row may have been loaded before the snapshot began, so its id alone does not say what it holds."""
    if isinstance(argument, Model):
        return repr([getattr(argument, field.attname) for field in argument._meta.concrete_fields])
    return argument
