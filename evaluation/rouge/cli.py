"""`duclab rouge`: sets the process up for one short job, and turns its outcome into output and a status."""

import gc
import os
import sys

from annotation.errors import InputError


def main(argv: list[str]) -> int:
    # Collecting garbage would take a good part of a typical job, which does not need it.
    gc.disable()
    try:
        from evaluation.rouge.command import run

        sys.stdout.buffer.write(os.fsencode(run(argv, warn)))
        sys.stdout.flush()
    except InputError as error:
        warn(str(error))
        return 1
    finally:
        gc.freeze()
        gc.enable()
    return 0


def warn(message: str) -> None:
    print(f"duclab rouge: {message}", file=sys.stderr)
