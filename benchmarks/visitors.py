"""A browser's HTTP conversation, without the browser, and the servers that it talks to."""

import os
import signal
import socket
import subprocess
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from json import dumps
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlencode

SECONDS_TO_START = 300
OUR_VARIABLES = ("DATABASE_URL", "DJANGO_SETTINGS_MODULE", "PYTHONDONTWRITEBYTECODE", "PYTHONPATH")


class Visitor:
    def __init__(self, port: int, **cookies: str) -> None:
        self.connection, self.cookies = HTTPConnection("127.0.0.1", port, timeout=120), cookies

    def ask(self, path: str, *, json: Any = None, form: Any = None, headers: Mapping[str, str] = {}) -> bytes:
        sent = {"Cookie": "; ".join(f"{name}={value}" for name, value in self.cookies.items()), **headers}
        body = dumps(json) if json is not None else urlencode(form) if form else None
        if body:
            sent["Content-Type"] = "application/x-www-form-urlencoded" if form else "application/json"
            sent["X-CSRFToken"] = self.cookies.get("csrftoken", "")
        self.connection.request("POST" if body else "GET", path, body and body.encode(), sent)
        response = self.connection.getresponse()
        content = response.read()
        # On a connection that is kept, TCP's delayed acknowledgement adds 40 ms to each of Label Studio's answers.
        self.connection.close()
        for header in response.headers.get_all("Set-Cookie", []):
            self.cookies |= {name: cookie.value for name, cookie in SimpleCookie(header).items()}
        if response.status >= 400:
            raise RuntimeError(f"{path} answered {response.status}: {content[:300]!r}")
        return content


class Server(NamedTuple):
    port: int
    seconds_to_first_page: float
    idle_mib: float


@contextmanager
def serving(command: Sequence[str | Path], folder: Path, env: Mapping[str, str]) -> Iterator[Server]:
    """Runs a command in which PORT stands for a free port on loopback."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    arguments = [str(each).replace("PORT", str(port)) for each in command]
    inherited = {name: value for name, value in os.environ.items() if name not in OUR_VARIABLES}
    with (folder / "server.log").open("w") as log:
        start = time.perf_counter()
        process = subprocess.Popen(
            arguments, cwd=folder, env=inherited | dict(env), stdout=log, stderr=log, start_new_session=True
        )
    try:
        while not answers(port):
            if process.poll() is not None or time.perf_counter() - start > SECONDS_TO_START:
                raise SystemExit(f"{arguments[0]} did not start:\n{(folder / 'server.log').read_text()[-2000:]}")
            time.sleep(0.02)
        seconds = time.perf_counter() - start
        time.sleep(2)
        yield Server(port, seconds, resident_mib(process.pid))
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def answers(port: int) -> bool:
    try:
        Visitor(port).ask("/")
    except OSError:
        return False
    return True


def resident_mib(pid: int) -> float:
    """Of the process and all its descendants, with shared pages counted in each."""
    listing = subprocess.check_output(["ps", "-A", "-o", "pid=,ppid=,rss="], text=True)
    rows = [tuple(map(int, line.split())) for line in listing.splitlines()]

    def total(root: int) -> int:
        return sum(rss if each == root else total(each) if parent == root else 0 for each, parent, rss in rows)

    return total(pid) / 1024
