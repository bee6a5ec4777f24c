"""Loads the site once, then forks a serving process for each line of input, so that a restart costs no imports."""

import gc
import os
import sys

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.db import connections
from django.urls import reverse
from granian import Granian
from granian.server.mp import WorkerProcess

from duclab.startup import installation

if __name__ == "__main__":
    with installation():
        site = get_wsgi_application()
        reverse("campaigns")
    connections.close_all()
    if "timeout" in (options := settings.DATABASES["default"]["OPTIONS"]):
        options["timeout"] = float(os.environ.get("SQLITE_PATIENCE", options["timeout"]))
    server = Granian("duclab", port=int(sys.argv[1]), interface="wsgi", blocking_threads=4, log_enabled=False)
    WorkerProcess._spawn_method = "fork"  # Granian would start a new interpreter
    gc.freeze()
    for _ in sys.stdin:
        if not (child := os.fork()):
            os.setsid()
            print(os.getpid(), flush=True)
            server.serve(target_loader=lambda: site, wrap_loader=False)
            os._exit(0)
        os.waitpid(child, 0)
