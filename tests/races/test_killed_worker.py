"""A worker is a process of its own here, killed on the brink of its first commit, then of its second, and so on."""

import multiprocessing
import os
import signal
import subprocess
import time
from datetime import timedelta
from itertools import count
from urllib.parse import urlsplit

import pytest
from django.core.files.base import ContentFile
from django.db import connection
from django.utils import timezone

from annotation.campaigns.models import Role
from annotation.corpus import staging
from annotation.corpus.models import Batch, Document
from annotation.jobs.actions import MOST_ATTEMPTS, recover_stalled_jobs, run_job, start_job
from annotation.jobs.models import FilePiece, Job
from annotation.summaries.models import Summary
from duclab.organizing.releasing import start_release
from duclab.transfer.importing import import_uploads
from evaluation.automatic import scoring as automatic
from evaluation.scoring import signed_scores, start_scoring
from summarizers import training
from summarizers.actions import new_recipe, start_run
from tests.factories import MemberFactory
from tests.folders import FOLDER, imported
from tests.packing import zipped
from tests.races.dying import import_and_die_once

pytestmark = pytest.mark.django_db(transaction=True)

WHOLE_FOLDER = {"documents": 2, "topics": 2, "summaries": 7, "judgments": 1}


def work_until_killed(job, commits):
    commit, passed = connection.commit, count()

    def at_the_brink():
        if next(passed) == commits:
            os.kill(os.getpid(), signal.SIGKILL)

    def before_lone_write(execute, sql, *rest):
        if not connection.in_atomic_block and sql.startswith(("INSERT", "UPDATE", "DELETE")):
            at_the_brink()
        return execute(sql, *rest)

    connection.commit = lambda: (at_the_brink(), commit())
    with connection.execute_wrapper(before_lone_write):
        run_job.call(job.pk)


def is_killed(job, commits):
    connection.close()  # or the worker would share it
    worker = multiprocessing.get_context("fork").Process(target=work_until_killed, args=(job, commits), daemon=True)
    worker.start()
    worker.join(60)
    assert worker.exitcode in (0, -signal.SIGKILL)
    return worker.exitcode != 0


def let_time_pass():
    long_ago = timezone.now() - timedelta(minutes=5)
    Job.objects.update(heartbeat_at=long_ago)
    Batch.objects.update(heartbeat_at=long_ago)


def notice_the_silence():
    let_time_pass()
    recover_stalled_jobs()


def kill_at_every_commit(begin, look):
    """Returns all that could be seen right after each death, and in the end with the job's report."""
    seen, outcomes = [], []
    for commits in count():
        job = begin(MemberFactory(role=Role.ORGANIZER))
        campaign = job.member.campaign
        if was_killed := is_killed(job, commits):
            seen.append(look(campaign))
            notice_the_silence()
            run_job.call(job.pk)
        job.refresh_from_db()
        assert job.state == "done", job.report
        assert not FilePiece.objects.exists()
        outcomes.append((look(campaign), job.report))
        if not was_killed:
            break
    return seen, outcomes


def distinct(values):
    return [value for place, value in enumerate(values) if value not in values[:place]]


def start_import(organizer):
    return start_job(organizer, "Import", import_uploads, [ContentFile(zipped(FOLDER), "folder.zip")])


def holdings(campaign):
    return {
        "documents": Document.objects.of(campaign).count(),
        "topics": campaign.topics.count(),
        "summaries": Summary.objects.of(campaign).count(),
        "judgments": Summary.objects.of(campaign).exclude(judgments=None).count(),
    }


def test_an_import_is_stored_whole_or_not_at_all_and_reports_what_it_added(monkeypatch):
    monkeypatch.setattr(staging, "DOCUMENTS_PER_WRITE", 1)
    seen, outcomes = kill_at_every_commit(start_import, holdings)
    [(whole, report)] = distinct(outcomes)
    assert whole == WHOLE_FOLDER
    assert report[0].startswith("Added 2 documents, 2 topics")
    assert distinct(seen) == [dict.fromkeys(whole, 0), whole]
    assert not Batch.objects.filter(is_published=False).exists()


