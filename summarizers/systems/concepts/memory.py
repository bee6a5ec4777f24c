"""What the training topics tell about single words and pairs: how common they are, and how apt to reach a summary."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from summarizers.systems.concepts.reading import Concepts
from summarizers.systems.postings import Floats

# An entry needs this many unrelated sets of documents, so that no name or phrase of one text is remembered.
FEWEST_SETS = 3
FEWEST_SETS_FOR_CUE = 8
SMOOTHING = 1.0
CUE_SMOOTHING = 2.0
CUE_SLOTS = 12
WEAKEST_LIFT = 0.1
UNKNOWN = (0.0, 0.0, 0.0)


@dataclass(frozen=True)
class Evidence:
    """One training topic's concepts."""

    document_set: int
    cues: frozenset[str]  # the words of its statement
    names: Sequence[str]
    reached: Floats  # the share of the references that hold each
    expected: Floats  # the same, as the concept's count alone would predict it
    written: frozenset[str]  # all concepts of the references


@dataclass(frozen=True)
class Memory:
    entries: Mapping[str, Sequence[float]]  # lift, commonness in documents, commonness in references
    cues: Mapping[str, Mapping[str, float]]  # further lift where the statement has a word such as "where" or "effects"

    def recall(self, concepts: Concepts, query: Iterable[str]) -> Floats:
        """The entry of each concept, and its lift from the statement's cues."""
        entries = np.array([self.entries.get(name, UNKNOWN) for name in concepts.numbers]).reshape(-1, len(UNKNOWN))
        tables = [self.cues[word] for word in sorted(set(query)) if word in self.cues]
        lift = np.zeros(len(concepts))
        for table in tables:
            known = [name for name in table if name in concepts.numbers]
            lift[concepts.known(known)] += [table[name] for name in known]
        return np.column_stack([entries, lift / np.sqrt(max(len(tables), 1))])

    def kind_of_question(self, query: Iterable[str]) -> Floats:
        """Whether there is a memory at all, and which of its commonest cues the statement has."""
        asked = set(query)
        slots = [cue in asked for cue in self.cues][:CUE_SLOTS]
        return np.array([bool(self.entries), *slots, *[False] * (CUE_SLOTS - len(slots))], float)


BLANK = Memory({}, {})


def cues_of(topics: Sequence[Evidence]) -> list[str]:
    """The words that mark a kind of statement, commonest first. One that most statements have marks nothing."""
    sets = count_sets((topic.document_set, topic.cues) for topic in topics)
    uses = Counter(cue for topic in topics for cue in topic.cues)
    cues = [cue for cue in sets if sets[cue] >= FEWEST_SETS_FOR_CUE and uses[cue] <= len(topics) / 2]
    return sorted(cues, key=lambda cue: (-sets[cue], cue))


def remember(topics: Sequence[Evidence], wanted_cues: Sequence[str]) -> Memory:
    in_documents = count_sets((topic.document_set, topic.names) for topic in topics)
    in_references = count_sets((topic.document_set, topic.written) for topic in topics)
    names = sorted(name for name, sets in in_documents.items() if sets >= FEWEST_SETS)
    if not names:
        return BLANK
    rows = {name: row for row, name in enumerate(names)}
    reached, expected = np.zeros((2, len(topics), len(names)), np.float32)
    for index, topic in enumerate(topics):
        places = np.array([rows.get(name, -1) for name in topic.names])
        known = places >= 0
        reached[index, places[known]], expected[index, places[known]] = topic.reached[known], topic.expected[known]
    ratio = (reached.sum(axis=0) + SMOOTHING) / (expected.sum(axis=0) + SMOOTHING)
    sets = len({topic.document_set for topic in topics})
    shares = [[counts[name] / sets for name in names] for counts in (in_documents, in_references)]
    table = np.column_stack([np.log(ratio), *np.sqrt(shares)]).round(2)
    cues = {}
    for cue in wanted_cues:
        asked = np.array([cue in topic.cues for topic in topics])
        lift = np.log(reached[asked].sum(axis=0) + CUE_SMOOTHING, dtype=float)
        lift -= np.log(expected[asked].sum(axis=0) * ratio + CUE_SMOOTHING)
        cues[cue] = {names[row]: round(float(lift[row]), 2) for row in np.flatnonzero(abs(lift) > WEAKEST_LIFT)}
    return Memory(dict(zip(names, table.tolist(), strict=True)), cues)


def count_sets(holdings: Iterable[tuple[int, Iterable[str]]]) -> Counter[str]:
    by_set: dict[int, set[str]] = defaultdict(set)
    for document_set, names in holdings:
        by_set[document_set].update(names)
    return Counter(name for names in by_set.values() for name in names)
