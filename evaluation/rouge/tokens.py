"""From texts to arrays of token numbers."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import accumulate, count
from typing import NamedTuple

import numpy as np

from evaluation.rouge.arrays import Ints, blocks, offsets
from evaluation.rouge.vocabulary import PACKED_BYTES, Vocabulary

BLOCK_BYTES = 1 << 17  # few enough to stay in the processor's cache
SPACE, LINE_FEED = b" \n"
DROPPED = -1
# The script keeps a-z and 0-9, and lowers A-Z. Every other byte separates tokens.
SCRIPT_BYTES = bytes(byte if bytes([byte]).isalnum() or byte == LINE_FEED else SPACE for byte in range(256)).lower()


class Tokenizer(NamedTuple):
    """How bytes become tokens. The defaults are the script's."""

    stem: Callable[[list[bytes]], list[bytes]] = list
    stop_words: frozenset[bytes] = frozenset()
    table: bytes | None = SCRIPT_BYTES  # None for texts that are already tokens, spaces and line feeds


class Texts(NamedTuple):
    """Many texts as one array of token numbers, each below `vocabulary`."""

    tokens: Ints
    vocabulary: int
    bounds: Ints  # text i is tokens[bounds[i]:bounds[i + 1]]
    lengths: Ints
    line_bounds: Ints  # like bounds, if lines were asked for. Some lines may be empty.


def tokenize(texts: Sequence[bytes], tokenizer: Tokenizer, with_lines: bool) -> Texts:
    vocabulary = Vocabulary()
    byte_bounds = np.array([0, *accumulate([len(text) + 1 for text in texts])])
    bounds: Ints = np.zeros(len(texts) + 1, np.intp)
    token_blocks, line_blocks = [], [bounds[:1]]
    for first, last in blocks(byte_bounds, BLOCK_BYTES):
        block = b"\n".join([b"", *texts[first:last], b" " * PACKED_BYTES]).translate(tokenizer.table)
        characters = np.frombuffer(block, np.uint8)
        inside = characters > SPACE
        # With the block's first line feed left out, edges are the tokens' starts and ends in turn.
        edges = (inside[1:] != inside[:-1]).nonzero()[0]
        starts = edges[::2].copy()
        token_blocks.append(vocabulary.number(block[1:], starts, edges[1::2]))
        bounds[first : last + 1] = (
            starts.searchsorted(byte_bounds[first : last + 1] - byte_bounds[first]) + bounds[first]
        )
        if with_lines:
            line_blocks.append(starts.searchsorted((characters == LINE_FEED).nonzero()[0]) + bounds[first])

    stem_numbers, stems = number_stems(list(vocabulary.numbers), tokenizer)
    tokens = np.concatenate([stem_numbers.take(words) for words in token_blocks])
    line_bounds: Ints = np.concatenate(line_blocks)
    if tokenizer.stop_words:
        kept = tokens != DROPPED
        moved = offsets(kept)
        tokens, bounds, line_bounds = tokens[kept], moved[bounds], moved[line_bounds]
    return Texts(tokens, stems, bounds, bounds[1:] - bounds[:-1], line_bounds)


def number_stems(words: list[bytes], tokenizer: Tokenizer) -> tuple[Ints, int]:
    """The number of each word's stem, and how many stems there are."""
    stems: defaultdict[bytes, int] = defaultdict(count().__next__)
    numbers = np.fromiter(map(stems.__getitem__, tokenizer.stem(words)), np.int32, len(words))
    if tokenizer.stop_words:
        numbers[[number for number, word in enumerate(words) if word in tokenizer.stop_words]] = DROPPED
    return numbers, len(stems)


def dropped_share(texts: Sequence[bytes]) -> float:
    """The share of letters that the script drops. Bytes that are not UTF-8 count as letters of an older encoding."""
    if all(map(bytes.isascii, texts)):
        return 0
    everything = np.frombuffer(b"".join(texts), np.uint8)
    others = everything.compress(everything > 127).tobytes().decode(errors="replace")
    dropped = sum(map(str.isalpha, others)) + others.count("\ufffd")
    if not dropped:
        return 0
    lowered = everything | 32
    return dropped / (dropped + int(np.count_nonzero((lowered >= ord("a")) & (lowered <= ord("z")))))
