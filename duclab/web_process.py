"""What runs in each serving process. The process that supervises them never loads Django, and so stays small."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import TYPE_CHECKING

from annotation.errors import InputError

if TYPE_CHECKING:
    from django.core.handlers.wsgi import WSGIHandler

# Gets the installation ready, and returns the lines to greet with.
Preparation = Callable[[], list[str]]

SECONDS_BEFORE_RETRY = 2
# A save gives up the interpreter at each of its queries, and a heavy page would keep it for Python's 5 ms each time.
SECONDS_OF_ONE_THREAD = 0.0005


def load_site(prepare: Preparation, outcomes: Connection) -> "WSGIHandler":
    """Sends the supervisor the greeting, and before it each error that holds up the start."""
    if hasattr(signal, "pthread_sigmask"):
        # The supervisor passes Ctrl+C on. Of two signals at once, Granian's main thread may wake for neither.
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    if parent := multiprocessing.parent_process():
        threading.Thread(target=exit_after, args=[parent], daemon=True).start()
    greeting = prepare_patiently(prepare, outcomes)

    from django.core.wsgi import get_wsgi_application
    from django.db import connections
    from django.urls import get_resolver

    site = get_wsgi_application()
    get_resolver().reverse_dict  # noqa: B018 - imports every view, which the first visitor would otherwise wait for
    connections.close_all()
    # What is loaded by now lives for good, and a collection that went through it would stall every request.
    gc.collect()
    gc.freeze()
    sys.setswitchinterval(SECONDS_OF_ONE_THREAD)
    threading.Thread(target=dispatch_in_turn, daemon=True).start()
    outcomes.send(greeting)
    return site


def prepare_patiently(prepare: Preparation, outcomes: Connection) -> list[str]:
    """A failure at the first start ends the server. A process that replaces another waits for the database."""
    while True:
        try:
            return prepare()
        except (InputError, OSError) as error:
            outcomes.send(InputError(str(error)) if isinstance(error, InputError) else error)
            time.sleep(SECONDS_BEFORE_RETRY)


def exit_after(parent: BaseProcess) -> None:
    """This process would otherwise outlive a killed `duclab serve` and keep its port."""
    parent.join()
    os._exit(0)


def dispatch_in_turn() -> None:
    """One serving process starts the jobs, so that a queue's run in order. Another takes over if it dies."""
    from django.conf import settings
    from django.core.files import locks

    from duclab.dispatching import dispatch_jobs

    with (settings.HOME / "dispatching.lock").open("w") as lock:
        locks.lock(lock, locks.LOCK_EX)
        dispatch_jobs()
