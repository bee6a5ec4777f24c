"""The weights file: a zip with `SYSTEM.json` for each learned system. Loading it runs no code."""

import io
import json
import zipfile
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from annotation.errors import InputError
from annotation.formats.errors import FormatError, Origin
from annotation.formats.limits import MIB
from annotation.jobs.progress import Progress, no_progress
from summarizers.systems.fingerprints import Fingerprint, fingerprint
from summarizers.systems.interface import Example
from summarizers.systems.registry import system_named

FORMAT_NAME = "duclab weights"
FORMAT = f"{FORMAT_NAME} 1"
LARGEST_PART = 64 * MIB
SHIPPED = Path(__file__).with_name("weights")
HALVES = (1, 2)
DAMAGE = (LookupError, TypeError, ValueError, AttributeError, ArithmeticError, RuntimeError, EOFError)


@dataclass(frozen=True, slots=True)
class Part:
    """What one system learned, and from which topics."""

    data: Any
    trained_on: Sequence[Fingerprint]
    origin: str = ""


def train(name: str, examples: Sequence[Example], progress: Progress = no_progress) -> Part:
    learning = system_named(name).learning
    if learning is None:
        raise InputError(f"The system {name} learns nothing, so it cannot be trained.")
    usable = [example for example in examples if example.references and example.cluster.sentences]
    if not usable:
        raise InputError("There is nothing to learn from: no topic has both documents and a reference summary.")
    marks = dict.fromkeys(fingerprint(example.cluster) for example in usable)
    return Part(learning.train(usable, progress), list(marks))


def train_each(names: Sequence[str], examples: Sequence[Example], progress: Progress) -> dict[str, Part]:
    return {name: train(name, examples, labelled(progress, f"Training {name}")) for name in names}


def labelled(progress: Progress, label: str) -> Progress:
    def report(message: str, done: int = 0, total: int = 0) -> None:
        progress(f"{label}: {message[:1].lower()}{message[1:]}", done, total)

    return report


def write_weights(parts: Mapping[str, Part]) -> bytes:
    """The same parts always give the same bytes."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, part in sorted(parts.items()):
            whole = {"format": FORMAT, "trained_on": [sorted(mark) for mark in part.trained_on], "data": part.data}
            text = json.dumps(whole, separators=(",", ":"), allow_nan=False)
            archive.writestr(zipfile.ZipInfo(f"{name}.json"), text, zipfile.ZIP_DEFLATED)
    return content.getvalue()


def read_part(file: Path | bytes, name: str, origin: str) -> Part:
    try:
        with zipfile.ZipFile(io.BytesIO(file) if isinstance(file, bytes) else file) as archive:
            if f"{name}.json" not in archive.namelist():
                raise FormatError(Origin(origin), f"it holds no weights for {name}; `duclab train` makes them")
            if archive.getinfo(f"{name}.json").compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile  # ZipFile bounds its memory for these two alone
            with archive.open(f"{name}.json") as member:
                text = member.read(LARGEST_PART + 1)
        if len(text) > LARGEST_PART:
            raise FormatError(Origin(origin), f"the weights for {name} are larger than {LARGEST_PART // MIB} MiB")
        whole = json.loads(text, parse_constant=int)  # so that NaN and Infinity are errors
        if whole["format"] != FORMAT:
            raise FormatError(Origin(origin), "these weights are of another version of duclab; train them again")
        return Part(whole["data"], [frozenset(map(int, mark)) for mark in whole["trained_on"]], origin)
    except (zipfile.BadZipFile, zlib.error, *DAMAGE):
        raise FormatError(Origin(origin), "this is not a weights file from `duclab train`, or it is damaged") from None


def is_weights_file(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive, archive.open(archive.namelist()[0]) as first:
            return FORMAT_NAME.encode() in first.read(100)
    except (zipfile.BadZipFile, zlib.error, *DAMAGE):
        return False


def shipped_file(name: str, half: int = 0) -> Path:
    """A half's weights were fitted on that half of the default weights' topics alone."""
    return SHIPPED / (f"{name}.half-{half}.weights" if half else f"{name}.weights")


def shipped_part(name: str, half: int = 0) -> Part:
    if not shipped_file(name, half).exists():
        raise InputError(f"The system {name} has no default weights. Train it first.")
    return read_part(shipped_file(name, half), name, "the default weights")
