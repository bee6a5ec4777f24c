"""Checks the reference study's forecasts on real texts, by hiding references from it.

Run it as `python -m benchmarks.study_forecasts PATH...`, on a campaign with four references a topic and some runs.
"""

import argparse
import os
import tempfile
from itertools import combinations
from pathlib import Path

import numpy as np

from benchmarks.timing import print_row
from duclab.startup import installation
from evaluation.stats.budget import Design, noise_of
from evaluation.stats.reference_counts import ReferenceCounts

REFERENCES = 4


def margin(topics: list[ReferenceCounts], seen: int, planned: int) -> float:
    """From each choice of `seen` references, for a design with `planned`. Measured where the two are equal."""
    margins = []
    for places in map(list, combinations(range(REFERENCES), seen)):
        fewer = [ReferenceCounts(topic.hits[:, places], topic.shared[np.ix_(places, places)]) for topic in topics]
        margins.append(noise_of(fewer, 1, 0).margin(Design({planned: len(topics)}))[0])
    return float(np.sqrt(np.mean(np.square(margins))))


def check(paths: list[Path]) -> None:
    from annotation.campaigns.models import Campaign
    from duclab.transfer.importing import import_paths
    from evaluation.findings.references.counting import rouge_topics
    from evaluation.rouge_scores import STANDARD_MEASURES

    import_paths("real", paths)
    campaign = Campaign.objects.get()
    systems = list(campaign.summarizers.filter(is_human=False).values_list("code", flat=True))
    print_row("Measure", "Margin with 2", "With 4", "Forecast from 2", "With 1", "Forecast from 4")
    print_row(*["---"] * 6)
    for measure in STANDARD_MEASURES:
        topics = [each.counts for each in rouge_topics(campaign, measure, systems) if each.references == REFERENCES]
        designs = (2, 2), (4, 4), (2, 4), (1, 1), (4, 1)
        print_row(measure.upper(), *(f"{margin(topics, *design):.5f}" for design in designs))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", type=Path, nargs="+", help="what `duclab import` takes")
    paths = parser.parse_args().paths
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(DUCLAB_HOME=scratch, DATABASE_URL="")
        with installation():
            check(paths)


if __name__ == "__main__":
    main()
