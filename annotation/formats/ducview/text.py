"""The text of a DUCView file: where each reference lies in it, and where a part's label really is."""

import math
import re
from bisect import bisect_left
from dataclasses import dataclass
from functools import cached_property

import regex

from annotation.formats import sgml
from annotation.formats.records import Span

NAME_HEADER = re.compile(r"^[ \t]*+-{3,}+[ \t]*+\n\s*+(?!---)(.{1,250}+)\n[ \t]*+-{3,}+[ \t]*+$", re.MULTILINE)
FILE_NAME = re.compile(r"\S*\w\.\w++\s*+")
BARE_NAME = re.compile(r"^[ \t-]*+[\w-]++\.[MP]\.[0-9]++\.[A-Z]++\.\w++[ \t-]*+$", re.MULTILINE)
RULE = re.compile(r"^[ \t]*+-{3,}+[ \t]*+$", re.MULTILINE)
OWN_PATTERN = re.compile(r"\(\?:\^\|\\n\)(-{10,}+)\\n\.\*\\n\1\\n")
LONGEST_PATTERN = 500
MOST_REPEATS = 10_000
PATTERN_SECONDS = 0.25
FURTHEST_DRIFT = 2_000


@dataclass(frozen=True, slots=True)
class Section:
    name: str  # what its header says, if anything
    start: int
    end: int


def own_pattern(rule: str) -> str:
    """Our headers take the line break before them along, so that each text lies between two exactly as it was."""
    return rf"(?:^|\n){rule}\n.*\n{rule}\n"


def is_own_pattern(pattern: str) -> bool:
    return OWN_PATTERN.fullmatch(pattern) is not None


def find_sections(text: str, pattern: str, marked: list[int]) -> list[Section]:
    """What lies before the first header, then what follows each header. `marked` has where parts start, in order."""
    if is_own_pattern(pattern):
        return _between(_matches(re.compile(pattern), text), text)
    headers = (
        _run_pattern(pattern, text) or _name_headers(text, marked) or _matches(BARE_NAME, text) or _matches(RULE, text)
    )
    return [_trimmed(section, text) for section in _between(headers, text)]


def _matches(pattern: re.Pattern[str], text: str) -> list[Span]:
    return [found.span() for found in pattern.finditer(text)]


def _name_headers(text: str, marked: list[int]) -> list[Span]:
    """Names between two lines of dashes, unless they are short references with one such line above each."""
    found = list(NAME_HEADER.finditer(text))
    headers = [each.span() for each in found]
    if all(FILE_NAME.fullmatch(each[1]) for each in found):
        return headers
    is_marked = any(bisect_left(marked, start) < bisect_left(marked, end) for start, end in headers)
    return [] if is_marked or len(RULE.findall(text)) > 2 * len(headers) else headers


def _run_pattern(pattern: str, text: str) -> list[Span]:
    """The matches of a file's own pattern; none if it is not valid, or would be costly to compile or to run."""
    if not pattern.strip() or not _is_cheap_to_compile(pattern):
        return []
    try:
        matches = regex.finditer(pattern, text, timeout=PATTERN_SECONDS)
        return sorted(found.span() for found in matches if found[0])
    except Exception:  # on odd patterns the package raises nearly anything, besides its error and TimeoutError
        return []


def _is_cheap_to_compile(pattern: str) -> bool:
    """Compiling has no timeout, and unrolls repeats. Verbose mode could hide their counts; recursion eats memory."""
    if len(pattern) > LONGEST_PATTERN or re.search(r"\(\?(?![:=!>]|<[=!]|[ims]+[:)])", pattern):
        return False
    counts = [int(count) + 1 for count in re.findall(r"\{(\d+)", pattern)]
    return math.prod(counts) << pattern.count(")+") <= MOST_REPEATS


def _between(headers: list[Span], text: str) -> list[Section]:
    ends = [*(start for start, _ in headers), len(text)]
    named = [("", 0), *((text[start:end].strip("-=*# \t\n"), end) for start, end in headers)]
    return [Section(name, start, max(start, end)) for (name, start), end in zip(named, ends, strict=True)]


def _trimmed(section: Section, text: str) -> Section:
    content = text[section.start : section.end]
    start = section.end - len(content.lstrip())
    return Section(section.name, start, start + len(content.strip()))


class LabelFinder:
    """Checks offsets against labels, which may have lost their line breaks or been escaped twice."""

    def __init__(self, text: str) -> None:
        self.text = text

    @cached_property
    def squeezed(self) -> str:
        return "".join(self.text.split())

    @cached_property
    def offsets(self) -> list[int]:
        """Where each character of the squeezed text lies in the whole one."""
        return [offset for offset, character in enumerate(self.text) if not character.isspace()]

    def locate(self, label: str, start: int, end: int) -> Span | None:
        """The span itself if it holds the label, else the one nearby that clearly does."""
        if 0 <= start <= end == start + len(label) and self.text.startswith(label, start):
            return start, end
        if not -FURTHEST_DRIFT <= start <= len(self.text) + FURTHEST_DRIFT:
            return None
        squeezed = "".join(label.split())
        first, last = bisect_left(self.offsets, start), bisect_left(self.offsets, end)
        for spelling in dict.fromkeys([squeezed, sgml.unescape(squeezed), squeezed.replace('"', "&quot;")]):
            if spelling and (place := self._nearest(spelling, first)) is not None:
                if (place, place + len(spelling)) == (first, last):
                    return max(start, 0), min(end, len(self.text))
                return self.offsets[place], self.offsets[place + len(spelling) - 1] + 1
        return None

    def _nearest(self, label: str, place: int) -> int | None:
        """The nearest occurrence, unless the one on the other side is nearly as near."""
        after = self.squeezed.find(label, place, place + FURTHEST_DRIFT + len(label))
        # Backwards through a reversed copy, since `rfind` is not linear.
        behind = self.squeezed[max(0, place - FURTHEST_DRIFT) : place + len(label) - 1]
        back = behind[::-1].find(label[::-1])
        before = max(0, place - FURTHEST_DRIFT) + len(behind) - back - len(label) if back >= 0 else -1
        found = sorted((abs(each - place), each) for each in (before, after) if each >= 0)
        if not found or (len(found) == 2 and 2 * found[0][0] >= found[1][0]):
            return None
        return found[0][1]
