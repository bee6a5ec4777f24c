"""One layer of zip, tar or gzip, opened within a budget. Nothing is ever written under a member's name."""

import gzip
import io
import posixpath
import re
import stat
import sys
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from tempfile import TemporaryFile
from typing import IO, BinaryIO, cast

from annotation.formats import fields
from annotation.formats.decoding import decode
from annotation.formats.errors import FormatError, Origin
from annotation.formats.limits import FREE_OF_RATIO, LARGEST_RATIO, MIB, Limits
from annotation.formats.names import is_litter, reading_order

Members = Iterator[tuple[str, BinaryIO]]

LONGEST_PATH = 1_000
LARGEST_TAR_HEADER = 16_384
LARGEST_ZIP_ENTRY = 400  # bytes of directory for a file, on average
TAR_HEADER_TYPES = (tarfile.XHDTYPE, tarfile.XGLTYPE, tarfile.SOLARIS_XHDTYPE, b"L", b"K")
DAMAGE = (zipfile.BadZipFile, tarfile.TarError, zlib.error, gzip.BadGzipFile, EOFError)
# What the libraries let through on headers that make no sense.
NONSENSE = (ValueError, OverflowError, IndexError, NotImplementedError, RecursionError, OSError)


@dataclass(slots=True)
class Budget:
    """What one given file has unpacked to so far, over all its layers."""

    name: str
    packed: BinaryIO
    limits: Limits
    packed_size: int = 0
    size: int = 0
    files: int = 0

    def count_files(self, more: int) -> None:
        self.files += more
        self.expect_files(0)

    def expect_files(self, more: int) -> None:
        if self.files + more > self.limits.files:
            raise FormatError(Origin(self.name), f"the archive holds more than {self.limits.files:,} files")

    def spend(self, more: int) -> None:
        self.size += more
        self.expect(0)

    def expect(self, more: int) -> None:
        # Measured against what has been read so far, so that a bomb shows in its first megabytes.
        self.packed_size = max(self.packed_size, self.packed.tell())
        if self.size + more > self.limits.size:
            raise FormatError(Origin(self.name), f"the archive unpacks to more than {self.limits.size // MIB:,} MiB")
        if self.size + more > FREE_OF_RATIO + LARGEST_RATIO * self.packed_size:
            raise FormatError(Origin(self.name), f"the archive unpacks to more than {LARGEST_RATIO} times its size")


def packing_of(stream: BinaryIO) -> str | None:
    stream.seek(0)
    head = stream.read(tarfile.BLOCKSIZE)
    stream.seek(0)
    if head.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return "zip"
    if head.startswith(b"\x1f\x8b"):
        return "gzip"
    return "tar" if b"\0" in head and _is_tar_header(head) else None


def _is_tar_header(block: bytes) -> bool:
    try:
        tarfile.TarInfo.frombuf(block, "utf-8", "replace")
    except tarfile.HeaderError:
        return False
    return True


def members(packing: str, name: str, stream: BinaryIO, budget: Budget) -> Members:
    """The path and content of each file, in reading order. Gzip has one, whose path is empty."""
    try:
        yield from {"zip": _zip_members, "tar": _tar_members, "gzip": _gzip_members}[packing](name, stream, budget)
    except DAMAGE + NONSENSE as error:
        cause = fields.shown(error)
        raise FormatError(Origin(name), f"this {packing} file is damaged or cannot be unpacked: {cause}") from None


@contextmanager
def _copy(
    source: IO[bytes] | gzip.GzipFile, spend: Callable[[int], None], left: int = sys.maxsize
) -> Iterator[BinaryIO]:
    """A copy of the next `left` bytes that is cheap to seek in: in memory if it is small, else in a temporary file."""
    block = source.read(min(MIB, left))
    spend(len(block))
    if len(block) < MIB:
        yield io.BytesIO(block)
        return
    with TemporaryFile() as copy:
        while block:
            left -= copy.write(block)
            block = source.read(min(MIB, left))
            spend(len(block))
        yield cast(BinaryIO, copy)


def _inside(path: str, archive: str) -> str:
    """The path in its plain form, if it stays inside the archive."""
    plain = posixpath.normpath(path.replace("\\", "/"))
    if re.match(r"/|[A-Za-z]:/|\.\.(/|$)", plain):
        raise FormatError(Origin(archive), f"the path {fields.shown(path)} leads outside the archive")
    if len(plain) > LONGEST_PATH or not plain.isprintable():
        plain = decode(plain.encode(errors="surrogateescape"))
        if len(plain) > LONGEST_PATH or re.search("[\0-\x1f]", plain):
            raise FormatError(
                Origin(archive), f"the path {fields.shown(plain)} is too long or holds control characters"
            )
    return plain


