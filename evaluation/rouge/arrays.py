"""Small array tools that the engine shares."""

from bisect import bisect_right
from collections.abc import Iterator
from typing import Any, TypeAlias

import numpy as np

Ints: TypeAlias = np.ndarray[Any, np.dtype[np.integer[Any]]]
Floats: TypeAlias = np.ndarray[Any, np.dtype[np.float64]]
Bools: TypeAlias = np.ndarray[Any, np.dtype[np.bool]]
Strings: TypeAlias = np.ndarray[Any, np.dtype[np.object_]]

# glibc gives freed arrays back to the system, and then pays page faults for the next ones, which doubles our time.
# Freeing one large block makes it keep memory up to that size (see M_MMAP_THRESHOLD in mallopt(3)).
np.empty(1 << 24, np.uint8)


def offsets(lengths: "Ints | Bools") -> Ints:
    """Where each of these stretches starts when they are laid end to end, and where the last one ends."""
    bounds = np.zeros(len(lengths) + 1, np.intp)
    np.add.accumulate(lengths, out=bounds[1:])
    return bounds


def ranges(starts: Ints, lengths: Ints) -> Ints:
    """`range(start, start + length)` for each start and length, laid end to end."""
    indices: Ints = (starts + lengths - np.add.accumulate(lengths)).repeat(lengths)
    indices += np.arange(len(indices))
    return indices


def run_bounds(values: Ints) -> Ints:
    """Where each run of equal values starts, and where the last one ends."""
    changes = np.empty(len(values) + 1, bool)
    changes[0] = changes[-1] = True
    np.not_equal(values[1:], values[:-1], out=changes[1:-1])
    return changes.nonzero()[0]


def blocks(bounds: Ints, size: int) -> Iterator[tuple[int, int]]:
    """Cuts the items between these bounds into consecutive blocks, each within the size or else a single item."""
    first = 0
    while first < len(bounds) - 1:
        last = max(bisect_right(bounds, bounds[first] + size) - 1, first + 1)
        yield first, last
        first = last


def round5(values: Floats) -> Floats:
    """What C's `%.5f` would print, read back."""
    scaled = values * 1e5
    whole = np.rint(scaled)
    rounded: Floats = whole / 1e5
    # The product is itself rounded, so near a tie only decimal arithmetic knows the side.
    for index in (abs(scaled - whole) > 0.499999).ravel().nonzero()[0]:
        rounded.flat[index] = round(values.item(index), 5)
    return rounded


def ratio(above: Floats, below: Floats) -> Floats:
    """The quotients, with 0 for a zero denominator."""
    quotients: Floats = np.divide(above, below, out=np.zeros(below.shape), where=below != 0)
    return quotients


def power(values: "Floats | Ints", exponent: float) -> Floats:
    """By C's `pow`, as in Perl. numpy's own can differ in the last bit."""
    return np.array([value**exponent for value in values.ravel().tolist()], float).reshape(values.shape)
