"""The `duclab` command. Each subcommand is imported only when called, so those without a database start fast."""

import os
import sys
from importlib import import_module

from annotation.errors import InputError
from annotation.version import __version__

COMMANDS = {
    "demo": ("duclab.commands.demo", "open a playground with one-click sign-in"),
    "serve": ("duclab.commands.serve", "run the site, with a worker"),
    "worker": ("duclab.commands.worker", "run an extra worker"),
    "import": ("duclab.commands.importing", "load a campaign folder or single files"),
    "score": ("duclab.commands.score", "compute a campaign's scores"),
    "export": ("duclab.commands.export", "write a campaign folder, with scores"),
    "report": ("duclab.commands.report", "write a campaign's findings as one HTML file"),
    "backup": ("duclab.commands.backup", "copy the whole installation into one file"),
    "restore": ("duclab.commands.restore", "bring an installation back from a backup"),
    "summarize": ("duclab.commands.summarize", "run a built-in summarizer on a campaign folder"),
    "train": ("duclab.commands.train", "fit the learned summarizers on campaign folders"),
    "rouge": ("evaluation.rouge.cli", "score files as ROUGE-1.5.5 does"),
    "pyramid": ("duclab.pyramid_command", "score DUCView .pan files"),
}


def main(argv: list[str] | None = None) -> int:
    # Our matrices are small. More threads cost time to start, and on a busy machine spin against each other.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    name, *arguments = (sys.argv[1:] if argv is None else argv) or ["--help"]
    try:
        return run(name, arguments)
    except InputError as error:
        return fail(str(error))
    except BrokenPipeError:
        # The reader has had enough, as `head` does. Python would complain again while flushing at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except OSError as error:
        return fail(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    except KeyboardInterrupt:
        return 130


def run(name: str, arguments: list[str]) -> int:
    if name in ("-h", "--help"):
        print(usage())
        return 0
    if name == "--version":
        print(f"duclab {__version__}")
        return 0
    if name in COMMANDS:
        return int(import_module(COMMANDS[name][0]).main(arguments))
    return int(import_module("duclab.commands.django_command").main([name, *arguments]))


def usage() -> str:
    listing = "\n".join(f"  {name:<11}{purpose}" for name, (_, purpose) in COMMANDS.items())
    return (
        f"usage: duclab COMMAND [options]\n\n{listing}\n\n"
        "`duclab COMMAND --help` gives the options. Django's commands work too: `duclab help` lists them."
    )


def fail(message: str) -> int:
    print(f"duclab: {' '.join(message.splitlines())}", file=sys.stderr)
    return 1
