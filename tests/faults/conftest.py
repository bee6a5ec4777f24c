"""Servers that can be killed. DUCLAB_TEST_COLD_STARTS=1 starts `duclab serve` itself each time, which takes minutes."""

import os
import signal
import subprocess
import sys
from contextlib import suppress

import pytest
from django.conf import settings

from tests.commands import free_port, is_listening, wait_until


class Server:
    def __init__(self, duclab):
        self.duclab, self.port, self.group = duclab, free_port(), None
        self.address = f"http://127.0.0.1:{self.port}"
        self.log = duclab.folder / "server.log"
        self.parent = None

    def start(self):
        if os.environ.get("DUCLAB_TEST_COLD_STARTS"):
            self.group = self.spawn(self.duclab.command(["serve", "--bind", f"127.0.0.1:{self.port}"])).pid
        else:
            command = self.duclab.command([]) | {
                "args": [sys.executable, "-m", "tests.faults.warm_server", str(self.port)]
            }
            self.parent = self.parent or self.spawn(command)
            print(file=self.parent.stdin, flush=True)
            self.group = int(self.parent.stdout.readline())
        wait_until(lambda: is_listening(self.port))

    def spawn(self, command):
        with self.log.open("a") as log:
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": log, "text": True}
            return self.duclab.stack.enter_context(subprocess.Popen(**command, **pipes, start_new_session=True))

    def kill(self):
        if self.group:
            with suppress(ProcessLookupError):
                os.killpg(self.group, signal.SIGKILL)
            self.group = None
            wait_until(lambda: not is_listening(self.port))


@pytest.fixture
def server(transactional_db, duclab):
    """Not started yet. It accepts the sessions that this process makes."""
    duclab.environment["DUCLAB_SECRET_KEY"] = settings.SECRET_KEY
    server = Server(duclab)
    yield server
    server.kill()
