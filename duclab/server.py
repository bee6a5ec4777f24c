"""The production server."""

import ipaddress
import multiprocessing
import os
import signal
import socket
import sys
import threading
import time
from argparse import ArgumentTypeError
from contextlib import suppress
from functools import partial
from multiprocessing.connection import Connection
from typing import NamedTuple

from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

from annotation.errors import InputError
from duclab.log_lines import LineFormatter
from duclab.web_process import Preparation, load_site

REQUEST_THREADS = 4
# Granian's own lines would go to standard output, without the time.
LOGGING = {
    "formatters": {"line": {"()": LineFormatter}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "line"}},
    "loggers": {"_granian": {"handlers": ["stderr"], "propagate": False}},
}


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


def serve(address: Address, prepare: Preparation, processes: int = 1) -> None:
    server = Granian(
        "duclab",
        address=address.host,
        port=address.port,
        interface=Interfaces.WSGI,
        workers=processes,
        blocking_threads=REQUEST_THREADS,
        websockets=False,
        respawn_failed_workers=True,
        workers_kill_timeout=5,
        log_level=LogLevels.warning,
        log_dictconfig=LOGGING,
    )
    if hasattr(signal, "SIGHUP"):
        # Granian would take a closed terminal for an order to reload, and live on with the port.
        server.on_startup(partial(signal.signal, signal.SIGHUP, signal.getsignal(signal.SIGHUP)))
    outcomes, report_to = multiprocessing.Pipe(duplex=False)
    failures: list[Exception] = []
    threading.Thread(target=follow_starts, args=[address, outcomes, failures], daemon=True).start()
    server.serve(target_loader=partial(load_site, prepare, report_to), wrap_loader=False)
    if failures:
        raise failures[0]


def follow_starts(address: Address, outcomes: Connection, failures: list[Exception]) -> None:
    with suppress(EOFError):  # the server has ended
        first = outcomes.recv()
        if isinstance(first, Exception):
            failures.append(first)
            os.kill(os.getpid(), signal.SIGTERM)
            return
        # Links are printed only once they work.
        while not is_listening(address):
            time.sleep(0.02)
        print(*first, "Stop it with Ctrl+C.", sep="\n", flush=True)
        while True:
            if isinstance(later := outcomes.recv(), Exception):
                print(f"duclab: a serving process cannot start yet: {later}", file=sys.stderr, flush=True)


def is_listening(address: Address) -> bool:
    try:
        socket.create_connection((address.url_host.strip("[]"), address.port), timeout=1).close()
    except OSError:
        return False
    return True
