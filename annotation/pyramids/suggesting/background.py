"""Suggestions are computed by workers and kept. A page gets the last ones at once, and asks for newer ones.

These are bare tasks, not jobs: they are many and brief, and a lost one is simply asked for again.
"""

import logging
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django_tasks import task
from django_tasks_db.models import DBTaskResult

from annotation.campaigns.models import Member
from annotation.errors import InputError
from annotation.pyramids.models import MarkingPlan, Pyramid, Suggestions
from annotation.pyramids.queries import frozen_pyramids, with_references
from annotation.pyramids.suggesting.subjects import Subject, Subjects
from annotation.text.matching import Matcher, load_matcher
from annotation.topics.models import Task

QUEUE = "suggestions"
AWAITED, AHEAD_OF_NEED = 5, -5  # priorities
PATIENCE = timedelta(minutes=1)  # with a task that may have died or failed
SECONDS_AT_A_STRETCH = 1.0  # of work that nobody waits for

logger = logging.getLogger(__name__)


def stored(pyramid: Pyramid, subjects: Sequence[Subject]) -> dict[str, Suggestions]:
    names = [name for subject in subjects for name in (subject.name, subject.key)]
    return {row.subject: row for row in pyramid.suggestions.filter(subject__in=names)}


def outdated(subjects: Sequence[Subject], rows: dict[str, Suggestions]) -> list[Subject]:
    return [each for each in subjects if each.name not in rows or rows[each.name].inputs != each.inputs]


def news(source: Subjects, subjects: Sequence[Subject], rows: dict[str, Suggestions]) -> dict[str, Any]:
    """What anyone would be shown stands in until the member's own suggestions have been computed."""
    found = {
        subject.key: rows[name].content
        for subject in subjects
        for name in (subject.key, subject.name)
        if name in rows and rows[name].basis == subject.basis
    }
    return {"keys": [each.key for each in source.all], "found": found, "hasFailed": bool(source.plan.matcher_problem)}


def ask_for(source: Subjects, keys: list[str]) -> dict[str, Any]:
    """Queues those that are out of date and not on their way, and answers with what there is."""
    subjects = source.named(keys)
    rows = stored(source.pyramid, subjects)
    if due := [each for each in outdated(subjects, rows) if not is_on_its_way(rows.get(each.name))]:
        asked = [Suggestions(pyramid=source.pyramid, subject=each.name, asked_at=timezone.now()) for each in due]
        member_id = source.member.pk if source.member else None
        with transaction.atomic():
            write(asked, ["asked_at"])
            for subject in due:
                suggest.enqueue(source.pyramid.pk, member_id, subject.key, subject.name)
    return news(source, subjects, rows) | {"isPending": bool(outdated(subjects, rows))}


def is_on_its_way(row: Suggestions | None) -> bool:
    return row is not None and row.asked_at is not None and row.asked_at > timezone.now() - PATIENCE


def write(rows: Iterable[Suggestions], fields: list[str]) -> None:
    in_order = sorted(rows, key=lambda row: row.subject)  # so that two writers cannot deadlock
    Suggestions.objects.bulk_create(
        in_order, update_conflicts=True, unique_fields=["pyramid", "subject"], update_fields=fields
    )


@task(queue_name=QUEUE, priority=AWAITED)
def suggest(pyramid_id: int, member_id: int | None, key: str, asked_as: str) -> None:
    source = source_of(pyramid_id, Member.objects.get(pk=member_id) if member_id else None)
    due = outdated(subjects := source.named([key]), stored(source.pyramid, subjects))
    if asked_as not in [each.name for each in due]:
        # What called for it has been undone. Left as on its way, it could not be asked for again.
        source.pyramid.suggestions.filter(subject=asked_as).update(asked_at=None)
    bring_up_to_date(source, due)


@task(queue_name=QUEUE, priority=AHEAD_OF_NEED)
def prepare_peers(pyramid_id: int) -> None:
    """Gives every peer its first suggestions, a stretch at a time, so that other tasks get their turn."""
    source = source_of(pyramid_id, None)
    if source.all and not source.plan.matcher_problem and bring_up_to_date(source, source.all):
        prepare_peers.enqueue(pyramid_id)


@task(queue_name=QUEUE)
def prepare_campaign(plan_id: int) -> None:
    """Loads the matcher, so that the organizer soon learns if that fails, then prepares what is left to mark."""
    for plan in MarkingPlan.objects.filter(pk=plan_id, suggests=True):
        with noting_problems(plan):
            matcher_of(plan)
        to_mark = Q(topic__assignments__task=Task.MARKING) | Q(annotations=None)
        for pyramid_id in dict.fromkeys(frozen_pyramids(plan.campaign).filter(to_mark).values_list("pk", flat=True)):
            prepare_peers.enqueue(pyramid_id)


def source_of(pyramid_id: int, member: Member | None) -> Subjects:
    return Subjects(with_references(Pyramid.objects.all()).get(pk=pyramid_id), member)


def matcher_of(plan: MarkingPlan) -> Matcher:
    return load_matcher(plan.matcher, plan.campaign.language)


def bring_up_to_date(source: Subjects, subjects: Sequence[Subject]) -> bool:
    """Works for one stretch outside any transaction, and says whether there is more to do."""
    due, done = outdated(subjects, stored(source.pyramid, subjects)), []
    if not due:
        return False
    with noting_problems(source.plan):
        matcher = matcher_of(source.plan)
        until = time.monotonic() + SECONDS_AT_A_STRETCH
        for each in due:
            known = {"subject": each.name, "basis": each.basis, "inputs": each.inputs}
            done.append(Suggestions(pyramid=source.pyramid, content=each.compute(matcher), **known))
            if time.monotonic() > until:
                break
        with transaction.atomic():
            write(done, ["basis", "inputs", "content", "asked_at"])
            DBTaskResult.objects.filter(queue_name=QUEUE).successful().delete()
        return len(done) < len(due)
    return False


@contextmanager
def noting_problems(plan: MarkingPlan) -> Iterator[None]:
    """Keeps a failure for the organizer to read, until the matcher next works."""
    problem = ""
    try:
        yield
    except InputError as error:
        problem = str(error)
    except Exception as error:
        logger.exception("The matcher failed")
        problem = f"It stopped on a {type(error).__name__}. The server's log has the details."
    if problem != plan.matcher_problem:
        MarkingPlan.objects.filter(pk=plan.pk, matcher=plan.matcher).update(matcher_problem=problem)
