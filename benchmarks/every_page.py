"""Opens every address of a campaign in each role, and prints the server's times as JSON. `benchmarks.scale` runs it."""

import gc
import json
import logging
import re
import sys
import time
from collections.abc import Iterator
from itertools import product
from statistics import median
from typing import Any

from duclab.startup import installation

REPEATS, SECONDS_NOT_REPEATED = 5, 2
PARAMETER = re.compile(r"<(?:\w+:)?(\w+)>")
clock = time.perf_counter


def routes(patterns: list[Any], prefix: str = "") -> Iterator[str]:
    for each in patterns:
        route = f"{prefix}{each.pattern}"
        yield from routes(each.url_patterns, route) if hasattr(each, "url_patterns") else [route]


def staff(campaign: Any) -> dict[str, Any]:
    """One person for each role, and a release. The work is planned for an assessor to each five topics, as in DUC."""
    from django.contrib.auth.models import User

    from annotation.topics.models import Assignment, Task
    from duclab.organizing.releasing import release_in_background, start_release

    campaign.activities.update(is_switched_on=True)
    people = {
        role: campaign.members.create(
            user=User.objects.create(username=role),
            role=role,
            name=role,
            team=campaign.teams.create(name="A team") if role == "participant" else None,
        )
        for role in ("organizer", "assessor", "participant")
    }
    topics = list(campaign.topics.order_by("pk"))
    assessors = [people["assessor"]] + [
        campaign.members.create(user=User.objects.create(username=name), role="assessor", name=name)
        for name in map("assessor {}".format, range(1, len(topics) // 5))
    ]
    Assignment.objects.bulk_create(
        Assignment(topic=topic, member=assessors[place % len(assessors)], task=task)
        for place, topic in enumerate(topics)
        for task in Task
        if task != Task.REFERENCE
    )
    release_in_background(start_release(people["organizer"], 1, ""), lambda *_: None)
    return people


def addresses(campaign: Any) -> Iterator[tuple[str, str]]:
    """A name and a path for each route whose parameters this campaign can fill."""
    from django.urls import get_resolver

    from evaluation.findings.pages import PAGES

    topic, run = campaign.topics.earliest("pk"), campaign.summarizers.get(code="2")
    values = {
        "campaign": [campaign.slug],
        "topic": [topic.pk],
        "topic_id": [topic.pk],
        "code": [run.code],
        "summarizer": [run.code],
        "key": [topic.key],
        "run": [run.pk],
        "token": [topic.summaries.get(summarizer=run).token],
        "number": [1],
        "page": [page.slug for page in PAGES],
        "pk": [topic.documents()[0].pk],
        "member": [campaign.members.latest("pk").pk],
        "question": [campaign.questions.earliest("pk").pk],
    }
    for route in routes(get_resolver().url_patterns):
        names = PARAMETER.findall(route)
        for chosen in product(*(values.get(name, []) for name in names)):
            filled = dict(zip(names, chosen, strict=True))
            name = PARAMETER.sub(r"{\1}", route).removeprefix("c/{campaign}/").replace("{page}", filled.get("page", ""))
            yield name, "/" + PARAMETER.sub(r"{\1}", route).format(**filled)


def seconds_for(client: Any, path: str) -> float | None:
    start = clock()
    response = client.get(path)
    response.getvalue()
    return clock() - start if response.status_code == 200 else None


def times_of(people: dict[str, Any], paths: list[tuple[str, str]]) -> Iterator[tuple[str, list[float]]]:
    """The first visit and the median of the later ones, wherever the role gets an answer."""
    from django.test import Client

    from annotation.campaigns.tokens import create_token

    for role, member in people.items():
        client = Client(headers={"Host": "localhost", "Authorization": f"Bearer {create_token(member, 'timing')}"})
        client.force_login(member.user)
        for name, path in paths:
            if (first := seconds_for(client, path)) is not None:
                later = [seconds_for(client, path) or 0 for _ in range(REPEATS * (first < SECONDS_NOT_REPEATED))]
                yield f"{role}: `{name}`", [first, median(later or [first])]


def main() -> None:
    with installation():
        from annotation.campaigns.models import Campaign

        logging.disable(logging.WARNING)
        campaign = Campaign.objects.get(slug=sys.argv[1])
        people, paths = staff(campaign), list(addresses(campaign))
        gc.collect()
        gc.freeze()  # as the server does once it is loaded
        print(json.dumps(dict(times_of(people, paths))))


if __name__ == "__main__":
    main()
