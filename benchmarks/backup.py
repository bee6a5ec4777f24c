"""Backs up a generated news corpus while an assessor saves, and restores it. Prints a Markdown table.

Run it as `python -m benchmarks.backup`. It needs WordNet (Debian's wordnet-base).
"""

import argparse
import os
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from django.db import connection

from benchmarks.corpus import SECONDS_BETWEEN_SAVES, SLUG, Assessor, Writer, print_head, timed
from benchmarks.timing import Run, duration, hardware, print_row, run_process
from duclab.startup import installation


def duclab(*arguments: str | Path) -> Run:
    return run_process([sys.executable, "-m", "duclab", *arguments])


def cost(run: Run) -> str:
    return f"{duration(run.seconds)}, {run.peak_mib:.0f} MiB"


def measure(documents: int, scratch: Path) -> None:
    writer, assessor, backup = Writer(), Assessor(), scratch / "backup.zip"
    writer.write(scratch / "docs", documents)
    importing = duclab("import", SLUG, scratch / "docs")
    assessor.save("The first save loads the views.")
    saves = []
    with ThreadPoolExecutor() as pool:
        backing_up = pool.submit(duclab, "backup", backup)
        while not backing_up.done():
            saves.append(timed(assessor.save, " ".join(writer.draw(250)))[0])
            time.sleep(SECONDS_BETWEEN_SAVES)
    connection.close()
    restoring = duclab("restore", "--overwrite", backup)
    size = sum(path.stat().st_size for path in (scratch / "docs").iterdir())
    print_head("Documents", "Import", "Backup", "File", "Slowest save meanwhile", "Restore with --overwrite")
    print_row(
        f"{documents:,}, {size / 1e6:.0f} MB",
        cost(importing),
        cost(backing_up.result()),
        f"{backup.stat().st_size / 1e6:.0f} MB",
        duration(max(saves)),
        cost(restoring),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--documents", type=int, default=50_000)
    parser.add_argument("--database", default="", metavar="URL", help="an empty PostgreSQL database, left full")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(DUCLAB_HOME=f"{scratch}/home", DATABASE_URL=options.database)
        with installation():
            measure(options.documents, Path(scratch))
    print(f"\n{hardware()}, load average {os.getloadavg()[1]:.1f}")


if __name__ == "__main__":
    main()
