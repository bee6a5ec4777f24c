"""The first half of an import: documents are staged as they stream past, and all else is gathered."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from copy import copy
from dataclasses import dataclass, field
from itertools import chain
from typing import TypeVar

from annotation.campaigns.models import Campaign
from annotation.corpus.staging import Stage, staged_documents
from annotation.errors import InputError
from annotation.formats.folder import read_campaign_files
from annotation.formats.records import DocumentRecord, Record, SettingsRecord
from annotation.formats.sources import SourceFile
from annotation.jobs.progress import Progress
from annotation.text.languages import language_code
from annotation.text.phrases import counted

R = TypeVar("R", bound=Record)


@dataclass
class Gathered:
    stage: Stage
    records: list[Record] = field(default_factory=list)
    folders: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))  # document numbers by folder

    def of(self, kind: type[R]) -> list[R]:
        return [record for record in self.records if isinstance(record, kind)]


@contextmanager
def gathered_files(campaign: Campaign, files: Iterable[SourceFile], progress: Progress) -> Iterator[Gathered]:
    """The staged documents are discarded unless the caller publishes them."""
    progress("Reading the files")
    records = read_campaign_files(files)
    opening = through_first_document(records)
    with staged_documents(in_announced_language(campaign, opening), progress) as stage:
        gathered = Gathered(stage)
        for record in chain(opening, records):
            if isinstance(record, DocumentRecord):
                gathered.folders[record.folder].append(stage.add(record))
                progress(f"Read {counted(stage.added + stage.known, 'document')}")
            else:
                gathered.records.append(record)
        stage.flush()
        yield gathered


def through_first_document(records: Iterator[Record]) -> list[Record]:
    opening = []
    for record in records:
        opening.append(record)
        if isinstance(record, DocumentRecord):
            break
    return opening


def in_announced_language(campaign: Campaign, records: list[Record]) -> Campaign:
    """Documents are indexed before `campaign.toml` is stored. A wrong language in it is reported then."""
    announced = copy(campaign)
    for record in records:
        if isinstance(record, SettingsRecord) and record.language:
            with suppress(InputError):
                announced.language = language_code(record.language)
    return announced
