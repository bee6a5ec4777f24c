"""Uploaded files on their way through the database to a worker."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from tempfile import TemporaryFile
from typing import IO, Any

from django.core.files import File

from annotation.jobs.models import FilePiece, Job

# Each piece is a write of its own, short enough for people's saves to slip in between.
PIECE_BYTES = 4 << 20


def store_files(job: Job, files: Iterable["File[Any]"]) -> None:
    for number, file in enumerate(files):
        pieces = iter(lambda file=file: file.read(PIECE_BYTES), b"") if file.size else [b""]  # type: ignore[misc]
        for content in pieces:
            FilePiece.objects.create(job=job, file_number=number, name=file.name or "", content=content)


def stored_files(job: Job) -> Iterator[tuple[str, IO[bytes]]]:
    """Each file's name and content. A file is closed when the next is asked for."""
    listing = job.pieces.order_by("pk").values_list("file_number", "name", "pk")
    for (_, name), pieces in groupby(listing, key=lambda row: row[:2]):
        with TemporaryFile() as file:
            for _, _, pk in pieces:
                file.write(FilePiece.objects.get(pk=pk).content)
            file.seek(0)
            yield name, file


def discard_files_of_ended_jobs() -> None:
    """Those of any job, since its worker may have died on the way here."""
    ended = FilePiece.objects.filter(job__state__in=[Job.State.DONE, Job.State.FAILED])
    for pk in ended.values_list("pk", flat=True):
        FilePiece.objects.filter(pk=pk).delete()
