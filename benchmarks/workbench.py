"""The pyramid workbench: how soon each action shows in Chromium, how well SCUs are ranked, and the bulk operations.

Run it as `python -m benchmarks.workbench FOLDER [FILE.pyr...]`, where FOLDER holds English prose. The pyramids, if
any, are used to measure the ranking. It needs the `test` extra and Chromium.
"""

import argparse
import os
import random
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from typing import Any

from playwright.sync_api import Page, sync_playwright

from annotation.formats.ducview import read_pyramid
from annotation.formats.records import (
    ContributorRecord,
    MarkRecord,
    PeerMarksRecord,
    PyramidRecord,
    PyramidText,
    ScuRecord,
    Span,
)
from benchmarks.rouge_workloads import Prose
from benchmarks.timing import duration, hardware, print_row
from duclab.server import Address, is_listening
from duclab.startup import installation

ROUNDS, PEERS, MARKS = 20, 32, 25
# From the key's own time stamp until the frame that shows its effect has been painted.
STOPWATCH = """addEventListener("keydown", ({ timeStamp }) => {
  const painted = new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  window.shown = painted.then(() => performance.now() - timeStamp);
}, true)"""
BUILDING = [
    ("Select a clause and rank the SCUs", "Shift+ArrowDown"),
    ("New SCU", "Enter"),
    ("Select a clause and rank the SCUs", "Shift+ArrowDown"),
    ("Type a letter", "t"),
    ("Add a contributor", "Enter"),
    ("Choose the next SCU", "ArrowDown"),
    ("Rank for a merge", "m"),
    ("Merge", "1"),
    ("Undo", "z"),
    ("Delete", "x"),
    ("Undo", "z"),
]
MARKING = [("Select in a peer", "."), ("Mark an SCU", "Enter"), ("Next peer", "]")]
HELD_OUT_RANKS = """async ([address, scus]) => {
  const { rank } = await import(address);
  return scus.filter(({ passages }) => passages.length > 1).flatMap((scu) => scu.passages.map((held) => {
    const passages = scu.passages.filter((each) => each !== held);
    const rest = { label: passages[0].wording, passages };
    const others = scus.filter((each) => each !== scu).map((each) => ({ ...each, label: each.passages[0].wording }));
    return rank([...others, rest], held.wording).indexOf(rest) + 1;
  }));
}"""


def some_words(text: str, chance: random.Random) -> tuple[Span]:
    words = list(re.finditer(r"\S+", text))
    first = chance.randrange(len(words) - 8)
    return ((words[first].start(), words[first + chance.randint(3, 8)].end()),)


def made_up_topic(campaign: Any, prose: Prose, number: int, references: int, scus: int) -> tuple[Any, ...]:
    """A topic with its summaries, and the arguments that store a random pyramid and random marks on them."""
    chance, sentences = random.Random(number), prose.stretch()
    topic = campaign.topics.create(identifier=f"D{number}", key=f"D{number}", title=sentences[0][:80], state="approved")

    def summary(code: str) -> Any:
        summarizer, _ = campaign.summarizers.get_or_create(code=code, is_human=code.isalpha())
        return topic.summaries.create(summarizer=summarizer, text=prose.summary(sentences), is_reference=code.isalpha())

    def scu(uid: int) -> ScuRecord:
        places = chance.sample(range(references), min(references, 1 + int(chance.expovariate(4 / references))))
        contributors = [ContributorRecord(reference=at, parts=some_words(models[at].text, chance)) for at in places]
        label = models[places[0]].text[slice(*contributors[0].parts[0])]
        return ScuRecord(uid=uid, label=label, weight=len(places), contributors=tuple(contributors))

    def marked(peer: Any) -> PeerMarksRecord:
        marks = [MarkRecord(scu=chance.randint(1, scus), parts=some_words(peer.text, chance)) for _ in range(MARKS)]
        return PeerMarksRecord(topic=topic.key, summarizer="", text=peer.text, marks=tuple(marks), pyramid=pyramid)

    models, peers = [summary(code) for code in "ABCDEFGHIJ"[:references]], [summary(f"{n + 1}") for n in range(PEERS)]
    texts = tuple(PyramidText(summarizer="", text=model.text) for model in models)
    pyramid = PyramidRecord(topic=topic.key, scus=tuple(scu(uid + 1) for uid in range(scus)), references=texts)
    return (topic, pyramid, models), [(marked(peer), peer, None) for peer in peers]


