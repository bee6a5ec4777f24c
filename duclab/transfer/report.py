from collections import defaultdict
from dataclasses import dataclass, field

from annotation.formats.records import Notice, Skipped
from annotation.text.phrases import counted, listed
from duclab.transfer.reading import Gathered

FILES_NAMED = 20


@dataclass
class Report:
    """What an import added, then what it repaired or skipped."""

    amounts: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)

    def count(self, added: int, singular: str, plural: str = "") -> None:
        if added:
            self.amounts.append(counted(added, singular, plural))

    @property
    def headline(self) -> str:
        return f"Added {listed(self.amounts, most=len(self.amounts))}." if self.amounts else "Nothing was added."

    def lines(self, gathered: Gathered) -> list[str]:
        notices = [f"{notice.origin}: {notice.message}" for notice in gathered.of(Notice)]
        return [self.headline, *self.remarks, *notices, *skipped_lines(gathered)]


def skipped_lines(gathered: Gathered) -> list[str]:
    files = defaultdict(list)
    for skipped in gathered.of(Skipped):
        files[skipped.reason].append(str(skipped.origin))
    return [f"Skipped {listed(names, most=FILES_NAMED)}: {reason}" for reason, names in files.items()]
