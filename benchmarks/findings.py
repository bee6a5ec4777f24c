"""Processor time of the findings pages at DUC 2005's size and ten times it, and of the bootstrap beside nlpstats.

Run it as `python -m benchmarks.findings FOLDER`, where FOLDER holds English prose.
"""

import argparse
import gc
import json
import os
import re
import tempfile
import time
from html import unescape
from pathlib import Path
from typing import Any
from urllib.parse import urljoin

import numpy as np

from benchmarks.findings_simulation import two_measures
from benchmarks.rouge_workloads import PEERS, Prose
from benchmarks.study_campaign import simulated_campaign
from benchmarks.timing import duration, hardware, peer_python, print_row, run_process
from duclab.startup import installation
from evaluation.stats import correlation

TOPICS = 50
PAGES = {
    "Leaderboard": "findings/leaderboard/",
    "Leaderboard of grades": "findings/leaderboard/?measure=content",
    "Two systems": "findings/comparison/",
    "Topics and systems": "findings/topics/",
    "One topic": "findings/topic/",
    "One system": "findings/system/?system=1",
    "Measures": "findings/measures/",
    "Measures, every pair's intervals": "findings/measures/?intervals=all",
    "The report": "report/",
}
NLPSTATS = """
import json, sys, time
import numpy as np
from nlpstats.correlations import bootstrap
x, y = np.load(sys.argv[1])
np.random.seed(0)
start = time.process_time()
found = [bootstrap(x.T, y.T, sys.argv[2], name, "both", n_resamples=int(sys.argv[3])) for name in sys.argv[4:]]
print(json.dumps([time.process_time() - start, [each[:2] for each in found]]))
"""


def time_pages(campaign: Any) -> dict[str, list[str]]:
    """A first visit, what it puts off, a second visit, and the first drawing of the page's first plot."""
    from django.test import Client

    def visit(url: str, **headers: str) -> tuple[str, Any]:
        start = time.process_time()
        if (response := client.get(url, headers=headers)).status_code != 200:
            raise SystemExit(f"{url} answered {response.status_code}.")
        return duration(time.process_time() - start), response

    client = Client(headers={"Host": "localhost"})
    client.force_login(campaign.members.get(role="organizer").user)
    urls = {name: f"/c/{campaign.slug}/results/{path}" for name, path in PAGES.items()}
    visit(f"/c/{campaign.slug}/results/")  # the page that leads to the findings
    times = {}
    for name, url in urls.items():
        first, page = visit(url)
        if "hx-select-oob" in page.text:
            first += f", then {visit(url, HX_Request='true')[0]}"
        second = visit(url)[0]
        plot = re.search(r'"findings-plot" src="([^":]+)"', page.text)
        times[name] = [first, second, visit(urljoin(url, unescape(plot[1])))[0] if plot else "–"]
    return times


def pages(prose: Prose, scratch: Path) -> None:
    os.environ.update(DUCLAB_HOME=str(scratch / "home"), DATABASE_URL="")
    sizes = {"usual": TOPICS, "large": 10 * TOPICS}
    with installation():
        campaigns = [simulated_campaign(slug, scratch / slug, prose, topics) for slug, topics in sizes.items()]
        gc.collect()
        gc.freeze()  # as the server does
        usual, large = map(time_pages, campaigns)
    print_row("Page", *(f"{each}, {n} topics" for n in sizes.values() for each in ("First", "Again", "Plot")))
    print_row(*["---"] * 7)
    for name in PAGES:
        print_row(name, *usual[name], *large[name])


def bootstraps(python: Path, scratch: Path, resamples: int) -> None:
    scores = two_measures(np.random.default_rng(0), PEERS, TOPICS)
    np.save(scratch / "scores.npy", scores)
    levels = {"system": correlation.resampled_system_level, "input": correlation.resampled_summary_level}
    print_row(f"Three coefficients, {resamples:,} resamples", "duclab", "nlpstats", "Ratio", "Largest gap in a bound")
    print_row(*["---"] * 5)
    for name, level in levels.items():
        start = time.process_time()
        bounds = correlation.percentile_interval(level(scores, *correlation.draws(scores, resamples))[..., 0, 1])
        ours = time.process_time() - start
        arguments = [name, str(resamples), *map(str.lower, correlation.COEFFICIENTS)]
        theirs, expected = json.loads(run_process([python, "-c", NLPSTATS, scratch / "scores.npy", *arguments]).output)
        gap = abs(np.transpose(bounds) - expected).max()
        label = "Summary level" if name == "input" else "System level"
        print_row(label, duration(ours), duration(theirs), f"{theirs / ours:,.0f}×", f"{gap:.3f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="English prose, as plain text or SGML")
    parser.add_argument("--peers", type=Path, help="a virtual environment for nlpstats, made if missing")
    parser.add_argument("--resamples", type=int, default=correlation.RESAMPLES)
    arguments = parser.parse_args()
    print(hardware(), end="\n\n")
    with tempfile.TemporaryDirectory() as scratch:
        pages(Prose(arguments.folder), Path(scratch))
        if arguments.peers:
            print()
            python = peer_python(arguments.peers, Path(__file__).with_name("findings-peers.txt"))
            bootstraps(python, Path(scratch), arguments.resamples)


if __name__ == "__main__":
    main()