def seconds_of(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def time_bulk(prose: Prose, topics: int) -> dict[str, float]:
    from django.db import transaction

    from annotation.campaigns.actions import create_campaign
    from annotation.campaigns.models import Campaign
    from annotation.pyramids.exporting import frozen_work, pyramid_files
    from annotation.pyramids.importing import store_peer_marks, store_pyramid
    from evaluation.pyramids import scores

    campaign = create_campaign(Campaign(slug=f"bulk{topics}", name="Bulk"), organizer=None)
    with transaction.atomic():
        made = [made_up_topic(campaign, prose, number, references=4, scus=80) for number in range(topics)]

    @transaction.atomic
    def store() -> None:
        for pyramid, _ in made:
            store_pyramid(*pyramid)
        store_peer_marks([row for _, rows in made for row in rows])

    return {
        "Store imported pyramids and marks": seconds_of(store),
        "Check that the scores are current": seconds_of(lambda: scores.fingerprint(campaign)),
        "Compute the three scores": seconds_of(lambda: scores.compute(campaign)),
        "Write the files": seconds_of(lambda: pyramid_files(frozen_work(campaign))),
    }


def work_on_large_pyramids(prose: Prose) -> tuple[str, list[str]]:
    """An assessor's session, and the paths at which they build one pyramid and mark the peers of another."""
    from django.contrib.auth.models import User
    from django.test import Client
    from django.urls import reverse

    from annotation.campaigns.actions import create_campaign
    from annotation.campaigns.models import Campaign
    from annotation.pyramids.importing import store_pyramid
    from annotation.pyramids.models import Pyramid

    campaign = create_campaign(Campaign(slug="large", name="Large"), organizer=None)
    campaign.activities.update(is_switched_on=True)
    member = campaign.members.create(user=User.objects.create(username="assessor"), role="assessor", name="Assessor")
    paths = []
    for number, (task, stage) in enumerate({"pyramid": "building", "marking": "frozen"}.items()):
        (topic, *pyramid), _ = made_up_topic(campaign, prose, number, references=10, scus=200)
        store_pyramid(topic, *pyramid)
        Pyramid.objects.filter(topic=topic).update(stage=stage)
        topic.assignments.create(member=member, task=task)
        paths.append(reverse(task, args=[campaign.slug, topic.pk]))
    client = Client()
    client.force_login(User.objects.get(username="assessor"))
    return client.cookies["sessionid"].value, paths


@contextmanager
def signed_in_page(session: str) -> Iterator[Page]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        address = Address(*probe.getsockname())
    command = [sys.executable, "-m", "duclab", "serve", "--bind", f"{address.host}:{address.port}"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as server, sync_playwright() as playwright:
        try:
            while server.poll() is None and not is_listening(address):
                time.sleep(0.1)
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            context = browser.new_context(base_url=address.url, viewport={"width": 1280, "height": 800})
            context.add_cookies([{"name": "sessionid", "value": session, "url": address.url}])
            context.add_init_script(STOPWATCH)
            yield context.new_page()
        finally:
            server.terminate()


def time_actions(page: Page, path: str, actions: list[tuple[str, str]]) -> None:
    page.goto(path)
    tools = page.context.new_cdp_session(page)
    tools.send("Performance.enable", {"timeDomain": "threadTicks"})

    def processor_seconds() -> float:
        metrics = tools.send("Performance.getMetrics")["metrics"]
        return float(next(each["value"] for each in metrics if each["name"] == "TaskDuration"))

    times: dict[str, list[tuple[float, float]]] = {}
    for name, key in actions * ROUNDS:
        start = processor_seconds()
        page.keyboard.press(key)
        times.setdefault(name, []).append((page.evaluate("window.shown") / 1000, processor_seconds() - start))
        page.wait_for_selector("#save-status[data-state=saved]")
    for name, pairs in times.items():
        clock, processor = zip(*pairs, strict=True)
        print_row(
            name, *(duration(summed_up(seconds)) for seconds in (clock, processor) for summed_up in (median, max))
        )


def print_ranking(page: Page, files: list[Path]) -> None:
    script = page.evaluate("new URL('likeness.js', [...document.scripts].find((s) => /pyramids/.test(s.src)).src).href")
    print_row("Pyramid", "Held-out contributors", "First", "Top 3", "Top 9")
    print_row(*["---"] * 5)
    for file in files:
        pyramid, _ = read_pyramid(file.name, file.read_text())
        texts = [reference.text for reference in pyramid.references]
        scus = [
            {"passages": [{"wording": " ".join(texts[c.reference][a:b] for a, b in c.parts)} for c in scu.contributors]}
            for scu in pyramid.scus
        ]
        ranks = page.evaluate(HELD_OUT_RANKS, [script, scus])
        shares = (f"{sum(rank <= top for rank in ranks) / len(ranks):.0%}" for top in (1, 3, 9))
        print_row(file.name, str(len(ranks)), *shares)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="English prose, as plain text or SGML")
    parser.add_argument("pyramids", type=Path, nargs="*", metavar="FILE.pyr")
    arguments = parser.parse_args()
    prose = Prose(arguments.folder)
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(DUCLAB_HOME=scratch, DATABASE_URL="")
        with installation():
            session, paths = work_on_large_pyramids(prose)
            print(f"{hardware()}, load {os.getloadavg()[0]:.1f}", end="\n\n")
            print_row("Action", "Key to paint", "Slowest", "Processor time", "Slowest")
            print_row(*["---"] * 5)
            with signed_in_page(session) as page:
                for path, actions in zip(paths, (BUILDING, MARKING), strict=True):
                    time_actions(page, path, actions)
                print()
                print_ranking(page, arguments.pyramids)
            usual, large = time_bulk(prose, 50), time_bulk(prose, 500)
    print()
    print_row("Operation", "50 topics", "500 topics", "Growth")
    print_row(*["---"] * 4)
    for name, seconds in usual.items():
        print_row(name, duration(seconds), duration(large[name]), f"{large[name] / seconds:.1f}×")


if __name__ == "__main__":
    main()
