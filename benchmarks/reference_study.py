"""Times the reference study and the page of the assessors' agreement on a campaign the size of DUC 2005.

Run it as `python -m benchmarks.reference_study FOLDER`, where FOLDER holds English prose.
"""

import argparse
import os
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

from benchmarks.rouge_workloads import Prose
from benchmarks.study_campaign import simulated_campaign
from benchmarks.timing import duration, hardware, print_row
from duclab.startup import installation

REPEATS = 9


def timed(work: Callable[[], object]) -> tuple[float, float]:
    """Wall and CPU seconds."""
    wall, cpu = time.perf_counter(), time.process_time()
    work()
    return time.perf_counter() - wall, time.process_time() - cpu


def rescore(campaign: Any) -> Callable[[], object]:
    """One draw without the counts: ROUGE-2 from the texts."""
    from evaluation import rouge, rouge_scores

    topics = list(rouge_scores.cut_texts(campaign, in_sentences=False).values())
    return partial(rouge.Rouge("rouge-2").score_topics, topics, jackknife=False)


def time_campaign(campaign: Any) -> None:
    from django.test import Client
    from django.urls import reverse

    from evaluation.findings.references.page import pyramid_study, rouge_study
    from evaluation.findings.references.study import RESAMPLES

    client = Client(headers={"Host": "localhost"})
    client.force_login(campaign.members.get(role="organizer").user)

    def visit(page: str, **headers: str) -> None:
        if (status := client.get(reverse("finding", args=[campaign.slug, page]), headers=headers).status_code) != 200:
            raise SystemExit(f"The page {page} answered {status}.")

    def row(name: str, work: Callable[[], object], repeats: int = 1) -> None:
        print_row(name, *(duration(median(each)) for each in zip(*(timed(work) for _ in range(repeats)), strict=True)))

    systems = list(campaign.summarizers.filter(is_human=False).values_list("code", flat=True))
    print_row("Work", "Wall", "CPU")
    print_row(*["---"] * 3)
    row(
        f"The study’s first visit: ROUGE-2 and pyramids, {RESAMPLES:,} resamples",
        partial(visit, "references", HX_Request="true"),
    )
    row("The study’s page after that", partial(visit, "references"), REPEATS)
    row("The assessors’ first visit", partial(visit, "assessors", HX_Request="true"))
    row("The assessors’ page after that", partial(visit, "assessors"), REPEATS)
    for measure in ("rouge-2", "rouge-su4"):
        row(f"Counting and resampling {measure.upper()} alone", partial(rouge_study, campaign, measure, systems))
    row("Counting and resampling the pyramids alone", partial(pyramid_study, campaign, systems))
    row("For comparison, scoring ROUGE-2 from the texts once", rescore(campaign), 3)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="English prose, as plain text or SGML")
    parser.add_argument("--topics", type=int, default=50)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(DUCLAB_HOME=f"{scratch}/home", DATABASE_URL="")
        with installation():
            campaign = simulated_campaign("study", Path(scratch, "source"), Prose(arguments.folder), arguments.topics)
            print(hardware(), end="\n\n")
            time_campaign(campaign)


if __name__ == "__main__":
    main()
