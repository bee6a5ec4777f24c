"""What an export calls runs and people, with names or without."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import count

from annotation.campaigns.models import Role
from annotation.formats.names import code_order
from annotation.formats.records import JudgmentRecord, PeerMarksRecord, SummarizerRecord
from annotation.summaries.models import Summarizer
from duclab.transfer.copies import Names

# Any other code came from an imported file, and may be a person's name.
NAMELESS_CODE = re.compile(rf"[A-Z]{{0,2}}|({'|'.join(Role.values)})?[0-9]+")


@dataclass(frozen=True)
class Naming:
    summarizers: Mapping[str, str]  # names by code
    aliases: Mapping[str, str] = field(default_factory=dict)  # for assessors

    def records(self) -> list[SummarizerRecord]:
        codes = sorted(self.summarizers, key=code_order)
        return [SummarizerRecord(code=code, name=self.summarizers[code]) for code in codes]

    def judgment(self, record: JudgmentRecord) -> JudgmentRecord:
        return replace(record, assessor=alias) if (alias := self.aliases.get(record.assessor)) else record

    def peer(self, record: PeerMarksRecord) -> PeerMarksRecord:
        return replace(record, annotator=alias) if (alias := self.aliases.get(record.annotator)) else record


def naming_for(names: Names, summarizers: Iterable[Summarizer], assessors: set[str]) -> Naming:
    """A built-in run belongs to nobody, so it always keeps its name."""
    if names == Names.ALL:
        return Naming({each.code: each.name for each in summarizers if each.name})
    named = (each for each in summarizers if each.system or (names == Names.OF_RUNS and not each.is_human))
    free = (alias for number in count(1) if (alias := f"{Role.ASSESSOR.value}{number}") not in assessors)
    aliases = {code: next(free) for code in sorted(assessors) if not NAMELESS_CODE.fullmatch(code)}
    return Naming({each.code: each.name for each in named if each.name}, aliases)
