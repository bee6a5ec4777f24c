"""Finds documents that repeat each other, such as the versions of one wire story."""

import re
from collections.abc import Mapping

import numpy as np

PHRASE_WORDS = 4
LEAST_SHARE = 0.6  # of the shorter text's phrases, so that a shortened copy is found too
COMPARED_CHARACTERS = 20_000
MOST_TWINS = 20
WORD = re.compile(r"\w+")


def phrases(text: str) -> list[int]:
    words = WORD.findall(text[:COMPARED_CHARACTERS].casefold())
    shifted = (words[start:] for start in range(min(PHRASE_WORDS, len(words))))
    return list(set(map(hash, zip(*shifted, strict=False))))


def near_duplicates(texts: Mapping[int, str]) -> dict[int, list[int]]:
    """For each text that has any, its near-duplicates, the closest first."""
    if not texts:
        return {}
    hashes = [np.sort(np.array(phrases(text), dtype=np.int64)) for text in texts.values()]
    ids, sizes = np.array(list(texts)), np.array([len(each) for each in hashes])
    # An inverted index: all phrases in order, and beside each the text that holds it.
    order = np.argsort(index := np.concatenate(hashes))
    index, holders = index[order], np.repeat(np.arange(len(ids)), sizes)[order]
    twins = {}
    for row, own in enumerate(hashes):
        starts = index.searchsorted(own)
        lengths = index.searchsorted(own, side="right") - starts
        places = np.repeat(starts + lengths - lengths.cumsum(), lengths) + np.arange(lengths.sum())
        shares = np.bincount(holders[places], minlength=len(ids)) / np.minimum(sizes, len(own)).clip(min=1)
        shares[row] = 0
        if len(close := np.flatnonzero(shares >= LEAST_SHARE)):
            twins[int(ids[row])] = ids[close[np.argsort(-shares[close], kind="stable")][:MOST_TWINS]].tolist()
    return twins
