"""Bytes to text, whole or in pieces. Beautiful Soup is imported on first use, to keep an idle server small."""

import codecs
from collections.abc import Iterator
from typing import TYPE_CHECKING

from annotation.formats import fields
from annotation.formats.errors import FormatError, Origin
from annotation.formats.limits import LARGEST_WHOLE_FILE, LONGEST_DOCUMENT, MIB
from annotation.text.words import with_lf_line_ends

if TYPE_CHECKING:
    from annotation.formats.sources import SourceFile

PIECE = MIB // 4
# A piece that ended on one of these might cut a character or a CRLF in two.
UNSAFE_ENDS = bytes(range(128, 256)) + b"\r"


class BinaryFileError(FormatError):
    def __init__(self, name: str) -> None:
        super().__init__(Origin(name), "this is not a text file (it holds NUL bytes)")


def decode(data: bytes) -> str:
    from bs4.dammit import UnicodeDammit

    if not data.removeprefix(codecs.BOM_UTF8):
        return ""
    return with_lf_line_ends(UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or "")


def text_pieces(file: "SourceFile") -> Iterator[str]:
    """The text from the start of the file, in pieces of bounded size."""
    held = b""
    for block in _blocks(file):
        if b"\0" in block:
            raise BinaryFileError(file.name)
        data = held + block
        whole = data.rstrip(UNSAFE_ENDS) if len(block) >= PIECE else data
        held = data[len(whole) :]
        if len(held) > LONGEST_DOCUMENT:
            raise FormatError(Origin(file.name), f"a line is longer than {LONGEST_DOCUMENT // MIB} MiB")
        if whole:
            yield fields.storable(decode(whole), Origin(file.name))
    if held:
        yield fields.storable(decode(held), Origin(file.name))


def _blocks(file: "SourceFile") -> Iterator[bytes]:
    """The bytes in blocks. UTF-16 and UTF-32 come as UTF-8, since only the first block has their mark."""
    from bs4.dammit import EncodingDetector

    file.stream.seek(0)
    start = file.stream.read(4)
    rest, marked = EncodingDetector.strip_byte_order_mark(start)
    file.stream.seek(len(start) - len(rest))
    if marked in (None, "utf-8"):
        yield from iter(lambda: file.stream.read(PIECE), b"")
        return
    reader = codecs.getreader(str(marked))(file.stream, "replace")
    while text := reader.read(PIECE, PIECE):
        yield text.encode()


def read_text(file: "SourceFile", largest: int = LARGEST_WHOLE_FILE) -> str:
    if file.size > largest:
        raise FormatError(Origin(file.name), f"a file of this kind may hold at most {largest // MIB} MiB")
    return "".join(text_pieces(file))


def read_lines(file: "SourceFile") -> Iterator[tuple[Origin, str]]:
    """Each line that is not blank, stripped, in bounded memory."""
    held, number = "", 0
    for piece in text_pieces(file):
        *lines, held = (held + piece).split("\n")
        for line in lines:
            number += 1
            if stripped := line.strip():
                yield Origin(file.name, number), stripped
        if len(held) > LONGEST_DOCUMENT:
            raise FormatError(Origin(file.name, number + 1), f"the line is longer than {LONGEST_DOCUMENT // MIB} MiB")
    if stripped := held.strip():
        yield Origin(file.name, number + 1), stripped
