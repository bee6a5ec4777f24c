"""Cases in which the script's scores are probably not the ones that the user wants."""

from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections import Counter
from collections.abc import Iterator, Mapping
from string import ascii_letters

from evaluation.rouge.config import Eval
from evaluation.rouge.inputs import sentences
from evaluation.rouge.job import Job

# English with a few foreign names stays well below this share; German and Portuguese lie above it.
MOST_DROPPED_LETTERS = 0.01
ASCII = bytes(range(128))


def cautions(job: Job, evals: Mapping[str, Eval]) -> Iterator[str]:
    for peer, columns in sorted(job.columns.items()):
        if missing := [name for name in evals if name not in columns]:
            # A jackknifed human is in one evaluation of each topic, and that is as it should be.
            if not is_model(peer, columns, evals):
                yield f"Peer {peer} is left out of {len(missing)} of {len(evals)} evaluations, the first {missing[0]}."
    if job.options.elements:
        return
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


def is_model(peer: str, names: Mapping[str, int], evals: Mapping[str, Eval]) -> bool:
    file_name = evals[next(iter(names))].peers[peer].rpartition("/")[2]
    return any(path.endswith(f"/{file_name}") for each in evals.values() for path in each.models)


def dropped_share(contents: list[bytes]) -> float:
    """The share of letters outside ASCII. A byte that is not UTF-8 is taken for a letter of an older encoding."""
    others = b" ".join(content.translate(None, ASCII) for content in contents if not content.isascii())
    characters = Counter(others.decode(errors="replace"))
    dropped = sum(times for character, times in characters.items() if character.isalpha() or character == "\ufffd")
    if not dropped:
        return 0
    kept = sum(len(content) - len(content.translate(None, ascii_letters.encode())) for content in contents)
    return dropped / (dropped + kept)
