"""Saving a grade and getting the next text, in duclab, Label Studio and Potato; and 200 assessors during a scoring.

Run it as `python -m benchmarks.annotating FOLDER`, where FOLDER holds English prose. It uses the database that
DATABASE_URL names, which must be empty, or else SQLite.
"""

import argparse
import json
import os
import random
import tempfile
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from statistics import median, quantiles
from typing import Any

from benchmarks.annotation_tools import Step, label_studio, potato
from benchmarks.campaign import TOPICS, write_campaign
from benchmarks.judges import duclab_serving, seat_judge, signed_in
from benchmarks.rouge_workloads import Prose
from benchmarks.timing import duration, hardware, peer_python, print_row
from benchmarks.visitors import Server
from duclab.startup import installation

TOOLS = {"Label Studio": (label_studio, "label-studio"), "Potato": (potato, "potato")}
STEPS_BY_CLIENTS = {1: 200, 20: 30}
CROWD, PAUSE_SECONDS, CROWD_SECONDS = 200, 2, 40


def timed(step: Step) -> float:
    start = time.perf_counter()
    step()
    return time.perf_counter() - start


def medians(seat: Callable[[], Step]) -> list[float]:
    """With each number of clients, none of which pauses."""
    found = []
    for clients, steps in STEPS_BY_CLIENTS.items():
        with ThreadPoolExecutor(clients) as pool:
            runs = pool.map(
                lambda step, count: [timed(step) for _ in range(count)],
                [seat() for _ in range(clients)],
                [steps] * clients,
            )
            found.append(median(seconds for run in runs for seconds in run))
    return found


def crowd_times(port: int, campaign: Any) -> tuple[list[float], int]:
    """Each action's time from when it was due, and the number of scorings that ran meanwhile. An error ends it."""
    judges, done = [seat_judge(port, campaign) for _ in range(CROWD)], threading.Event()
    start = time.perf_counter() + 1

    def judge(step: Step, offset: float) -> list[float]:
        times = []
        for due in (start + offset + turn * PAUSE_SECONDS for turn in range(CROWD_SECONDS // PAUSE_SECONDS)):
            time.sleep(max(0, due - time.perf_counter()))
            step()
            times.append(time.perf_counter() - due)
        return times

    chance = random.Random(0)
    with ThreadPoolExecutor(CROWD + 1) as pool:
        scorings = pool.submit(keep_scoring, port, campaign, done)
        try:
            runs = list(pool.map(judge, judges, [chance.uniform(0, PAUSE_SECONDS) for _ in judges]))
        finally:
            done.set()
    return [seconds for run in runs for seconds in run], scorings.result()


def keep_scoring(port: int, campaign: Any, done: threading.Event) -> int:
    from annotation.campaigns.tokens import create_token

    organizer, visitor = signed_in(port, campaign, "organizer")
    ask = partial(visitor.ask, headers={"Authorization": f"Bearer {create_token(organizer, 'timing')}"})
    scorings = 0
    while not done.is_set():
        campaign.score_sets.all().delete()
        job = json.loads(ask("/api/scoring", json={}))
        while job["state"] in ("waiting", "running"):
            time.sleep(0.2)
            job = json.loads(ask(f"/api/jobs/{job['id']}"))
        scorings += job["state"] == "done"
    return scorings


def print_tool(name: str, server: Server, times: list[float], ours: list[float]) -> None:
    cells = (
        duration(each) + f" ({each / own:.1f}×)" * (times is not ours) for each, own in zip(times, ours, strict=True)
    )
    print_row(name, *cells, duration(server.seconds_to_first_page), f"{server.idle_mib:.0f} MiB")


def imported(slug: str, source: Path) -> Any:
    from annotation.campaigns.models import Campaign
    from duclab.transfer.importing import import_paths

    import_paths(slug, [source])
    campaign = Campaign.objects.get(slug=slug)
    campaign.activities.update(is_switched_on=True)
    return campaign


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="English prose, as plain text or SGML")
    parser.add_argument("--peers", type=Path, help="where to install the other tools; without it, duclab alone")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        os.environ["DUCLAB_HOME"] = str(scratch / "home")
        source = write_campaign(scratch / "source", Prose(arguments.folder), TOPICS)
        print(hardware(), end="\n\n")
        print_row("Tool", *(f"Save and next, {count} at once" for count in STEPS_BY_CLIENTS), "First page", "Idle")
        print_row(*["---"] * 5)
        with installation():
            campaign = imported("trial", source)
            with duclab_serving(scratch) as server:
                ours = medians(partial(seat_judge, server.port, campaign))
                print_tool("duclab", server, ours, ours)
                reloading = medians(partial(seat_judge, server.port, campaign, reloads=True))
                print_tool("duclab, reloading the topic's page after each save", server, reloading, ours)
                times, scorings = crowd_times(server.port, campaign)
        texts = [path.read_text() for path in sorted((source / "peers").iterdir())]
        for label, (start, key) in TOOLS.items() if arguments.peers else ():
            python = peer_python(arguments.peers / key, Path(__file__).with_name(f"{key}.txt"))
            (scratch / key).mkdir()
            with start(python.parent, scratch / key, texts) as (server, seat):
                print_tool(label, server, medians(seat), ours)
    middle, high, worst = map(duration, (median(times), quantiles(times, n=20)[-1], max(times)))
    print(
        f"\n{CROWD} assessors, {len(times):,} actions during {scorings} scorings, no error: median "
        f"{middle}, 95th percentile {high}, worst {worst}"
    )


if __name__ == "__main__":
    main()
