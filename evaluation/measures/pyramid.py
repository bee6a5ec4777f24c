"""Pyramid scores, as NIST computed them for DUC and TAC."""

from collections.abc import Collection, Hashable, Iterable, Mapping
from dataclasses import dataclass
from statistics import fmean
from typing import TypeVar

Scu = TypeVar("Scu", bound=Hashable)
Reference = TypeVar("Reference", bound=Hashable)


@dataclass(frozen=True, slots=True)
class PyramidScore:
    modified: float
    original: float  # means something only where the peer's non-matching units were marked
    scus: int
    repeats: int


def average_scu_count(weights: Iterable[int], references: int) -> int:
    """The SCUs in an average reference, rounded half up as in the official scores, where `round` goes to even."""
    return (2 * sum(weights) + references) // (2 * references) if references else 0


def ideal_weight(weights: Iterable[int], count: int) -> int:
    """The most that a summary of so many SCUs can weigh."""
    return sum(sorted(weights, reverse=True)[:count])


def score_peer(weights: Mapping[Scu, int], references: int, marks: Iterable[Scu | None]) -> PyramidScore:
    """`marks` has one entry for each marked unit of the peer: its SCU, or None if it matches none.

    The modified score is not capped: a peer that says more than an average reference can pass 1.
    """
    units = list(marks)
    matches = [scu for scu in units if scu is not None]
    found = set(matches)
    weight = sum(weights[scu] for scu in found)
    return PyramidScore(
        modified=_share_of_ideal(weight, weights.values(), average_scu_count(weights.values(), references)),
        original=_share_of_ideal(weight, weights.values(), len(units)),
        scus=len(found),
        repeats=len(matches) - len(found),
    )


def _share_of_ideal(weight: int, weights: Iterable[int], count: int) -> float:
    ideal = ideal_weight(weights, count)
    return weight / ideal if ideal else 0.0


def jackknifed_peer(
    contributors: Mapping[Scu, Collection[Reference]], references: Collection[Reference], marks: Iterable[Scu | None]
) -> float | None:
    """The mean modified score over the pyramids that each leave one reference out.

    `contributors` gives the references that express each SCU. None where there are no such pyramids.
    """
    if not _can_jackknife(contributors, references):
        return None
    units = list(marks)
    return fmean(_without(left_out, contributors, len(references), units) for left_out in references)


def jackknifed_reference(
    contributors: Mapping[Scu, Collection[Reference]], references: Collection[Reference], author: Reference
) -> float | None:
    """The modified score of one of the pyramid's own references against the pyramid of the others."""
    if not _can_jackknife(contributors, references):
        return None
    expressed = [scu for scu, authors in contributors.items() if author in authors]
    return _without(author, contributors, len(references), expressed)


def _can_jackknife(contributors: Mapping[Scu, Collection[Reference]], references: Collection[Reference]) -> bool:
    return len(references) > 1 and any(contributors.values())


def _without(
    left_out: Reference, contributors: Mapping[Scu, Collection[Reference]], references: int, marks: Iterable[Scu | None]
) -> float:
    weights = {scu: len(set(authors) - {left_out}) for scu, authors in contributors.items()}
    return score_peer(weights, references - 1, marks).modified
