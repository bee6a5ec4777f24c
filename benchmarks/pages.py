"""Server time and queries of the pages, in two campaigns of 50 topics: one with large topics, one with small.

Run it as `python -m benchmarks.pages FOLDER`, where FOLDER holds English prose.
"""

import argparse
import os
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import Any

from benchmarks.campaign import TOPICS, write_campaign
from benchmarks.rouge_workloads import Prose
from benchmarks.timing import duration, hardware, print_row
from duclab.startup import installation

SIZES = {"small": {"documents": 5, "peers": 1}, "large": {"documents": 50, "peers": 41}}
REPEATS = 15
# Who opens each page, and whether it shows one topic.
PAGES = [
    ("writer", "reference", True),
    ("judge", "responsiveness", True),
    ("judge", "quality", True),
    ("judge", "pyramid", True),
    ("organizer", "topic", True),
    ("judge", "desk", False),
    ("organizer", "overview", False),
    ("organizer", "board", False),
    ("organizer", "results", False),
]


def staffed_campaign(slug: str, source: Path) -> dict[str, Any]:
    """Its people by part. The judge has graded every summary on every question."""
    from django.contrib.auth.models import User

    from annotation.campaigns.models import Campaign
    from annotation.judging.models import Judgment
    from annotation.summaries.models import Summary
    from annotation.topics.assignments import assign
    from annotation.topics.models import Task
    from duclab.transfer.importing import import_paths
    from evaluation.scoring import score_campaign

    import_paths(slug, [source])
    campaign = Campaign.objects.get(slug=slug)
    campaign.activities.update(is_switched_on=True)
    people = {
        part: campaign.members.create(user=User.objects.create(username=f"{slug}-{part}"), role=role, name=part)
        for part, role in {"writer": "assessor", "judge": "assessor", "organizer": "organizer"}.items()
    }
    for topic in campaign.topics.all():
        for task in (Task.RESPONSIVENESS, Task.QUALITY, Task.PYRAMID):
            assign(topic, people["judge"], task, by=None)
    assign(campaign.topics.latest("pk"), people["writer"], Task.REFERENCE, by=None)
    questions = list(campaign.questions.all())
    Judgment.objects.bulk_create(
        Judgment(summary=summary, member=people["judge"], question=question, score=summary.pk % 5 + 1)
        for summary in Summary.objects.of(campaign)
        for question in questions
    )
    score_campaign(campaign)
    return people


def time_page(member: Any, page: str, shows_topic: bool) -> tuple[float, int]:
    from django.db import connection
    from django.test import Client
    from django.test.utils import CaptureQueriesContext
    from django.urls import reverse

    topics = member.campaign.topics
    topic = [topics.latest("pk").pk if page == "reference" else topics.earliest("pk").pk] if shows_topic else []
    url = reverse(page, args=[member.campaign.slug, *topic])
    client = Client(headers={"Host": "localhost"})
    client.force_login(member.user)
    seconds = []
    for _ in range(REPEATS):
        start = time.perf_counter()
        if (status := client.get(url).status_code) != 200:
            raise SystemExit(f"{url} answered {status}.")
        seconds.append(time.perf_counter() - start)
    with CaptureQueriesContext(connection) as queries:
        client.get(url)
        return median(seconds), len(queries)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="English prose, as plain text or SGML")
    prose = Prose(parser.parse_args().folder)
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(DUCLAB_HOME=f"{scratch}/home", DATABASE_URL="")
        with installation():
            casts = [
                staffed_campaign(name, write_campaign(Path(scratch, name), prose, TOPICS, **size))
                for name, size in SIZES.items()
            ]
            print(hardware(), end="\n\n")
            print_row("Page", "5 documents, 5 summaries", "50 documents, 45 summaries", "Growth", "Queries")
            print_row(*["---"] * 5)
            for part, page, shows_topic in PAGES:
                (small, few), (large, many) = (time_page(cast[part], page, shows_topic) for cast in casts)
                print_row(page, duration(small), duration(large), f"{large / small:.1f}×", f"{few}, {many}")


if __name__ == "__main__":
    main()
