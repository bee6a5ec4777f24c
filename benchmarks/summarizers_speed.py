"""Times pythy and duclab on a topic of 50 documents and 1,500 sentences, and on ten times that."""

import sys
import tempfile
from argparse import ArgumentParser
from functools import partial
from pathlib import Path

from benchmarks.graph_summarizers import USUAL, alone, write_topic
from benchmarks.timing import Run, duration, hardware, median_runs, print_row, run_process
from summarizers.systems.folders import load_clusters


def cell(run: Run) -> str:
    return f"{duration(run.seconds)}, {run.peak_mib:.0f} MiB"


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folders", metavar="FOLDER", nargs="+", help="English folders that the weights have not seen")
    clusters = (cluster for folder in parser.parse_args().folders for cluster in load_clusters(folder))
    sentences = list(dict.fromkeys(sentence.text for cluster in clusters for sentence in cluster.sentences))
    if len(sentences) < 10 * USUAL:
        raise SystemExit(f"These folders have {len(sentences):,} sentences, and {10 * USUAL:,} are needed.")
    print(hardware())
    print_row("System", "1,500 sentences", "The same, whole command", "15,000 sentences")
    with tempfile.TemporaryDirectory() as scratch:
        usual, large = (write_topic(Path(scratch, str(size)), sentences[:size]) for size in (USUAL, 10 * USUAL))
        for system in ("pythy", "duclab"):
            command = [sys.executable, "-m", "duclab", "summarize", system, usual, Path(scratch, "out")]
            jobs = [partial(alone, system, usual), partial(run_process, command), partial(alone, system, large)]
            print_row(f"`{system}`", *map(cell, median_runs(jobs, 3)))


if __name__ == "__main__":
    main()
