"""Cases in which the script's scores are probably not the ones that the user wants."""

import os
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterator, Mapping

from evaluation.rouge.config import Eval
from evaluation.rouge.inputs import sentences
from evaluation.rouge.job import Job
from evaluation.rouge.tokens import dropped_share

# English with a few foreign names stays well below this share; German and Portuguese lie above it.
MOST_DROPPED_LETTERS = 0.01


def cautions(job: Job, evals: Mapping[str, Eval]) -> Iterator[str]:
    yield from absent_peers(job, evals)
    folder = job.options.data_folder
    if job.options.remove_stop_words and folder and not os.access(folder, os.F_OK):
        yield f"There is no folder {folder}, so the shipped stop list is used."
    if not job.options.elements:
        yield from misread_files(job)


def absent_peers(job: Job, evals: Mapping[str, Eval]) -> Iterator[str]:
    models = {file_name(path) for each in evals.values() for path in each.models}
    for peer, present in sorted(job.columns.items()):
        # A jackknifed human is in only one evaluation of each topic, as it should be.
        if len(present) < len(evals) and file_name(evals[next(iter(present))].peers[peer]) not in models:
            first = next(name for name in evals if name not in present)
            yield f"Peer {peer} is in only {len(present)} of {len(evals)} evaluations. The first without it is {first}."


def file_name(path: str) -> str:
    return path.rpartition("/")[2]


def misread_files(job: Job) -> Iterator[str]:
    for path, file_format, content in job.files:
        if content.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
            yield f"{path} is in UTF-16, so each letter counts as a word, as in the Perl script. Save it as UTF-8."
        elif file_format != "SPL" and content.strip() and not sentences(content, file_format):
            yield f"{path} has no sentence in {file_format} format, so it counts as empty."
    if (share := dropped_share([content for _, _, content in job.files])) > MOST_DROPPED_LETTERS:
        yield (
            f"{share:.0%} of the letters are outside a-z and are dropped, as in the Perl script. "
            "To score another language, use duclab.rouge.Rouge(language=...) in Python."
        )
