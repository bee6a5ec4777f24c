"""A worker is a process of its own here, killed on the brink of its first commit, then of its second, and so on."""

import multiprocessing
import os
import signal
from datetime import timedelta
from itertools import count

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
from evaluation.scoring import FAMILIES, start_scoring, stored_scores
from tests.factories import MemberFactory
from tests.folders import FOLDER, imported
from tests.fuzz.targets import zipped

pytestmark = pytest.mark.django_db(transaction=True)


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


def notice_the_silence():
    long_ago = timezone.now() - timedelta(minutes=5)
    Job.objects.update(heartbeat_at=long_ago)
    Batch.objects.update(heartbeat_at=long_ago)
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
    assert whole == {"documents": 2, "topics": 2, "summaries": 7, "judgments": 1}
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


def test_scores_are_stored_a_whole_family_at_a_time(tmp_path):
    def begin(organizer):
        imported(organizer.campaign.slug, tmp_path, FOLDER)
        return start_scoring(organizer)

    def scores(campaign):
        stored = {family.name: stored_scores(campaign, family, family.signature(campaign)) for family in FAMILIES}
        return {
            name: {key: sorted(cells.values()) for key, cells in each.items()} for name, each in stored.items() if each
        }

    seen, outcomes = kill_at_every_commit(begin, scores)
    [whole] = distinct([stored for stored, _ in outcomes])
    assert whole["judgments"] == {"content": [4.5]}
    assert all(stored == whole[family] for families in seen for family, stored in families.items())
    assert distinct([list(families) for families in seen])[:2] == [[], ["rouge"]]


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
