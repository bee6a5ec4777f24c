"""Finds documents that repeat each other, such as the versions of one wire story."""

import re
from collections.abc import Mapping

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
    # Imported here because every command loads the URLs, and few need these.
    import numpy as np
    from scipy.sparse import csr_array

    if not texts:
        return {}
    hashes = [np.array(phrases(text), dtype=np.int64) for text in texts.values()]
    sizes = np.array([len(each) for each in hashes])
    distinct, columns = np.unique(np.concatenate(hashes), return_inverse=True)
    rows = np.repeat(np.arange(len(texts)), sizes)
    holds = csr_array((np.ones(len(rows), dtype=np.int32), (rows, columns)), shape=(len(texts), len(distinct)))
    shared = (holds @ holds.T).tocoo()
    shares = shared.data / np.minimum(sizes[shared.row], sizes[shared.col])
    close = np.flatnonzero((shares >= LEAST_SHARE) & (shared.row != shared.col))
    close = close[np.argsort(-shares[close], kind="stable")]
    ids = list(texts)
    twins: dict[int, list[int]] = {}
    for one, other in zip(shared.row[close].tolist(), shared.col[close].tolist(), strict=True):
        twins.setdefault(ids[one], []).append(ids[other])
    return {one: others[:MOST_TWINS] for one, others in twins.items()}
