"""The task queue leaves a killed worker's task as running, so a running job shows that it is alive."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.db import DatabaseError, connection

SECONDS_BETWEEN_BEATS = 1.0

logger = logging.getLogger(__name__)


@contextmanager
def heartbeat(beat: Callable[[], object]) -> Iterator[None]:
    """Calls `beat` every second from a thread, whose connection is outside the caller's transactions."""
    stopped = threading.Event()

    def keep_beating() -> None:
        while not stopped.wait(SECONDS_BETWEEN_BEATS):
            try:
                beat()
            except DatabaseError as error:
                logger.warning("A heartbeat was missed: %s", error)
                connection.close()
        connection.close()

    threading.Thread(target=keep_beating, daemon=True).start()
    try:
        yield
    finally:
        stopped.set()
