"""Runs background jobs. `duclab serve` starts one worker; more can run on any host that reaches the database."""

import os
import sys
import threading
from argparse import SUPPRESS

from django.core.management import call_command

from duclab.commands.console import Parser
from duclab.startup import installation

SECONDS_BETWEEN_POLLS = 0.2


def main(argv: list[str]) -> int:
    parser = Parser("worker", __doc__)
    parser.add_argument("--with-parent", action="store_true", help=SUPPRESS)
    if parser.parse_args(argv).with_parent:
        threading.Thread(target=exit_with_parent, daemon=True).start()
    with installation():
        from annotation.history.actions import forget_old_answers
        from annotation.jobs.actions import recover_stalled_jobs
        from annotation.jobs.heartbeat import heartbeat

        forget_old_answers()
        with heartbeat(recover_stalled_jobs):
            call_command("db_worker", interval=SECONDS_BETWEEN_POLLS, startup_delay=False, verbosity=0)
    return 0


def exit_with_parent() -> None:
    """The server holds the other end of standard input, which closes however the server ends."""
    while os.read(sys.stdin.fileno(), 1):
        pass
    os._exit(0)
