"""The `duclab` command as a process of its own, in an installation of its own."""

import os
import socket
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from django.db import connection

PROJECT = Path(__file__).resolve().parents[1]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def wait_until(condition, seconds=90):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.01)


def database_url(name=None):
    """Of the tests' own database, or of another on the same server."""
    name = name or connection.settings_dict["NAME"]
    if connection.vendor == "sqlite":
        return f"sqlite:///{name}"
    server = urlsplit(os.environ["DUCLAB_TEST_DATABASE_URL"])
    return f"postgresql://{server.netloc}/{name}?{server.query}"


def assert_refused(result, *parts):
    assert (result.returncode, result.stdout, len(result.stderr.splitlines())) == (1, "", 1), result.stderr
    assert all(part in result.stderr for part in parts), result.stderr


class Installation:
    def __init__(self, folder, stack):
        self.folder, self.home, self.stack = folder, folder / "home", stack
        self.environment = {**os.environ, "DUCLAB_HOME": str(self.home), "DATABASE_URL": "", "PYTHONPATH": str(PROJECT)}
        del self.environment["DJANGO_ALLOW_ASYNC_UNSAFE"]

    def command(self, arguments):
        return {
            "args": [sys.executable, "-m", "duclab", *map(str, arguments)],
            "cwd": self.folder,
            "env": self.environment,
        }

    def run(self, *arguments):
        return subprocess.run(**self.command(arguments), capture_output=True, text=True, timeout=120)

    def start(self, *arguments):
        """Starts a server, and returns its address and what it printed."""
        bind = f"127.0.0.1:{free_port()}"
        server = subprocess.Popen(**self.command([*arguments, "--bind", bind]), stdout=subprocess.PIPE, text=True)
        self.server = self.stack.enter_context(server)
        self.stack.callback(server.terminate)
        greeting = ""
        for line in server.stdout:
            greeting += line
            if "Ctrl+C" in line:
                return f"http://{bind}", greeting
        raise AssertionError(f"the server ended after {greeting!r}")


@pytest.fixture
def duclab(tmp_path):
    with ExitStack() as stack:
        yield Installation(tmp_path, stack)
