"""How NIST names topics, people and summary files."""

import hashlib
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count, product
from string import ascii_uppercase

DUC_TOPIC = re.compile(r"(D[0-9]+)([A-Z])?(-[A-Z])?", re.IGNORECASE | re.ASCII)
SUMMARY_FILE = re.compile(r"(.+)\.([MP])\.([0-9]{1,6})\.([A-Z]{1,2})\.([A-Z0-9][\w-]*)", re.IGNORECASE | re.ASCII)
LONGEST_KEY = 80
ABOUT_THE_DATA = re.compile(
    r"(?<![a-z])(readme|read[ _-]me(?![a-z]))"
    r"|^(un)?(licen[cs]e|copying|copyright|notice|changelog|changes|citation|authors|credits|terms|manifest"
    r"|requirements|checksums|(md5|sha\d+)sums?)s?([_-](mit|apache|bsd|gpl|cc|data)[\w.-]*)?(\.[a-z]{1,4})?$",
    re.IGNORECASE,
)
MANIFEST = "manifest.json"
LITTER = {"__macosx", "thumbs.db", "ehthumbs.db", "desktop.ini", "$recycle.bin", "icon\r"}


def topic_key(identifier: str) -> str:
    """The file-safe name of a topic: `d301i`, `D301I` and `D301` all give `D301`. Compare keys with `match_key`."""
    if duc := DUC_TOPIC.fullmatch(identifier):
        return (duc[1] + (duc[3] or "")).upper()
    safe = re.sub(r"[^A-Za-z0-9_-]", "_", identifier)
    if identifier.isascii() and len(safe) <= LONGEST_KEY:
        return safe
    # Too much is lost here for the rest to tell topics apart.
    return f"{safe[: LONGEST_KEY - 9]}_{hashlib.sha256(identifier.encode()).hexdigest()[:8]}"


def match_key(identifier: str) -> str:
    """Equal for all the spellings of one topic, its file-safe name included."""
    return topic_key(identifier.strip()).upper()


def topic_selector(identifier: str) -> str:
    """The letter of the assessor who chose the topic, where its identifier carries one."""
    duc = DUC_TOPIC.fullmatch(identifier)
    return (duc[2] or "").upper() if duc else ""


def letters() -> Iterator[str]:
    """A to Z, then AA, AB and so on."""
    for length in count(1):
        yield from map("".join, product(ascii_uppercase, repeat=length))


def is_letter(code: str) -> bool:
    return re.fullmatch(r"[A-Z]{1,2}", code) is not None


def code_order(code: str) -> tuple[int, int, str]:
    """Sorts summarizers as people expect: letters, then numbers by value, then names."""
    if is_letter(code):
        return 0, len(code), code
    return (1, len(code), code) if code.isdecimal() else (2, 0, code)


@dataclass(frozen=True, slots=True)
class SummaryName:
    """`D301.M.250.I.A`: topic, M (many documents) or P (one), word limit, selector and summarizer."""

    topic: str
    kind: str
    word_limit: int
    selector: str
    summarizer: str

    @classmethod
    def parse(cls, name: str) -> "SummaryName | None":
        found = SUMMARY_FILE.fullmatch(name)
        return cls(found[1], found[2].upper(), int(found[3]), found[4].upper(), found[5]) if found else None

    def __str__(self) -> str:
        return f"{self.topic}.{self.kind}.{self.word_limit}.{self.selector}.{self.summarizer}"


def is_litter(name: str) -> bool:
    """Whether a file or folder is hidden, or one that macOS, Windows or an office program leaves behind."""
    return name.startswith((".", "~$")) or name.endswith(("~", "Zone.Identifier")) or name.lower() in LITTER


def reading_order(path: str) -> str:
    """Sorts paths by name, folder by folder, with each folder's manifest before all that it describes."""
    return "\0".join("" if part == MANIFEST else part for part in path.split("/"))


def is_about_the_data(name: str) -> bool:
    """Whether a file is a README, a licence or the like."""
    return ABOUT_THE_DATA.search(name) is not None
