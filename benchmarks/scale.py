"""Times every command, page and API call on a finished campaign of DUC's size, and on ten times that.

Run it as `python -m benchmarks.scale FOLDER`, where FOLDER holds English prose. It takes about ten minutes.
"""

import argparse
import json
import sys
import tempfile
from pathlib import Path

from benchmarks.campaign import TOPICS
from benchmarks.rouge_workloads import Prose
from benchmarks.timing import Run, duration, hardware, print_row, run_process
from benchmarks.whole_campaign import write_whole_campaign


def time_campaign(scratch: Path, prose: Prose, topics: int) -> tuple[dict[str, Run], dict[str, list[float]]]:
    def run(*arguments: str | Path, home: str = "home") -> Run:
        environment = {"DUCLAB_HOME": str(scratch / home), "DATABASE_URL": ""}
        return run_process([sys.executable, "-m", *arguments], env=environment)

    source = write_whole_campaign(scratch / "source", prose, topics)
    commands = {
        "import": run("duclab", "import", "trial", source),
        **{
            f"score --measures {family}": run("duclab", "score", "trial", "--measures", family)
            for family in ("rouge", "pyramid", "pyramid-auto")
        },
        "export": run("duclab", "export", "trial", scratch / "out"),
        "report": run("duclab", "report", "trial", scratch / "report.html"),
        "backup": run("duclab", "backup", scratch / "backup"),
        "restore": run("duclab", "restore", scratch / "backup", home="restored"),
        "summarize lexrank": run("duclab", "summarize", "lexrank", source, scratch / "summaries"),
    }
    return commands, json.loads(run("benchmarks.every_page", "trial").output)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="English prose, as plain text or SGML")
    prose = Prose(parser.parse_args().folder)
    with tempfile.TemporaryDirectory() as scratch:
        (usual, usual_pages), (large, large_pages) = (
            time_campaign(Path(scratch, str(topics)), prose, topics) for topics in (TOPICS, 10 * TOPICS)
        )
    print(hardware(), end="\n\n")
    print_row("Command", f"{TOPICS} topics", f"{10 * TOPICS} topics", "Growth")
    print_row(*["---"] * 4)
    for name in usual:
        cells = (f"{duration(run.seconds)}, {run.peak_mib:.0f} MiB" for run in (usual[name], large[name]))
        print_row(f"`duclab {name}`", *cells, f"{large[name].seconds / usual[name].seconds:.1f}×")
    print(f"\n{len(large_pages)} pages, downloads and calls, the slowest first:\n")
    print_row("Address", f"{TOPICS} topics", f"{10 * TOPICS} topics", "First visit", "Growth")
    print_row(*["---"] * 5)
    for name, (first, later) in sorted(large_pages.items(), key=lambda page: -page[1][1]):
        small = usual_pages[name][1]
        print_row(name, duration(small), duration(later), duration(first), f"{later / small:.1f}×")


if __name__ == "__main__":
    main()
