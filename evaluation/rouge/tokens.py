"""From texts to arrays of token numbers."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import count
from typing import NamedTuple

import numpy as np

from evaluation.rouge.arrays import Ints, blocks, offsets

BLOCK_BYTES = 1 << 21
SPACE, LINE_FEED = b" \n"
# The script keeps a-z and 0-9, and lowers A-Z. Every other byte separates tokens.
SCRIPT_BYTES = bytes(byte if bytes([byte]).isalnum() or byte == LINE_FEED else SPACE for byte in range(256)).lower()

# Tokens are compared as two 8-byte numbers. These masks keep the bytes that belong to a token of each length.
PACKED_BYTES = 16
HEAD_MASKS = np.array([256 ** min(length, 8) - 1 for length in range(PACKED_BYTES + 1)], np.uint64)
TAIL_MASKS = np.array([256 ** max(length - 8, 0) - 1 for length in range(PACKED_BYTES + 1)], np.uint64)
HASH_FACTOR = np.uint64(0x9E3779B97F4A7C15)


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
    line_bounds: Ints  # the same for lines, of which some may be empty

    def lengths(self, texts: Ints) -> Ints:
        return self.bounds[texts + 1] - self.bounds[texts]


def tokenize(texts: Sequence[bytes], tokenizer: Tokenizer) -> Texts:
    words: defaultdict[bytes, int] = defaultdict(count().__next__)
    byte_bounds = offsets(np.array([len(text) + 1 for text in texts], np.intp))
    token_blocks, text_ends, line_ends = [], [[0]], [[0]]
    done = 0
    for first, last in blocks(byte_bounds, BLOCK_BYTES):
        block = b"\n".join([b"", *texts[first:last], b" " * PACKED_BYTES]).translate(tokenizer.table)
        characters = np.frombuffer(block, np.uint8)
        inside = characters > SPACE
        edges = (inside[1:] != inside[:-1]).nonzero()[0]
        token_blocks.append(number_words(block[1:], edges[::2], edges[1::2], words))
        text_ends.append(edges.searchsorted(byte_bounds[first + 1 : last + 1] - byte_bounds[first]) // 2 + done)
        line_ends.append(edges.searchsorted((characters == LINE_FEED).nonzero()[0]) // 2 + done)
        done += len(edges) // 2
    unstemmed = Texts(np.concatenate(token_blocks), len(words), np.concatenate(text_ends), np.concatenate(line_ends))
    return stem_tokens(drop_stop_words(unstemmed, words, tokenizer), words, tokenizer)


def number_words(block: bytes, starts: Ints, ends: Ints, words: defaultdict[bytes, int]) -> Ints:
    """The number that `words` gives each token. Python sees only one of the tokens that numpy finds to be equal."""
    twins = find_twins(block, starts, ends - starts)
    chosen = (twins == np.arange(len(twins))).nonzero()[0]
    numbers = np.empty(len(twins), np.int32)
    spans = zip(starts[chosen].tolist(), ends[chosen].tolist(), strict=True)
    numbers[chosen] = [words[block[start:end]] for start, end in spans]
    return numbers.take(twins)


def find_twins(block: bytes, starts: Ints, lengths: Ints) -> Ints:
    """For each token, an equal token that stands for it. Long tokens and hash collisions stand for themselves."""
    windows = np.ndarray(len(block) - 7, "<u8", block, strides=(1,))
    head = windows[starts] & HEAD_MASKS.take(lengths, mode="clip")
    tail = windows[starts + 8] & TAIL_MASKS.take(lengths, mode="clip")
    bits = len(starts).bit_length() + 1
    slots = ((head + tail * HASH_FACTOR) * HASH_FACTOR >> np.uint64(64 - bits)).view(np.int64)
    own = np.arange(len(starts))
    table = np.empty(1 << bits, np.intp)
    table[slots] = own
    twins: Ints = table.take(slots)
    alone = (head.take(twins) != head) | (tail.take(twins) != tail) | (lengths >= PACKED_BYTES)
    np.copyto(twins, own, where=alone)
    return twins


def drop_stop_words(texts: Texts, words: dict[bytes, int], tokenizer: Tokenizer) -> Texts:
    if not tokenizer.stop_words:
        return texts
    kept = np.array([word not in tokenizer.stop_words for word in words], bool)[texts.tokens]
    moved = offsets(kept.astype(np.intp))
    return Texts(texts.tokens[kept], texts.vocabulary, moved[texts.bounds], moved[texts.line_bounds])


def stem_tokens(texts: Texts, words: dict[bytes, int], tokenizer: Tokenizer) -> Texts:
    stems: defaultdict[bytes, int] = defaultdict(count().__next__)
    numbers = np.fromiter(map(stems.__getitem__, tokenizer.stem(list(words))), np.int32, len(words))
    return Texts(numbers[texts.tokens], len(stems), texts.bounds, texts.line_bounds)
