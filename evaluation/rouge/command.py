"""What `duclab rouge` does with its arguments."""

import os
from collections.abc import Callable

from annotation.errors import InputError
from evaluation.rouge import wordlists
from evaluation.rouge.cautions import cautions
from evaluation.rouge.config import Eval, read_list, read_xml
from evaluation.rouge.job import Job
from evaluation.rouge.options import USAGE, HelpRequestedError, Options, parse_options


def run(argv: list[str], warn: Callable[[str], None]) -> str:
    """What the script would print."""
    try:
        options = parse_options(argv)
    except HelpRequestedError:
        return USAGE
    evals = read_evals(options)
    if not options.measures:
        warn("These options leave no measure to compute. Add one, such as -n 2.")
        return ""
    job = Job(options, evals, read_file)
    if options.verbose:
        for path, file_format, content in job.files:
            warn(f"Read {path} as {file_format}: {len(content)} bytes.")
    for caution in cautions(job, evals):
        warn(caution)
    return job.report(read_stop_words(options) if options.remove_stop_words else frozenset()).text(options.details)


def read_evals(options: Options) -> dict[str, Eval]:
    """The configuration's evaluations, with only the peers that were asked for."""
    file, peer = options.config, options.peer
    if options.list_format:
        evals = read_list(file, read_file(file), options.list_format, "X" if peer is None else peer)
    else:
        evals = read_xml(file, read_file(file))
    if not any(each.peers for each in evals.values()):
        raise InputError(f"{file} holds no evaluation with a peer.")
    if options.all_peers or peer is None:
        return evals
    if not any(peer in each.peers for each in evals.values()):
        raise InputError(f"{file} has no peer with the ID {peer!r}.")
    return {
        name: each._replace(peers={peer: each.peers[peer]} if peer in each.peers else {})
        for name, each in evals.items()
    }


def read_stop_words(options: Options) -> frozenset[bytes]:
    """The list in the script's data folder, which the user may have edited, or else ours."""
    folder = options.data_folder or os.environ.get("ROUGE_EVAL_HOME") or os.environ.get("RED_EVAL_HOME") or "."
    path = f"{folder}/smart_common_words.txt"
    return frozenset(read_file(path).split(b"\n")) if os.access(path, os.F_OK) else wordlists.stop_words()


def read_file(path: str) -> bytes:
    try:
        with open(path, "rb", buffering=0) as file:  # noqa: PTH123 (pathlib triples the time for a small file)
            return file.read()
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
