"""duclab under `duclab serve`, with judges who send what the responsiveness page sends."""

import json
import os
import re
import sys
import uuid
from collections.abc import Iterator
from contextlib import AbstractContextManager
from itertools import cycle, islice
from pathlib import Path
from typing import Any

from benchmarks.annotation_tools import Step
from benchmarks.timing import ROOT
from benchmarks.visitors import Server, Visitor, serving

CSRF_TOKEN = "a" * 32
TOPICS_EACH = 20


def duclab_serving(folder: Path) -> AbstractContextManager[Server]:
    command = [sys.executable, "-m", "duclab", "serve", "--bind", "127.0.0.1:PORT"]
    return serving(command, folder, {"PYTHONPATH": str(ROOT), "DATABASE_URL": os.environ.get("DATABASE_URL", "")})


def signed_in(port: int, campaign: Any, role: str) -> tuple[Any, Visitor]:
    from django.contrib.auth.models import User
    from django.test import Client

    user, client = User.objects.create(username=uuid.uuid4().hex), Client()
    client.force_login(user)
    member = campaign.members.create(user=user, role=role, name=role)
    return member, Visitor(port, sessionid=client.cookies["sessionid"].value, csrftoken=CSRF_TOKEN)


def seat_judge(port: int, campaign: Any, *, reloads: bool = False) -> Step:
    """A step saves a grade, and loads the next topic's page when this one is done; with `reloads`, a page each time."""
    from annotation.topics.models import Assignment, Task

    member, visitor = signed_in(port, campaign, "assessor")
    topics = list(islice(cycle(campaign.topics.all()), member.pk, member.pk + TOPICS_EACH))
    Assignment.objects.bulk_create(Assignment(topic=each, member=member, task=Task.RESPONSIVENESS) for each in topics)

    def steps() -> Iterator[None]:
        for topic in topics:
            page = f"/c/{campaign.slug}/desk/responsiveness/{topic.pk}/"
            sheet = json.loads(re.findall(rb'type="application/json">(.*?)</script>', visitor.ask(page))[0])
            [question] = sheet["questions"]
            for summary in sheet["summaries"]:
                yield
                grade = {"summary": summary["token"], "question": question["id"], "scale": question["scale"]}
                headers = {"Request-Id": str(uuid.uuid4()), "Base-Version": "", "Page": page}
                visitor.ask(sheet["url"], json=grade | {"score": 3, "seconds": 2}, headers=headers)
                if reloads:
                    visitor.ask(page)

    work = steps()
    next(work)
    return work.__next__
