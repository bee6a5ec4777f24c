"""A job for a real worker, which must be able to import it."""

import os
import signal

from duclab.transfer.importing import import_uploads


def import_and_die_once(job, progress):
    def die_before_storing(message, *counts):
        if job.attempt == 1 and message.startswith("Storing"):
            os.kill(os.getpid(), signal.SIGKILL)

    return import_uploads(job, die_before_storing)
