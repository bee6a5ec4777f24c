"""Races without luck: one action stops before each of its statements in turn, and the other runs in the gap."""

import time
from concurrent.futures import ThreadPoolExecutor, wait
from itertools import count

from django.db import connection, connections

from annotation.history.saving import WRITER_QUEUE

OF_NO_CONSEQUENCE = ("SAVEPOINT", "RELEASE", "django_session", 'FROM "auth_user"')


def is_holding_someone_up():
    if connection.vendor == "sqlite":
        return False
    waiting = "SELECT 1 FROM pg_locks WHERE NOT granted AND pg_backend_pid() = ANY(pg_blocking_pids(pid))"
    return connection.connection.execute(waiting).fetchone() is not None


def transaction_id():
    return connection.connection.execute("SELECT txid_current()").fetchone()


def is_a_gap(sql):
    # In a transaction on SQLite it holds the one writer, so nobody could change anything.
    is_alone = connection.vendor == "sqlite" and (connection.in_atomic_block or WRITER_QUEUE.locked())
    return not is_alone and not any(part in sql for part in OF_NO_CONSEQUENCE)


def interleaved(first, second, gap, pool):
    """Runs `second` in that gap until it ends or has to wait. Returns both results, and the last gap like this one."""
    gaps, begun, last_alike, waited_for = count(), None, gap, None

    def before_statement(execute, sql, *rest):
        nonlocal begun, last_alike, waited_for
        if is_a_gap(sql):
            number = next(gaps)
            if waited_for and waited_for == transaction_id():
                last_alike = number
            if number == gap:
                begun, deadline = pool.submit(second), time.monotonic() + 120
                while not wait([begun], 0.01).done and not waited_for:
                    assert time.monotonic() < deadline, "the second action waits for a lock outside the database"
                    waited_for = is_holding_someone_up() and transaction_id()
        return execute(sql, *rest)

    with connection.execute_wrapper(before_statement):
        result = first()
    return begun and ((result, begun.result()), last_alike)


def in_every_order(race, every=1):
    """The outcomes that occur. `race` yields two actions, gets their results, and yields its outcome."""
    outcomes, gap = set(), 0
    with ThreadPoolExecutor(1) as pool:
        try:
            while ran := interleaved(*next(steps := race()), gap, pool):
                outcomes.add(steps.send(ran[0]))
                gap = ran[1] + every
        finally:
            pool.submit(connections.close_all)
    return outcomes
