"""The members of the ROUGE family, and their names."""

import re
from typing import Literal, NamedTuple

from annotation.errors import InputError

NAME = re.compile(r"rouge-?(?:([1-9][0-9]?)|(l)|(w)(?:-([1-4](?:\.[0-9]+)?))?|(su?)([0-9]{1,4}|\*))")
USUAL_WEIGHT = "1.2"
# What a campaign may add to NIST's measures, with their labels.
EXTRA_MEASURES = {"rouge-3": "ROUGE-3", "rouge-4": "ROUGE-4", "rouge-l": "ROUGE-L", "rouge-w": "ROUGE-W"}


class Measure(NamedTuple):
    label: str  # as the script prints it
    kind: Literal["N", "S", "SU", "L", "W"]
    size: int = 0  # tokens in an n-gram, or the most that a skip-bigram skips (negative: no limit)
    weight: float = 1.0

    @property
    def aligns_sentences(self) -> bool:
        return self.kind in ("L", "W")


LCS = Measure("ROUGE-L", "L")


def ngrams(size: int) -> Measure:
    return Measure(f"ROUGE-{size}", "N", size)


def weighted_lcs(weight: str) -> Measure:
    return Measure(f"ROUGE-W-{weight}", "W", weight=float(weight))


def skip_bigrams(gap: str, unigrams: bool) -> Measure:
    kind: Literal["S", "SU"] = "SU" if unigrams else "S"
    size = int(float(gap))
    return Measure(f"ROUGE-{kind}{gap if size >= 0 else '*'}", kind, size)


def parse_measure(name: str) -> Measure:
    found = NAME.fullmatch(name.lower()) if isinstance(name, str) else None
    if not found:
        raise InputError(
            f"Unknown measure {name!r}. Names look like rouge-2, rouge-l, rouge-w, rouge-w-1.5, rouge-s4, rouge-su4 "
            "and rouge-su*."
        )
    size, lcs, weighted, weight, skip, gap = found.groups()
    if size:
        return ngrams(int(size))
    if lcs:
        return LCS
    if weighted:
        return weighted_lcs(weight or USUAL_WEIGHT)
    return skip_bigrams(gap.replace("*", "-1"), unigrams=skip == "su")
