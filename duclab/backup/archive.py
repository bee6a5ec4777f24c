"""The backup file: a zip of `manifest.json` and, for each table, `TABLE.jsonl` with a JSON array for each row."""

import base64
import json
import lzma
import os
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from io import BufferedReader, BufferedWriter
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any

from pydantic import BaseModel, ValidationError

from annotation.errors import InputError
from annotation.text.phrases import counted

MANIFEST = "manifest.json"
BUFFER_BYTES = 1 << 20
# What zipfile raises, depending on which byte is wrong.
DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, KeyError, OSError, RuntimeError, ValueError)


class Table(BaseModel):
    columns: list[str]
    rows: int
    last_id: int  # the highest ever given out, since history still names rows that are gone


class Manifest(BaseModel):
    duclab: str
    made_at: str
    migrations: list[tuple[str, str]]
    tables: dict[str, Table]

    @property
    def contents(self) -> str:
        named = {"annotation_campaign": "campaign", "auth_user": "account", "annotation_document": "document"}
        return ", ".join(counted(self.tables[name].rows, noun) for name, noun in named.items() if name in self.tables)


def as_text(value: object) -> str:
    """Dates, times and UUIDs are written as their fields read them."""
    return base64.b64encode(value).decode() if isinstance(value, bytes) else str(value)


@contextmanager
def new_archive(path: Path) -> Iterator[zipfile.ZipFile]:
    """Its owner alone can read it, and it gets its name only once it is whole and on disk."""
    with NamedTemporaryFile(dir=path.parent, prefix=f"{path.name}.", suffix=".partial", delete=False) as file:
        try:
            with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
                yield archive
            file.flush()
            os.fsync(file.fileno())
            Path(file.name).replace(path)
        finally:
            Path(file.name).unlink(missing_ok=True)


def write_rows(archive: zipfile.ZipFile, table: str, rows: Iterable[Sequence[Any]]) -> int:
    encode, count = json.JSONEncoder(default=as_text, ensure_ascii=False, separators=(",", ":")).encode, 0
    with BufferedWriter(archive.open(f"{table}.jsonl", "w", force_zip64=True), BUFFER_BYTES) as file:
        for row in rows:
            file.write(f"{encode(row)}\n".encode())
            count += 1
    return count


def read_rows(archive: zipfile.ZipFile, table: str) -> Iterator[list[Any]]:
    with BufferedReader(archive.open(f"{table}.jsonl"), BUFFER_BYTES) as file:  # type: ignore[type-var]
        yield from map(json.loads, file)


def checked_manifest(path: Path) -> Manifest:
    """Reads the whole file, so that damage shows before anything is changed."""
    with path.open("rb") as file:
        try:
            with zipfile.ZipFile(file) as archive:
                manifest = Manifest.model_validate_json(archive.read(MANIFEST))
                for name, table in manifest.tables.items():
                    if count_lines(archive, f"{name}.jsonl") != table.rows:
                        raise ValueError(f"{name} does not have its {table.rows:,} rows")
        except DAMAGE as error:
            cause = "its manifest is not a backup's" if isinstance(error, ValidationError) else str(error).strip('"')
            raise InputError(f"{path} is damaged, or is not a duclab backup: {cause}. Nothing was changed") from error
    return manifest


def count_lines(archive: zipfile.ZipFile, name: str) -> int:
    with archive.open(name) as file:
        return sum(block.count(b"\n") for block in iter(lambda: file.read(BUFFER_BYTES), b""))
