from datetime import timedelta

import pytest
from django.core.files.base import ContentFile
from django.utils import timezone

from annotation.errors import InputError
from annotation.jobs import files
from annotation.jobs.actions import MOST_ATTEMPTS, conclude, path_of, recover_stalled_jobs, run_job, start_job
from annotation.jobs.models import FilePiece, Job


def echo(job, progress):
    return [f"{name}: {content.read().decode()}" for name, content in files.stored_files(job)]


def refuse(job, progress):
    raise InputError("Line 3 is wrong.")


def crash(job, progress):
    raise KeyError("internal detail")


def conclude_and_crash(job, progress):
    conclude(job, ["Stored."])
    raise KeyError("in tidying up")


def running_job(member, *, silent_for, attempt=1):
    heartbeat_at = timezone.now() - timedelta(seconds=silent_for)
    return Job.objects.create(
        member=member, function=path_of(echo), state="running", attempt=attempt, heartbeat_at=heartbeat_at
    )


def outcome(job):
    job.refresh_from_db()
    return job.state, job.report


def test_files_reach_the_job_whole_and_are_then_dropped(organizer, monkeypatch):
    monkeypatch.setattr(files, "PIECE_BYTES", 4)
    uploads = [ContentFile(b"ten bytes!", "a.txt"), ContentFile(b"", "a.txt"), ContentFile(b"four", "b.txt")]
    assert outcome(start_job(organizer, "Echo", echo, uploads)) == (
        "done",
        ["a.txt: ten bytes!", "a.txt: ", "b.txt: four"],
    )
    assert not FilePiece.objects.exists()


@pytest.mark.parametrize(
    ("function", "reason"),
    [(refuse, "Line 3 is wrong."), (crash, "It stopped on a KeyError. The server's log has the details.")],
)
def test_a_failed_job_has_its_reason(organizer, function, reason):
    assert outcome(start_job(organizer, "Fail", function)) == ("failed", [reason])


def test_a_job_whose_worker_died_runs_again_and_a_live_one_is_left(organizer):
    dead, alive = running_job(organizer, silent_for=600), running_job(organizer, silent_for=2)
    recover_stalled_jobs()
    run_job.call(alive.pk)
    assert [outcome(dead), outcome(alive)] == [("done", []), ("running", [])]


def test_a_job_that_keeps_killing_workers_fails(organizer):
    job = running_job(organizer, silent_for=600, attempt=MOST_ATTEMPTS)
    recover_stalled_jobs()
    assert outcome(job) == ("failed", ["Its worker died 3 times. The machine may have run out of memory."])


def test_a_job_whose_task_was_lost_is_queued_again(organizer):
    job = running_job(organizer, silent_for=600, attempt=0)
    Job.objects.update(state="waiting")
    recover_stalled_jobs()
    assert outcome(job) == ("done", [])


def test_a_job_is_done_once_its_result_is_stored(organizer):
    assert outcome(start_job(organizer, "Store", conclude_and_crash)) == ("done", ["Stored."])


def test_a_worker_that_was_taken_for_dead_stores_nothing(organizer):
    job = running_job(organizer, silent_for=600)
    recover_stalled_jobs()
    with pytest.raises(InputError, match="taken from it"):
        conclude(job, ["Stored twice."])
    assert outcome(job) == ("done", [])


def test_an_upload_that_broke_off_fails_and_is_dropped(organizer):
    job = Job.objects.create(member=organizer, function=path_of(echo))
    files.store_files(job, [ContentFile(b"half", "a.txt")])
    Job.objects.update(created_at=timezone.now() - timedelta(hours=1))
    recover_stalled_jobs()
    assert outcome(job) == ("failed", ["The server stopped while it was taking the files in. Upload them again."])
    assert not FilePiece.objects.exists()