def test_a_job_that_kills_every_worker_fails_with_its_reason_and_leaves_nothing(organizer):
    job = start_import(organizer)
    for _ in range(MOST_ATTEMPTS):
        assert is_killed(job, 4)
        notice_the_silence()
    job.refresh_from_db()
    assert (job.state, job.report) == ("failed", ["Its worker died 3 times. The machine may have run out of memory."])
    assert not any(holdings(organizer.campaign).values())
    assert not FilePiece.objects.exists()


def address_of_the_database():
    name = connection.settings_dict["NAME"]
    if connection.vendor == "sqlite":
        return f"sqlite:///{name}"
    given = urlsplit(os.environ["DATABASE_URL"])
    return f"{given.scheme}://{given.netloc}/{name}?{given.query}"


def test_the_worker_command_outlives_a_job_that_is_killed_and_takes_it_up_again(duclab, organizer):
    job = start_job(organizer, "Import", import_and_die_once, [ContentFile(zipped(FOLDER), "folder.zip")])
    duclab.environment["DATABASE_URL"] = address_of_the_database()
    worker = duclab.stack.enter_context(subprocess.Popen(**duclab.command(["worker"])))
    duclab.stack.callback(worker.kill)
    deadline = time.monotonic() + 120
    while not job.has_ended and time.monotonic() < deadline:
        time.sleep(0.1)
        job.refresh_from_db()
        if (job.state, job.attempt) == ("running", 1) and timezone.now() - job.heartbeat_at > timedelta(seconds=2):
            let_time_pass()
    assert (job.state, job.attempt) == ("done", 2)
    assert holdings(organizer.campaign) == WHOLE_FOLDER


def test_scores_are_stored_whole_or_not_at_all(tmp_path):
    def begin(organizer):
        imported(organizer.campaign.slug, tmp_path, FOLDER)
        return start_scoring(organizer)

    def scores(campaign):
        stored = signed_scores(campaign).scores
        return {measure: sorted(cells.values()) for measure, cells in stored.items() if measure.startswith("rouge")}

    seen, outcomes = kill_at_every_commit(begin, scores)
    [whole] = distinct([stored for stored, _ in outcomes])
    assert len(whole) == 9
    assert distinct(seen) == [{}, whole]


def test_automatic_scores_are_stored_whole_or_not_at_all(tmp_path):
    def begin(organizer):
        imported(organizer.campaign.slug, tmp_path, FOLDER)
        return automatic.start_scoring(organizer, [automatic.PYRAMID_AUTO])

    def scores(campaign):
        return sorted(signed_scores(campaign).scores.get("pyramid-draft", {}).values())

    seen, outcomes = kill_at_every_commit(begin, scores)
    [whole] = distinct([stored for stored, _ in outcomes])
    assert any(whole)
    assert distinct(seen) == [[], whole]


def test_a_summarizers_run_is_added_once_and_whole(tmp_path):
    def begin(organizer):
        imported(organizer.campaign.slug, tmp_path, FOLDER)
        return start_run(organizer, new_recipe("cosine", {}))

    def runs(campaign):
        added = campaign.summarizers.filter(system="cosine")
        return [(run.recipe.extracts.count(), run.summaries.exclude(text="").count()) for run in added]

    seen, outcomes = kill_at_every_commit(begin, runs)
    [(whole, [report])] = distinct(outcomes)
    assert report.endswith("has summarized 2 topics.")
    assert distinct([*seen, whole]) == [[], [(2, 2)]]


def test_weights_are_trained_once(tmp_path, monkeypatch):
    def begin(organizer):
        imported(organizer.campaign.slug, tmp_path, FOLDER)
        return training.start_training(organizer)

    monkeypatch.setattr(training, "learned_names", lambda: ["headline"])
    seen, outcomes = kill_at_every_commit(begin, lambda campaign: [each.systems for each in campaign.weights.all()])
    [(whole, _)] = distinct(outcomes)
    assert distinct([*seen, whole]) == [[], [["headline"]]]


def test_a_release_is_made_once(tmp_path):
    def begin(organizer):
        imported(organizer.campaign.slug, tmp_path, FOLDER)
        return start_release(organizer, 1, "")

    def released(campaign):
        campaign.refresh_from_db()
        return campaign.is_released, [
            (each.topics.count(), bool(each.files.content)) for each in campaign.releases.all()
        ]

    seen, outcomes = kill_at_every_commit(begin, released)
    [(whole, _)] = distinct(outcomes)
    assert distinct([*seen, whole]) == [(False, []), (True, [(2, True)])]
