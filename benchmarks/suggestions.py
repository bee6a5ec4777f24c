"""What suggestions cost: the time that a key takes in Chromium, and processor time on the server and in the worker.

Run it as `python -m benchmarks.suggestions FOLDER`, where FOLDER holds English prose. It needs the `test` extra and
Chromium.
"""

import argparse
import os
import tempfile
from collections.abc import Callable
from itertools import count
from pathlib import Path
from statistics import median

from benchmarks.rouge_workloads import Prose
from benchmarks.timing import duration, hardware, print_row
from benchmarks.workbench import made_up_topic, seconds_of, signed_in_page, time_actions, work_on_large_pyramids
from duclab.startup import installation

REPEATS = 5
DRAFTING = [("Accept a draft", "y"), ("Reject a draft", "n"), ("Undo, in building", "z")]
MARKING = [("Accept a mark", "y"), ("Undo, in marking", "z"), ("Reject a mark", "n"), ("Next peer", "]")]


def time_keys(prose: Prose) -> None:
    from annotation.pyramids.models import MarkingPlan, Pyramid
    from annotation.pyramids.suggesting.background import bring_up_to_date, source_of

    session, paths = work_on_large_pyramids(prose)
    for pyramid in Pyramid.objects.all():
        MarkingPlan.objects.get_or_create(campaign=pyramid.topic.campaign, suggests=True)
        source = source_of(pyramid.pk, None)
        while bring_up_to_date(source, source.all):
            pass
    print_row("Action", "Key to paint", "Slowest", "Processor time", "Slowest")
    print_row(*["---"] * 5)
    with signed_in_page(session) as page:
        for path, actions in zip(paths, (DRAFTING, MARKING), strict=True):
            time_actions(page, path, actions)


def time_server(prose: Prose, topics: int) -> dict[str, float]:
    """One assessor has marked every peer, a fifth of them unassisted."""
    from django.contrib.auth.models import User
    from django.db import transaction
    from django.db.models import F
    from django.test import Client
    from django.urls import reverse

    from annotation.campaigns.actions import create_campaign
    from annotation.campaigns.models import Campaign
    from annotation.pyramids.importing import store_peer_marks, store_pyramid
    from annotation.pyramids.models import MarkingPlan, PeerAnnotation
    from annotation.pyramids.suggesting.background import suggest
    from evaluation.automatic.models import Analysis
    from evaluation.pyramids.bias_sample import TOPICS_AT_A_STRETCH, sample_of

    campaign = create_campaign(Campaign(slug=f"of{topics}", name="Marked"), organizer=None)
    campaign.activities.update(is_switched_on=True)
    MarkingPlan.objects.create(campaign=campaign, suggests=True)
    users = {role: User.objects.create(username=f"{role}{topics}") for role in ("organizer", "assessor")}
    _, assessor = (campaign.members.create(user=user, role=role, name=role) for role, user in users.items())
    with transaction.atomic():
        for number in range(topics):
            (topic, *pyramid), rows = made_up_topic(campaign, prose, number, references=4, scus=80)
            store_pyramid(topic, *pyramid)
            store_peer_marks([(marks, peer, assessor) for marks, peer, _ in rows])
    own = PeerAnnotation.objects.filter(annotator=assessor).alias(lot=F("pk") % 5)
    own.filter(lot=0).update(is_held_back=True)
    own.exclude(lot=0).update(assisted_by="lexical")
    topic.assignments.create(member=assessor, task="marking")
    tokens = list(own.filter(pyramid__topic=topic).exclude(lot=0).values_list("summary__token", flat=True))
    turns = count()

    def page(role: str, name: str, *arguments: int) -> Callable[[], object]:
        client, path = Client(headers={"Host": "localhost"}), reverse(name, args=[campaign.slug, *arguments])
        client.force_login(users[role])
        if (status := client.get(path).status_code) != 200:
            raise SystemExit(f"{path} answered {status}")
        return lambda: client.get(path, {"peer": tokens[:2]})

    compare = page("organizer", "suggestion-bias")

    def compare_afresh() -> None:
        Analysis.objects.all().delete()
        compare()

    works = {
        "Worker: one peer, taught by 31 others": lambda: suggest.call(
            topic.pyramid.pk, assessor.pk, tokens[next(turns)], ""
        ),
        "The marking page": page("assessor", "marking", topic.pk),
        "Asking for newer suggestions": page("assessor", "marking-suggestions", topic.pk),
        "Acceptance rates": page("organizer", "suggestions"),
        f"The test for bias: scoring {TOPICS_AT_A_STRETCH} changed topics": compare_afresh,
    }
    times = {name: median(seconds_of(work) for _ in range(REPEATS)) for name, work in works.items()}
    while sample_of(campaign).topics_left:
        pass
    return times | {"The test for bias: the verdict": median(seconds_of(compare) for _ in range(REPEATS))}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="English prose, as plain text or SGML")
    prose = Prose(parser.parse_args().folder)
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(DUCLAB_HOME=scratch, DATABASE_URL="")
        with installation():
            print(f"{hardware()}, load {os.getloadavg()[0]:.1f}", end="\n\n")
            time_keys(prose)
            usual, large = time_server(prose, 50), time_server(prose, 500)
    print()
    print_row("Processor time", "50 topics", "500 topics")
    print_row(*["---"] * 3)
    for name, seconds in usual.items():
        print_row(name, duration(seconds), duration(large[name]))


if __name__ == "__main__":
    main()
