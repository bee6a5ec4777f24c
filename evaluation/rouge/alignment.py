"""The script's longest common subsequence, weighted or not, for thousands of sentence pairs at once.

Arrays have one column per sentence pair. The table of each is filled one anti-diagonal at a time, since the cells
of an anti-diagonal do not depend on each other.
"""

from collections.abc import Iterator

import numpy as np

from annotation.errors import InputError
from evaluation.rouge.arrays import Floats, Ints, power

BATCH_CELLS = 1 << 21
LONGEST_SENTENCES = 25_000  # two of these need a table of 600 MiB
# The way back from a cell. The first two are the values of `above >= beside`.
BACK_IN_PEER, BACK_IN_MODEL, MATCH, STOP = range(4)


def matched_positions(
    tokens: Ints, model_starts: Ints, model_lengths: Ints, peer_starts: Ints, peer_lengths: Ints, weight: float
) -> Iterator[tuple[Ints, Ints]]:
    """Aligns each pair of sentences. Yields matches as numbers of pairs and positions in their model sentences."""
    for batch in batches(np.arange(len(model_starts)), model_lengths, peer_lengths):
        heights, widths = model_lengths[batch], peer_lengths[batch]
        models = padded(tokens, model_starts[batch], heights, -1)
        peers = padded(tokens, peer_starts[batch], widths, -2)
        columns, positions = trace_back(fill(models, peers, weight), heights, widths)
        yield batch[columns], positions


def batches(pairs: Ints, heights: Ints, widths: Ints) -> Iterator[Ints]:
    """Splits the pairs into batches of like shape, so that little of the work is spent on padding."""
    room = max(BATCH_CELLS // (int(heights.max() + 1) * int(widths.max() + 1)), 1)
    if len(pairs) <= room:
        yield pairs
        return
    sides = heights if heights.max() * widths.min() > widths.max() * heights.min() else widths
    if sides.min() == sides.max():
        yield from (pairs[first : first + room] for first in range(0, len(pairs), room))
        return
    shorter = sides <= sides.sum() // len(sides)
    for half in (shorter.nonzero()[0], (~shorter).nonzero()[0]):
        yield from batches(pairs.take(half), heights.take(half), widths.take(half))


def padded(tokens: Ints, starts: Ints, lengths: Ints, padding: int) -> Ints:
    rows = np.arange(lengths.max())[:, None]
    sentences = tokens.take(starts + rows, mode="clip")
    np.putmask(sentences, rows >= lengths, padding)
    return sentences


def fill(models: Ints, peers: Ints, weight: float) -> Ints:
    """The way back from each cell, indexed by model position, peer position and pair. Positions count from 1."""
    (height, pairs), width = models.shape, len(peers)
    if height * width > LONGEST_SENTENCES**2:
        cause = f"ROUGE-L and -W cannot align a line of {height:,} tokens with one of {width:,}."
        raise InputError(f"{cause} Put each sentence on a line of its own.")
    ways = np.full((height + 1, width + 1, pairs), STOP, np.uint8)
    cells = ways.reshape(-1, pairs)
    worth = run_worth(min(height, width), weight)
    # The last three anti-diagonals, indexed by model position: values, and lengths of the runs of matches.
    older, previous, current = np.zeros((3, height + 1, pairs), worth.dtype)
    older_runs, previous_runs, runs = np.zeros((3, height + 1, pairs), np.min_scalar_type(len(worth)))
    reversed_peers = peers[::-1].copy()
    for diagonal in range(2, height + width + 1):
        low, high = max(1, diagonal - width), min(height, diagonal - 1) + 1
        above, beside, values = previous[low - 1 : high - 1], previous[low:high], current[low:high]
        np.maximum(above, beside, out=values)
        way = (above >= beside).view(np.uint8)

        equal = models[low - 1 : high - 1] == reversed_peers[width - diagonal + low : width - diagonal + high]
        matches = equal.ravel().nonzero()[0]
        way.put(matches, MATCH)
        cells[low * width + diagonal : (high - 1) * width + diagonal + 1 : width] = way
        if weight == 1:
            values.put(matches, older[low - 1 :].take(matches) + 1)
        else:
            run = older_runs[low - 1 :].take(matches)
            values.put(matches, older[low - 1 :].take(matches) + worth[1:].take(run) - worth.take(run))
            runs[low:high] = 0
            runs[low:high].put(matches, run + 1)
        older, previous, current = previous, current, older
        older_runs, previous_runs, runs = previous_runs, runs, older_runs
    return ways


def run_worth(longest: int, weight: float) -> "Floats | Ints":
    """What a run of matches of each length is worth. Unweighted values fit in small integers, which are faster."""
    lengths = np.arange(longest + 1, dtype=np.min_scalar_type(longest))
    return lengths if weight == 1 else power(lengths, weight)


def trace_back(ways: Ints, heights: Ints, widths: Ints) -> tuple[Ints, Ints]:
    """Walks back from the ends of both sentences. Returns the column and the model position (from 0) of each match."""
    _, row_length, pairs = ways.shape
    row = row_length * pairs
    strides = np.array([pairs, row, row + pairs, 0])
    cells = heights * row + widths * pairs + np.arange(pairs)
    matches = []
    while (way := ways.take(cells)).min() != STOP:
        matches.append(cells[way == MATCH])
        cells -= strides.take(way)
    matched = np.concatenate(matches)
    return matched % pairs, matched // row - 1