def _wanted(path: str) -> bool:
    return not any(map(is_litter, path.split("/")))


def _gzip_members(name: str, stream: BinaryIO, budget: Budget) -> Members:
    with gzip.GzipFile(fileobj=stream, mode="rb") as source, _copy(source, budget.spend) as copy:
        yield "", copy


class _ZipStream:
    """ZipFile reads the whole directory at once, and makes objects of it: look at its size first."""

    def __init__(self, stream: BinaryIO, budget: Budget) -> None:
        self.stream, self.budget, self.listing = stream, budget, True
        self.seek, self.tell, self.seekable = stream.seek, stream.tell, lambda: True

    def read(self, size: int = -1) -> bytes:
        if not self.listing:
            return self.stream.read(size)
        self.budget.expect_files(size // LARGEST_ZIP_ENTRY)
        data = self.stream.read(size)
        self.budget.expect_files(data.count(b"PK\x01\x02"))
        return data


def _zip_members(name: str, stream: BinaryIO, budget: Budget) -> Members:
    guarded = _ZipStream(stream, budget)
    with zipfile.ZipFile(guarded) as archive:
        guarded.listing = False
        budget.count_files(len(archive.filelist))
        budget.expect(sum(entry.file_size for entry in archive.filelist))
        entries = [entry for entry in archive.filelist if _is_zip_file_wanted(entry, name)]
        for entry in sorted(entries, key=lambda entry: reading_order(_inside(entry.filename, name))):
            with archive.open(entry) as source, _copy(source, budget.spend) as copy:
                yield _inside(entry.filename, name), copy


def _is_zip_file_wanted(entry: zipfile.ZipInfo, archive: str) -> bool:
    """False for a folder or litter. A file that is wanted but cannot be read is an error."""
    path = _inside(entry.filename, archive)
    if not _wanted(path) or entry.filename.endswith(("/", "\\")):
        return False
    origin = Origin(f"{archive}/{path}")
    if entry.flag_bits & 1:
        raise FormatError(origin, "the file is encrypted; pack it without a password")
    if stat.S_ISLNK(entry.external_attr >> 16):
        raise FormatError(origin, "this is a link; pack the file itself")
    # ZipFile bounds its memory for these two alone.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise FormatError(origin, "the file is packed by an unusual method; use zip's default, deflate")
    return True


class _TarEntry(tarfile.TarInfo):
    """TarFile reads an extended header into memory, whatever size it claims."""

    # tarfile's source names this as the method for subclasses to override. Newer Pythons bypass `frombuf`.
    def _proc_member(self, archive: tarfile.TarFile) -> object:
        if self.size < 0 or (self.type in TAR_HEADER_TYPES and self.size > LARGEST_TAR_HEADER):
            raise tarfile.ReadError("a header is too large")
        return super()._proc_member(archive)  # type: ignore[misc]


def _tar_members(name: str, stream: BinaryIO, budget: Budget) -> Members:
    places = _tar_places(name, stream, budget)
    for path in sorted(filter(_wanted, places), key=reading_order):
        offset, size = places[path]
        stream.seek(offset)
        with _copy(stream, lambda _: None, size) as copy:
            yield path, copy


def _tar_places(name: str, stream: BinaryIO, budget: Budget) -> dict[str, tuple[int, int]]:
    """The offset and size of each file. A link to a file of the archive is that file again."""
    places, links = {}, {}
    with tarfile.TarFile(fileobj=stream, tarinfo=_TarEntry) as archive:
        while entry := archive.next():
            archive.members.clear()  # type: ignore[attr-defined]  # it would keep every header
            budget.count_files(1)
            path = _inside(entry.name, name)
            if entry.issparse() or entry.size < 0:
                raise FormatError(Origin(f"{name}/{path}"), "this is a sparse file; pack it as a plain one")
            if entry.issym() or entry.islnk():
                folder = posixpath.dirname(path) if entry.issym() else ""
                links[path] = _inside(posixpath.join(folder, entry.linkname), name)
            elif entry.isreg():
                places[path] = entry.offset_data, entry.size
                # A tar inside another layer has been paid for as that layer's content.
                budget.spend(entry.size if stream is budget.packed else 0)
        # TarFile takes a bad header for the end, and would drop the files after it.
        stream.seek(archive.offset)
        if any(stream.read(tarfile.BLOCKSIZE)):
            raise tarfile.ReadError("a header cannot be read")
    linked = {path: places[target] for path, target in links.items() if target in places}
    budget.spend(sum(size for _, size in linked.values()))
    return places | linked
