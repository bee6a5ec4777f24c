"""A job ends as done or as failed with its reason, even if its worker dies. Its function must be safe to run twice."""

import logging
from collections.abc import Callable, Iterable
from datetime import timedelta
from typing import Any

from django.core.files import File
from django.db import transaction
from django.db.models import F, Model
from django.utils import timezone
from django.utils.module_loading import import_string
from django_tasks import task

from annotation.errors import InputError
from annotation.jobs.files import discard_files_of_ended_jobs, store_files
from annotation.jobs.heartbeat import heartbeat
from annotation.jobs.models import Job
from annotation.jobs.progress import Progress

# Returns the lines of its report.
JobFunction = Callable[[Job, Progress], list[str]]

MOST_ATTEMPTS = 3
LONGEST_QUEUE_NAME = 32
SILENCE_BEFORE_RETRY = timedelta(seconds=45)
LONGEST_UPLOAD = timedelta(minutes=30)

logger = logging.getLogger(__name__)


def start_job(
    member: Model, title: str, function: JobFunction, files: Iterable["File[Any]"] = (), **arguments: Any
) -> Job:
    job = Job.objects.create(member_id=member.pk, title=title[:200], function=path_of(function), arguments=arguments)
    store_files(job, files)
    with transaction.atomic():
        Job.objects.filter(pk=job.pk).update(heartbeat_at=timezone.now())
        enqueue(job)
    return job


def enqueue(job: Job) -> None:
    """Each kind of job has a queue of its own, so imports keep their order and never wait for an hour of scoring."""
    run_job.using(queue_name=job.function.rpartition(".")[2][:LONGEST_QUEUE_NAME]).enqueue(job.pk)


def path_of(function: JobFunction) -> str:
    return f"{function.__module__}.{function.__name__}"


@task()
def run_job(job_id: int) -> None:
    waiting = Job.objects.filter(pk=job_id, state=Job.State.WAITING)
    if not waiting.update(state=Job.State.RUNNING, attempt=F("attempt") + 1, heartbeat_at=timezone.now()):
        return
    job = Job.objects.select_related("member__campaign").get(pk=job_id)
    this_attempt = Job.objects.filter(pk=job_id, attempt=job.attempt, state=Job.State.RUNNING)
    latest: dict[str, Any] = {}

    def progress(message: str, done: int = 0, total: int = 0) -> None:
        latest.update(message=message, done=done, total=total)

    try:
        with heartbeat(lambda: this_attempt.update(heartbeat_at=timezone.now(), **latest)):
            state, report = Job.State.DONE, import_string(job.function)(job, progress)
    except InputError as error:
        state, report = Job.State.FAILED, [str(error)]
    except Exception as error:
        logger.exception("Job %s failed", job_id)
        state, report = Job.State.FAILED, [f"It stopped on a {type(error).__name__}. The server's log has the details."]
    this_attempt.update(state=state, report=report)
    discard_files_of_ended_jobs()


def conclude(job: Job, report: list[str]) -> None:
    """Call in the transaction that stores a job's result, and the job is done exactly if that result is stored."""
    this_attempt = Job.objects.filter(pk=job.pk, attempt=job.attempt, state=Job.State.RUNNING)
    if not this_attempt.update(state=Job.State.DONE, report=report):
        raise InputError("This worker was silent for so long that the job was taken from it.")


def recover_stalled_jobs() -> None:
    """A waiting job is queued again too, as a worker may have died with its task. Only one task can start it."""
    now = timezone.now()
    unended = Job.objects.filter(state__in=[Job.State.WAITING, Job.State.RUNNING])
    silent = unended.filter(heartbeat_at__lt=now - SILENCE_BEFORE_RETRY)
    for job in silent:
        if job.attempt >= MOST_ATTEMPTS:
            reason = f"Its worker died {job.attempt} times. The machine may have run out of memory."
            silent.filter(pk=job.pk).update(state=Job.State.FAILED, report=[reason])
            continue
        with transaction.atomic():
            if silent.filter(pk=job.pk).update(state=Job.State.WAITING, heartbeat_at=now):
                enqueue(job)
    for job in Job.objects.filter(state=Job.State.WAITING, heartbeat_at=None, created_at__lt=now - LONGEST_UPLOAD):
        reason = "The server stopped while it was taking the files in. Upload them again."
        unended.filter(pk=job.pk, heartbeat_at=None).update(state=Job.State.FAILED, report=[reason])
    discard_files_of_ended_jobs()
