"""Runs background jobs. `duclab serve` does so too; more workers can run on any host that reaches the database."""

import logging
import os
import sys
import threading
import time
from argparse import SUPPRESS

from django.core.management import call_command
from django.db import Error

from duclab.commands.console import Parser
from duclab.startup import database_in_use, installation, load_django

IDLE_SECONDS_BEFORE_EXIT = 30
SECONDS_BETWEEN_POLLS = 0.1
NICENESS = 10

logger = logging.getLogger(__name__)


def main(argv: list[str]) -> int:
    parser = Parser("worker", __doc__)
    parser.add_argument("--queue", help=SUPPRESS)
    if queue := parser.parse_args(argv).queue:
        try:
            work_until_idle(queue)
        except Error as error:
            logger.warning("A worker has lost the database, and ends: %s", error)  # the dispatcher starts another
    else:
        with installation():
            from duclab.dispatching import dispatch_jobs

            print(f"Running the jobs of {database_in_use()}. Stop it with Ctrl+C.", flush=True)
            dispatch_jobs()
    return 0


def work_until_idle(queue: str) -> None:
    threading.Thread(target=exit_with_parent, daemon=True).start()
    if hasattr(os, "nice"):
        os.nice(NICENESS)  # people who are saving come first
    load_django()
    from duclab.dispatching import waiting_queues

    idle_since = time.monotonic()
    while time.monotonic() - idle_since < IDLE_SECONDS_BEFORE_EXIT:
        if queue in waiting_queues():
            call_command("db_worker", queue_name=queue, batch=True, startup_delay=False, verbosity=0)
            idle_since = time.monotonic()
        time.sleep(SECONDS_BETWEEN_POLLS)


def exit_with_parent() -> None:
    """The dispatcher holds the other end of standard input, which closes however the dispatcher ends."""
    while os.read(sys.stdin.fileno(), 1):
        pass
    os._exit(0)
