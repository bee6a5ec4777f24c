"""What benchmarks share: timing whole processes, installing peers and printing a table."""

import os
import platform
import subprocess
import sys
import tempfile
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
    """Runs a command that can import this checkout, from its start to its exit."""
    with tempfile.TemporaryFile() as output:
        start = time.perf_counter()
        environment = {**os.environ, "PYTHONPATH": str(ROOT), **(env or {})}
        process = subprocess.Popen(command, cwd=cwd, env=environment, stdout=output)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            raise subprocess.CalledProcessError(process.returncode, command)
        output.seek(0)
        return Run(seconds, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10), output.read())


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
    return f"{seconds:.3g} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"


def print_row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)
