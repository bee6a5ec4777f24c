"""Numbers the words of long texts without making a Python object of every token."""

from collections import defaultdict
from functools import cached_property
from itertools import count

import numpy as np

from evaluation.rouge.arrays import Ints

# A token is packed into two 8-byte numbers. Each mask keeps the bytes that belong to a token of that length.
PACKED_BYTES = 16
MASKS = np.array([divmod(256**length - 1, 2**64)[::-1] for length in range(PACKED_BYTES + 1)], "<u8")
HASH_FACTOR = np.uint64(0x9E3779B97F4A7C15)
SLOT_BITS = 17
FEW_TOKENS = 1000  # below this, a dictionary alone is faster


class Vocabulary:
    """A dictionary from words to numbers, behind a cache that numpy can search."""

    def __init__(self) -> None:
        self.numbers: defaultdict[bytes, int] = defaultdict(count().__next__)
        self.packed_words = np.zeros((1, 2), "<u8")  # by number; zeros, which no token equals, until cached

    @cached_property
    def slots(self) -> Ints:
        """For each hash, the number of the latest word that had it."""
        return np.zeros(1 << SLOT_BITS, np.int32)

    def number(self, block: bytes, starts: Ints, ends: Ints) -> Ints:
        """The number of each token. Whitespace parts the tokens, and at least PACKED_BYTES of it end the block."""
        if len(starts) < FEW_TOKENS:
            return self.look_up(block.split())
        lengths = ends - starts
        packed = pack(block, starts, lengths)
        hashes = ((packed[:, 0] + packed[:, 1] * HASH_FACTOR) * HASH_FACTOR >> np.uint64(64 - SLOT_BITS)).view(np.int64)
        numbers: Ints = self.slots.take(hashes)
        differences = self.packed_words.take(numbers, axis=0) ^ packed
        missed = ((differences[:, 0] | differences[:, 1]) != 0).nonzero()[0]

        # A token that fills its packed bytes may go on, so it is read from the block and never cached.
        fits = lengths[missed] < PACKED_BYTES
        short, long = missed[fits], missed[~fits]
        numbers[long] = self.look_up([block[i:j] for i, j in zip(starts[long], ends[long], strict=True)])
        words = packed.take(short, axis=0)
        numbers[short] = self.look_up(words.view(f"S{PACKED_BYTES}").ravel().tolist())
        self.remember(hashes[short], words, numbers[short])
        return numbers

    def look_up(self, words: list[bytes]) -> Ints:
        return np.fromiter(map(self.numbers.__getitem__, words), np.int32, len(words))

    def remember(self, hashes: Ints, packed: Ints, numbers: Ints) -> None:
        if len(self.numbers) > len(self.packed_words):
            self.packed_words = np.concatenate([self.packed_words, np.zeros((len(self.numbers), 2), "<u8")])
        self.packed_words[numbers] = packed
        self.slots[hashes] = numbers


def pack(block: bytes, starts: Ints, lengths: Ints) -> Ints:
    windows = np.ndarray(len(block) - PACKED_BYTES + 1, f"V{PACKED_BYTES}", block, strides=(1,))
    packed: Ints = windows[starts].view("<u8").reshape(-1, 2)
    packed &= MASKS.take(lengths, axis=0, mode="clip")
    return packed
