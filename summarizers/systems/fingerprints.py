"""Knows a topic again by its documents' words, whatever its name and however the text is cut into files."""

import heapq
import zlib
from collections.abc import Sequence
from functools import lru_cache

from annotation.text.tokens import space_tokens
from summarizers.systems.cluster import Cluster

# The smallest hashes of its runs of words. Two such samples estimate how much two texts share (Broder's MinHash).
Fingerprint = frozenset[int]

SAMPLE = 48
RUN = 5
SAME_ABOVE = 0.6


def fingerprint(cluster: Cluster) -> Fingerprint:
    return sample_of(tuple(" ".join(document.paragraphs) for document in cluster.documents))


@lru_cache(2)  # neighbouring topics often ask about the same documents
def sample_of(texts: tuple[str, ...]) -> Fingerprint:
    hashes: set[int] = set()
    for text in texts:
        tokens = space_tokens(text, "").encode().split()
        runs = zip(*(tokens[start:] for start in range(min(RUN, len(tokens)))), strict=False)
        hashes.update(map(zlib.crc32, map(b" ".join, runs)))
    return frozenset(heapq.nsmallest(SAMPLE, hashes))


def are_same(one: Fingerprint, other: Fingerprint) -> bool:
    if one.isdisjoint(other):
        return False
    sample = sorted(one | other)[:SAMPLE]
    return len((one & other).intersection(sample)) > SAME_ABOVE * len(sample)


def folds_of(fingerprints: Sequence[Fingerprint], most: int) -> list[list[int]]:
    """Parts topics, given by index, for cross-validation. Those with the same documents stay together."""
    groups: list[list[int]] = []
    for index, mark in enumerate(fingerprints):
        alike = [group for group in groups if any(are_same(mark, fingerprints[other]) for other in group)]
        groups = [group for group in groups if group not in alike]
        groups.append([*(other for group in alike for other in group), index])
    folds: list[list[int]] = [[] for _ in groups[:most]]
    for group in sorted(groups, key=len, reverse=True):
        min(folds, key=len).extend(group)
    return [sorted(fold) for fold in folds]
