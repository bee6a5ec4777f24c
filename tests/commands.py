"""The `duclab` command as a process of its own, in an installation of its own."""

import os
import socket
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

PROJECT = Path(__file__).resolve().parents[1]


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
        with socket.create_server(("127.0.0.1", 0)) as probe:
            bind = f"127.0.0.1:{probe.getsockname()[1]}"
        server = subprocess.Popen(**self.command([*arguments, "--bind", bind]), stdout=subprocess.PIPE, text=True)
        self.stack.enter_context(server)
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
