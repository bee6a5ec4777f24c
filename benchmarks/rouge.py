"""Times duclab's ROUGE beside the Perl script, rouge-score and rouge-score-rs, and prints a Markdown table.

Run it as `python -m benchmarks.rouge FOLDER`. It installs the peers in a scratch folder.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path

from benchmarks.rouge_workloads import Prose
from benchmarks.timing import ROOT, Run, duration, hardware, median_runs, peer_python, print_row, run_process
from evaluation.rouge.measures import EXTRA_MEASURES
from evaluation.rouge.nist import CONFIG, nist_inputs, nist_options

TOPICS, PAIRS, SINGLE_PAIRS = 50, 6400, 300
JOBS = ("official", "later", "campaign", "unrelated", "pair", "scale")


class Benchmark:
    def __init__(self, prose: Prose, scratch: Path, peers: Path | None, repeats: int) -> None:
        self.prose, self.scratch, self.peers, self.repeats = prose, scratch, peers, repeats
        self.topics, self.pairs = prose.topics(TOPICS), prose.pairs(PAIRS)

    @cached_property
    def python(self) -> Path:
        return peer_python(self.peers or self.scratch / "peers", ROOT / "benchmarks" / "rouge-peers.txt")

    @cached_property
    def perl(self) -> Path:
        if home := os.environ.get("DUCLAB_PERL_ROUGE"):
            return Path(home).resolve()
        subprocess.run([ROOT / "scripts" / "install-perl-rouge", self.scratch / "perl"], check=True)
        return self.scratch / "perl"

    def folder(self, files: dict[str, bytes]) -> Path:
        folder = Path(tempfile.mkdtemp(dir=self.scratch))
        for name, content in files.items():
            (folder / name).parent.mkdir(exist_ok=True)
            (folder / name).write_bytes(content)
        return folder

    def command(self, options: list[str], folder: Path) -> Callable[[], Run]:
        return partial(run_process, [sys.executable, "-m", "duclab", "rouge", *options, CONFIG], folder)

    def in_process(self, tool: str, job: str, data: object, threads: int = 0) -> Callable[[], Run]:
        file = self.folder({"data": json.dumps(data).encode()}) / "data"
        python = sys.executable if tool == "duclab" else self.python

        def run() -> Run:
            command = [python, "-m", "benchmarks.rouge_in_process", tool, job, file]
            done = run_process(command, env={"RAYON_NUM_THREADS": str(threads)})  # 0 means all
            return done._replace(seconds=float(done.output))

        return run

    def against_perl(self, title: str, options: list[str], perl_topics: int = TOPICS) -> None:
        """Perl scores the first topics only. Its time is scaled up, since it does the same work for each topic."""
        part = self.folder(nist_inputs(dict(list(self.topics.items())[:perl_topics]))[0])
        perl = run_process(["perl", self.perl / "ROUGE-1.5.5.pl", "-e", self.perl / "data", *options, CONFIG], part)
        if self.command(options, part)().output != perl.output:
            raise SystemExit(f"{title}: the outputs differ.")
        [ours] = median_runs([self.command(options, self.folder(nist_inputs(self.topics)[0]))], self.repeats)
        name = "Perl" if perl_topics == TOPICS else f"Perl, scaled up from {perl_topics} topics"
        compare(title, ours.seconds, name, perl.seconds * TOPICS / perl_topics)

    def against_library(
        self, title: str, tool: str, job: str, pairs: list[tuple[str, str]], threads: int = 0, calls: int = 1
    ) -> None:
        data = list(zip(*pairs, strict=True))
        jobs = [self.in_process(name, job, data, threads) for name in ("duclab", tool)]
        ours, theirs = median_runs(jobs, self.repeats)
        name = tool.replace("_", "-") + (", one thread" if threads else "")
        compare(title, ours.seconds / calls, name, theirs.seconds / calls)

    def official(self) -> None:
        self.against_perl("DUC-sized jackknifed job, whole process", nist_options())

    def later(self) -> None:
        self.against_perl("The same with ROUGE-3, -4, -L and -W", nist_options(EXTRA_MEASURES), perl_topics=2)

    def campaign(self) -> None:
        topics = self.topics.values()
        pairs = [(peer, model) for t in topics for peer in t.peers.values() for model in t.references.values()]
        self.against_library("ROUGE-1 and -2, 6,400 pairs of a campaign", "rouge_score_rs", "batch", pairs)

    def unrelated(self) -> None:
        for threads in (1, 0):
            self.against_library(
                "ROUGE-1 and -2, 6,400 unrelated pairs", "rouge_score_rs", "batch", self.pairs, threads
            )

    def pair(self) -> None:
        for words in (250, 50, 20):
            pairs = self.prose.pairs(SINGLE_PAIRS, words)
            self.against_library(f"One pair of {words} words", "rouge_score", "each", pairs, calls=SINGLE_PAIRS)

    def scale(self) -> None:
        sizes = self.topics, self.prose.topics(10 * TOPICS)
        commands = [self.command(nist_options(), self.folder(nist_inputs(topics)[0])) for topics in sizes]
        data = [[(topic.references, topic.peers) for topic in topics.values()] for topics in sizes]
        calls = [self.in_process("duclab", "topics", topics) for topics in data]
        for name, jobs in (("command", commands), ("`score_topics`", calls)):
            usual, large = median_runs(jobs, self.repeats)
            ours = f"{duration(large.seconds)}, {large.peak_mib:.0f} MiB"
            growth = f"{large.seconds / usual.seconds:.1f}× the time"
            print_row(f"500 topics, {name}", ours, "duclab on 50 topics", duration(usual.seconds), growth)


def compare(title: str, ours: float, peer: str, theirs: float) -> None:
    print_row(title, duration(ours), peer, duration(theirs), f"{theirs / ours:.3g}× as fast")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="English prose, as plain text or SGML")
    parser.add_argument(
        "--jobs", nargs="+", choices=JOBS, default=JOBS, help="Perl needs a minute for each of the first two"
    )
    parser.add_argument("--peers", type=Path, help="a virtual environment to keep the peers in between runs")
    parser.add_argument("--repeats", type=int, default=7, help="for everything but Perl, which runs once")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        benchmark = Benchmark(Prose(arguments.folder), Path(scratch), arguments.peers, arguments.repeats)
        print(hardware(), end="\n\n")
        print_row("Job", "duclab", "Peer", "Peer's time", "Ratio")
        print_row(*["---"] * 5)
        for job in arguments.jobs:
            getattr(benchmark, job)()


if __name__ == "__main__":
    main()
