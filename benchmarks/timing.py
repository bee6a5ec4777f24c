"""What benchmarks share: timing whole processes, installing peers and printing a table."""

import os
import platform
import resource
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from statistics import median
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[1]


class Run(NamedTuple):
    seconds: float
    peak_mib: float
    output: bytes


def run_process(command: Sequence[str | Path], cwd: Path = ROOT, env: Mapping[str, str] | None = None) -> Run:
    """Runs a command that can import this checkout, with bytecode cached as it is after an installation."""
    environment = {**os.environ, "PYTHONPATH": str(ROOT), "PYTHONDONTWRITEBYTECODE": "", **(env or {})}
    # A child's peak memory starts at its parent's, so a small process in between does the measuring.
    done = subprocess.run([sys.executable, "-I", __file__, *command], cwd=cwd, env=environment, capture_output=True)
    if done.returncode:
        raise SystemExit(f"{' '.join(map(str, command))} failed:\n{done.stderr.decode(errors='replace')}")
    seconds, peak_mib = map(float, done.stderr.split()[-2:])
    return Run(seconds, peak_mib, done.stdout)


def measure(command: list[str]) -> int:
    start = time.perf_counter()
    status = subprocess.call(command)
    seconds = time.perf_counter() - start
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    print("", seconds, peak / (2**20 if sys.platform == "darwin" else 2**10), file=sys.stderr)
    return status


def median_runs(jobs: Sequence[Callable[[], Run]], repeats: int) -> list[Run]:
    """The median run of each job. Jobs take turns, so that a busy spell of the machine slows them alike."""
    rounds = [[job() for job in jobs] for _ in range(repeats)]
    return [runs[0]._replace(seconds=median(run.seconds for run in runs)) for runs in zip(*rounds, strict=True)]


def peer_python(folder: Path, requirements: Path) -> Path:
    """The interpreter of a virtual environment in this folder, with the peers installed."""
    python = folder.resolve() / "bin" / "python"
    if not python.exists():
        subprocess.run([sys.executable, "-m", "venv", folder], check=True)
    subprocess.run(
        [python, "-m", "pip", "install", "-q", "--disable-pip-version-check", "-r", requirements], check=True
    )
    return python


def hardware() -> str:
    return f"{os.cpu_count()} cores, {platform.machine()} {platform.system()}, Python {platform.python_version()}"


def duration(seconds: float) -> str:
    if seconds >= 100:
        return f"{seconds:,.0f} s"
    return f"{seconds:.3g} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"


def print_row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    sys.exit(measure(sys.argv[1:]))
