"""Hits for ROUGE-N, -S and -SU.

Each gram becomes one integer: its group, then its tokens, then the text that holds it. Sorting brings together the
texts of a group that share a gram, for many groups at once.
"""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from evaluation.rouge.arrays import Floats, Ints, blocks, offsets, ranges, run_bounds
from evaluation.rouge.measures import Measure
from evaluation.rouge.pairing import Pairing
from evaluation.rouge.tokens import Texts

Tally = tuple[Ints, Ints]  # distinct keys in order, and how often each occurs
BLOCK_TOKENS = 1 << 14  # few enough to stay in the processor's cache
MOST_SKIP_BIGRAMS = 1 << 21  # at a time, since without a gap limit they grow with the square of a text's length


def gram_totals(measure: Measure, lengths: Ints) -> Ints:
    """How many grams a text of each length has."""
    if measure.kind == "N":
        return np.maximum(lengths - (measure.size - 1), 0)
    followed = np.maximum(lengths - 1, 0)
    reach = followed if measure.size < 0 else np.minimum(followed, measure.size + 1)
    skip_bigrams: Ints = reach * lengths - reach * (reach + 1) // 2
    return skip_bigrams + followed if measure.kind == "SU" else skip_bigrams


def gram_hits(measures: Sequence[Measure], texts: Texts, pairing: Pairing) -> Floats:
    """For each measure and pair, the grams that peer and model share."""
    hits = np.zeros((len(measures), len(pairing.peers)))
    # Empty texts count too, so that a block's texts and groups always leave enough bits for its grams.
    token_bounds = offsets(texts.lengths[pairing.members] + 1)[pairing.group_bounds]
    for first, last in blocks(token_bounds, BLOCK_TOKENS):
        block = Block(texts, pairing, first, last)
        for measure, row in zip(measures, hits[:, pairing.pair_bounds[first] : pairing.pair_bounds[last]], strict=True):
            for keys, counts in block.tallies(measure):
                row += block.shared(keys, counts)
    return hits


def renumber(values: Ints) -> tuple[Ints, int]:
    """The smallest numbers that tell the values apart, and how many they are."""
    distinct, numbers = np.unique(values, return_inverse=True)
    return numbers, len(distinct)


def merged_tally(pieces: Iterable[Ints]) -> Tally:
    keys, counts = np.concatenate([np.unique(piece, return_counts=True) for piece in pieces], axis=1)
    distinct, places = np.unique(keys, return_inverse=True)
    return distinct, np.bincount(places, counts).astype(np.intp)


class Block:
    """The texts of some consecutive groups."""

    def __init__(self, texts: Texts, pairing: Pairing, first: int, last: int) -> None:
        bounds = pairing.group_bounds[first : last + 1]
        places = slice(bounds[0], bounds[-1])
        members = pairing.members[places]
        lengths = texts.lengths[members]
        self.vocabulary = texts.vocabulary
        self.tokens: Ints = texts.tokens.take(ranges(texts.bounds[members], lengths)).astype(np.int64)
        self.following = lengths.cumsum().repeat(lengths) - np.arange(1, len(self.tokens) + 1)

        self.is_model = pairing.is_model[places].astype(bool)
        self.pair_shares = pairing.pair_shares[places] - pairing.pair_bounds[first] * ~self.is_model
        self.pair_count = int(pairing.pair_bounds[last] - pairing.pair_bounds[first])

        self.text_bits = len(members).bit_length()
        self.gram_bits = 63 - self.text_bits - (last - first).bit_length()
        groups = np.arange(last - first).repeat(bounds[1:] - bounds[:-1])
        self.owners = (groups << (self.gram_bits + self.text_bits) | np.arange(len(members))).repeat(lengths)
        if self.vocabulary**2 >> self.gram_bits:
            self.tokens, self.vocabulary = renumber(self.tokens)

    def tallies(self, measure: Measure) -> Iterator[Tally]:
        """The measure's grams, in parts that have none in common."""
        if measure.kind == "N":
            yield self.tally(self.ngram_keys(measure.size))
        else:
            yield from self.skip_bigram_tallies(measure.size)
        if measure.kind == "SU":
            yield self.tally(self.ngram_keys(1)[self.following > 0])  # the script leaves out each text's last token

    def ngram_keys(self, size: int) -> Ints:
        grams, kinds = self.tokens, self.vocabulary
        for offset in range(1, min(size, len(self.tokens))):
            if kinds * self.vocabulary >> self.gram_bits:
                grams, kinds = renumber(grams)
            grams = grams[:-1] * self.vocabulary + self.tokens[offset:]
            kinds *= self.vocabulary
        keys = grams << self.text_bits | self.owners[: len(grams)]
        return keys if size == 1 else keys[self.following[: len(grams)] >= size - 1]

    def skip_bigram_tallies(self, gap: int) -> Iterator[Tally]:
        reach = self.following if gap < 0 else np.minimum(self.following, gap + 1)
        heads = self.tokens * self.vocabulary << self.text_bits | self.owners
        tails = self.tokens << self.text_bits

        def keys(starts: Ints) -> Ints:
            return tails.take(ranges(starts + 1, reach[starts])) + heads[starts].repeat(reach[starts])

        parts = int(reach.sum()) // MOST_SKIP_BIGRAMS + 1
        for part in range(parts):
            starts = (self.tokens % parts == part).nonzero()[0]
            pieces = list(blocks(offsets(reach[starts]), 2 * MOST_SKIP_BIGRAMS))
            # A part outgrows its share when one word makes up much of a long text.
            yield merged_tally(keys(starts[i:j]) for i, j in pieces) if len(pieces) > 1 else self.tally(keys(starts))

    def tally(self, keys: Ints) -> Tally:
        """Leaves out the many grams that occur only once in their group, and so cannot be hits."""
        keys.sort()
        repeated = np.zeros(len(keys) + 1, bool)
        np.less(keys[1:] ^ keys[:-1], 1 << self.text_bits, out=repeated[1:-1])
        keys = keys.compress(repeated[1:] | repeated[:-1])
        bounds = run_bounds(keys)
        return keys.take(bounds[:-1]), bounds[1:] - bounds[:-1]

    def shared(self, keys: Ints, counts: Ints) -> "Floats | Ints":
        """For each pair, the sum over grams of the smaller of its two counts."""
        holders = keys & (1 << self.text_bits) - 1

        # Within a gram's run the models come first. Each is matched with the peers that end the run.
        runs = run_bounds(keys >> self.text_bits)
        is_model = self.is_model.take(holders)
        models_before = offsets(is_model).take(runs)
        model_counts = models_before[1:] - models_before[:-1]
        first_peers = runs[:-1] + model_counts
        peer_counts = (runs[1:] - first_peers).repeat(model_counts)
        peers = ranges(first_peers.repeat(model_counts), peer_counts)
        models = is_model.nonzero()[0].repeat(peer_counts)

        shares = self.pair_shares.take(holders)
        smaller = np.minimum(counts.take(peers), counts.take(models))
        return np.bincount(shares.take(peers) + shares.take(models), smaller, self.pair_count)
