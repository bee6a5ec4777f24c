"""Starts a worker process for each queue that has work. It ends when idle, which gives its memory back."""

import logging
import subprocess
import sys
import time
from typing import NoReturn

from django.db import Error, connection
from django_tasks_db.models import DBTaskResult

from annotation.history.actions import forget_old_answers
from annotation.jobs.actions import recover_stalled_jobs
from annotation.jobs.heartbeat import heartbeat

SECONDS_BETWEEN_POLLS = 0.2
SECONDS_AFTER_FAILURE = 2
SECONDS_BETWEEN_TIDYINGS = 3600

logger = logging.getLogger(__name__)


def dispatch_jobs() -> NoReturn:
    workers: dict[str, subprocess.Popen[bytes]] = {}
    next_tidying = time.monotonic()
    with heartbeat(recover_stalled_jobs):
        while True:
            workers = {queue: worker for queue, worker in workers.items() if worker.poll() is None}
            try:
                if time.monotonic() >= next_tidying:
                    forget_old_answers()
                    next_tidying = time.monotonic() + SECONDS_BETWEEN_TIDYINGS
                workers |= {queue: start_worker(queue) for queue in waiting_queues() - workers.keys()}
            except (Error, OSError) as error:
                logger.warning("Jobs cannot be started for now: %s", error)
                connection.close()
                time.sleep(SECONDS_AFTER_FAILURE)
            time.sleep(SECONDS_BETWEEN_POLLS)


def waiting_queues() -> set[str]:
    """Only reads, while the queue's own polling would take SQLite's one writer each time."""
    return set(DBTaskResult.objects.ready().order_by().values_list("queue_name", flat=True).distinct())


def start_worker(queue: str) -> subprocess.Popen[bytes]:
    # -P keeps a folder named `evaluation` or `duclab` in the working directory from hiding ours.
    command = [sys.executable, "-P", "-m", "duclab", "worker", f"--queue={queue}"]
    return subprocess.Popen(command, stdin=subprocess.PIPE, start_new_session=True)
