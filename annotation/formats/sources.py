"""Files to read: on disk, uploaded, or inside archives."""

import io
import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from annotation.formats import archives
from annotation.formats.decoding import decode
from annotation.formats.errors import FormatError, Origin
from annotation.formats.limits import CORPUS, Limits
from annotation.formats.names import is_litter, reading_order

ARCHIVE_SUFFIX = re.compile(r"(\.(zip|tar|tgz|gz))+$", re.IGNORECASE)
WORKBOOK_SUFFIXES = {".xlsx", ".xlsm"}
# Most of these are zip files, but not archives to unpack.
OFFICE_SUFFIXES = {
    *WORKBOOK_SUFFIXES,
    ".xls",
    ".xlsb",
    ".docx",
    ".pptx",
    ".ods",
    ".odt",
    ".odp",
    ".epub",
    ".numbers",
    ".pages",
    ".jar",
}


@dataclass(frozen=True, slots=True)
class SourceFile:
    """A file whose stream is seekable, and open until the next file is asked for."""

    name: str  # a path with forward slashes, for messages and recognition
    stream: BinaryIO
    in_archive: bool = False

    @property
    def base_name(self) -> str:
        return self.name.rpartition("/")[2]

    @property
    def stem(self) -> str:
        return self.base_name.rpartition(".")[0] or self.base_name

    @property
    def suffix(self) -> str:
        return self.base_name[len(self.stem) :].lower()

    @property
    def folders(self) -> list[str]:
        """The folders around the file, nearest first. An archive is a folder of its name without the suffix."""
        return [ARCHIVE_SUFFIX.sub("", part) for part in self.name.split("/")[-2::-1]]

    @property
    def size(self) -> int:
        return self.stream.seek(0, io.SEEK_END)


def files_at(paths: Iterable[str | Path]) -> Iterator[SourceFile]:
    """The given files, and those under the given folders in order of name, a folder's manifest first."""
    for given in paths:
        for path in _walk(Path(given), frozenset()):
            try:
                stream = path.open("rb")
            except OSError as error:
                raise _unreadable(path, error) from None
            with stream:
                yield SourceFile(_name_of(path), stream)


def _walk(path: Path, above: frozenset[Path]) -> Iterator[Path]:
    try:
        if path.is_file():
            yield path
        elif not path.is_dir():
            cause = "this is neither a file nor a folder" if path.exists() else "there is no such file or folder"
            raise FormatError(Origin(_name_of(path)), cause)
        elif (real := path.resolve()) not in above:  # a link may lead back up
            for name in sorted((entry.name for entry in path.iterdir()), key=reading_order):
                if not is_litter(name):
                    yield from _walk(path / name, above | {real})
    except OSError as error:
        raise _unreadable(path, error) from None


def _name_of(path: Path) -> str:
    name = path.as_posix()
    return name if name.isascii() else decode(os.fsencode(name))


def _unreadable(path: Path, error: OSError) -> FormatError:
    return FormatError(Origin(_name_of(path)), f"it cannot be read ({error.strerror})")


def unpack(files: Iterable[SourceFile], limits: Limits = CORPUS) -> Iterator[SourceFile]:
    """The files, with each zip, tar or gzip replaced by what it holds, and without litter."""
    for file in files:
        if not is_litter(file.base_name) and "__MACOSX" not in file.name.split("/"):
            yield from _unpack(file, archives.Budget(file.name, file.stream, limits), 0)


def _unpack(file: SourceFile, budget: archives.Budget, depth: int) -> Iterator[SourceFile]:
    packing = None if file.suffix in OFFICE_SUFFIXES else archives.packing_of(file.stream)
    if packing is None:
        yield file
        return
    if depth >= budget.limits.depth:
        raise FormatError(Origin(file.name), f"archives are nested more than {budget.limits.depth} deep")
    for path, stream in archives.members(packing, file.name, file.stream, budget):
        if path:
            inner = SourceFile(f"{file.name}/{path}", stream, in_archive=True)
        elif archives.packing_of(stream):
            inner = SourceFile(file.name, stream, file.in_archive)
        else:
            inner = SourceFile(re.sub(r"(?i)\.gz$", "", file.name), stream, file.in_archive)
        yield from _unpack(inner, budget, depth + 1)
