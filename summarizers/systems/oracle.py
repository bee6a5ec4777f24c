"""The extract that shares the most bigrams with the references, as ROUGE-2 counts them, by an integer program."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from evaluation import rouge
from summarizers.systems.interface import Cluster, Line, Setup, System, extracted

Bigram = tuple[str, str]

# A limit on the search's steps, not on its time, so that the result does not depend on the machine's load.
MOST_NODES = 500


def oracle(cluster: Cluster, setup: Setup) -> list[Line]:
    tokens = rouge.Rouge("rouge-2", language=cluster.language).tokens
    # A summary's nth use of a bigram is a hit in each reference that has it n times or more.
    hits = Counter(
        (bigram, nth)
        for reference in setup.references
        for bigram, count in Counter(pairwise(tokens(reference))).items()
        for nth in range(count)
    )
    held = {
        sentence: found
        for sentence in cluster.sentences
        if sentence.words <= cluster.word_limit
        and (found := Counter(bigram for bigram in pairwise(tokens(sentence.text)) if (bigram, 0) in hits))
    }
    if not held:
        return extracted(cluster.sentences[:1] if hits else [])
    taken = solve(list(held.values()), [sentence.words for sentence in held], hits, cluster.word_limit)
    return extracted(sentence for sentence, is_taken in zip(held, taken, strict=True) if is_taken)


def solve(
    held: Sequence[Counter[Bigram]], words: Sequence[int], hits: Counter[tuple[Bigram, int]], limit: int
) -> list[bool]:
    """Whether to take each sentence. A bigram has a variable for each use, and no more uses than the summary holds."""
    from scipy.optimize import Bounds, LinearConstraint, milp
    from scipy.sparse import coo_array

    rows = {bigram: row for row, bigram in enumerate(dict.fromkeys(key for found in held for key in found), 1)}
    uses = [use for use in hits if use[0] in rows]
    entries = [
        *((0, column, length) for column, length in enumerate(words)),
        *((rows[bigram], column, -count) for column, found in enumerate(held) for bigram, count in found.items()),
        *((rows[bigram], column, 1) for column, (bigram, _) in enumerate(uses, len(held))),
    ]
    row, column, value = np.array(entries, np.int32).T
    solution = milp(
        [0] * len(held) + [-hits[use] for use in uses],
        integrality=1,
        bounds=Bounds(0, 1),
        constraints=LinearConstraint(coo_array((value, (row, column))), ub=[limit] + [0] * len(rows)),
        options={"node_limit": MOST_NODES},
    )
    return [bool(share > 0.5) for share in solution.x[: len(held)]]


ORACLE = System(
    oracle,
    "The best extract given the references: an upper bound for ROUGE-2, which only organizers see.",
    reads_references=True,
)
