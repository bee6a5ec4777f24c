"""The production server and its worker, in one command."""

import ipaddress
import multiprocessing
import os
import socket
import subprocess
import sys
import threading
import time
from argparse import ArgumentTypeError
from multiprocessing.process import BaseProcess
from typing import NamedTuple

from django.core.handlers.wsgi import WSGIHandler
from django.core.wsgi import get_wsgi_application
from django.db import connections
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

from annotation.errors import InputError

REQUEST_THREADS = 4
SECONDS_BEFORE_RESTART = 2


class Address(NamedTuple):
    host: str
    port: int

    @classmethod
    def parse(cls, text: str) -> "Address":
        host, _, port = text.rpartition(":")
        host = "127.0.0.1" if host in ("", "localhost") else host.strip("[]")
        try:
            ipaddress.ip_address(host)
            if not 0 < int(port) < 65536:
                raise ValueError(port)
        except ValueError:
            raise ArgumentTypeError(f"{text!r} is not an IP address and a port, as in 127.0.0.1:8000") from None
        return cls(host, int(port))

    @property
    def is_loopback(self) -> bool:
        return ipaddress.ip_address(self.host).is_loopback

    @property
    def url_host(self) -> str:
        if ipaddress.ip_address(self.host).is_unspecified:
            return "localhost"
        return f"[{self.host}]" if ":" in self.host else self.host

    @property
    def url(self) -> str:
        return f"http://{self.url_host}:{self.port}"


DEFAULT_ADDRESS = Address("127.0.0.1", 8000)


def require_free(address: Address) -> None:
    """The server shares its port with any other that asks, so two installations would answer by turns."""
    family = socket.AF_INET6 if ":" in address.host else socket.AF_INET
    try:
        socket.create_server(address, family=family).close()
    except OSError as error:
        cause = error.strerror and error.strerror.partition(" (")[0]
        raise InputError(
            f"cannot listen on {address.host}:{address.port}: {cause}. Choose another with --bind"
        ) from error


def serve(address: Address, greeting: list[str]) -> None:
    connections.close_all()
    server = Granian(
        "duclab",
        address=address.host,
        port=address.port,
        interface=Interfaces.WSGI,
        blocking_threads=REQUEST_THREADS,
        websockets=False,
        respawn_failed_workers=True,
        workers_kill_timeout=5,
        log_level=LogLevels.warning,
    )
    threading.Thread(target=greet_then_work, args=[address, greeting], daemon=True).start()
    server.serve(target_loader=load_site, wrap_loader=False)


def load_site() -> WSGIHandler:
    """Runs in the serving process, which would otherwise outlive a killed `duclab serve` and keep its port."""
    if parent := multiprocessing.parent_process():
        threading.Thread(target=exit_after, args=[parent], daemon=True).start()
    return get_wsgi_application()


def exit_after(parent: BaseProcess) -> None:
    parent.join()
    os._exit(0)


def greet_then_work(address: Address, greeting: list[str]) -> None:
    """Links are printed only once they work."""
    while not is_listening(address):
        time.sleep(0.05)
    print(*greeting, "Stop it with Ctrl+C.", sep="\n", flush=True)
    keep_worker_running()


def is_listening(address: Address) -> bool:
    try:
        socket.create_connection((address.url_host.strip("[]"), address.port), timeout=1).close()
    except OSError:
        return False
    return True


def keep_worker_running() -> None:
    # -P keeps a folder named `evaluation` or `duclab` in the working directory from hiding ours.
    command = [sys.executable, "-P", "-m", "duclab", "worker", "--with-parent"]
    while True:
        with subprocess.Popen(command, stdin=subprocess.PIPE, start_new_session=True) as worker:
            worker.wait()
        time.sleep(SECONDS_BEFORE_RESTART)
