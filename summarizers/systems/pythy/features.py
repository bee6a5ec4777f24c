"""PYTHY's features. Most are sums over a sentence's units (words, bigrams and so on), divided by its length."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from summarizers.systems.cluster import Cluster
from summarizers.systems.genres import depths_in_articles
from summarizers.systems.postings import Floats
from summarizers.systems.preparation.terms import Terms, terms_of
from summarizers.systems.search import Candidate, Ints

# Each kind of unit by the places of its words, counted from the first.
SHAPES: list[list[tuple[int, ...]]] = [[(0,)], [(0, 1)], [(0, 2), (0, 3)], [(0, 1, 2)]]
WORDS, BIGRAMS, SKIP_BIGRAMS, PHRASES = range(len(SHAPES))
UNIT_FEATURES = (
    "content words in the cluster",
    "content words in the topic",
    "content words in the headlines",
    "all tokens in the cluster",
    "all tokens in the topic",
    "inverse document frequency",
    "words in the background",
    "bigrams in the background",
    "bigrams in the cluster",
    "bigrams in the topic",
    "skip bigrams in the cluster",
    "phrases in the cluster",
)
LENGTHS = (8, 12, 20, 35)
FIXED_FEATURES = (
    *(f"under {length} words" for length in LENGTHS),
    "relative position",
    "first sentence",
    "among the first three",
    "last sentence",
    "depth in an article",
    "simplified",
    "length relative to the original",
)
FEATURES = (*UNIT_FEATURES, *FIXED_FEATURES)
STEM_BITS = 20  # three stems and the kind fit in one integer
# For the common words and bigrams of a language, how many of the training references hold them, on a log scale.
Background = Mapping[str, float]


class Occurrences(NamedTuple):
    text: Ints  # ascending
    unit: Ints


class Inventory:
    """The units of a cluster, and the value of each for every feature."""

    def __init__(self, cluster: Cluster, backgrounds: Mapping[str, Background]) -> None:
        self.cluster, sentences = cluster, cluster.sentences
        self.background = backgrounds.get(cluster.language, {})
        distinct = dict.fromkeys(stem for each in sentences for stem in each.stems)
        self.numbers = {stem: number for number, stem in enumerate(distinct, 1)}
        text, keys = self.keys_in([each.stems for each in sentences])
        self.keys, unit = np.unique(keys, return_inverse=True)
        self.sizes = {each.document: each.position + 1 for each in sentences}
        self.depths = dict(zip(sentences, depths_in_articles(sentences).tolist(), strict=True))
        copies = np.array([1 + len(each.repeated_in) for each in sentences])
        self.values = self.unit_values(Occurrences(text, unit), np.bincount(unit, copies[text]).astype(float))

    def keys_in(self, texts: Sequence[Sequence[str]]) -> tuple[Ints, Ints]:
        stems = np.array([self.numbers.get(stem, 0) for text in texts for stem in text], np.intp)
        owner = np.repeat(np.arange(len(texts)), [len(text) for text in texts])
        owners, keys = [], []
        for kind, shapes in enumerate(SHAPES):
            for shape in shapes:
                starts = np.flatnonzero(owner[: max(len(owner) - shape[-1], 0)] == owner[shape[-1] :])
                parts = (stems[starts + place] << STEM_BITS * slot for slot, place in enumerate(shape))
                owners.append(owner[starts])
                keys.append(sum(parts, np.full(len(starts), kind << 3 * STEM_BITS)))
        order = np.argsort(np.concatenate(owners), kind="stable")
        return np.concatenate(owners)[order], np.concatenate(keys)[order]

    def find(self, texts: Sequence[Sequence[str]]) -> Occurrences:
        """Units that the cluster lacks are left out."""
        text, keys = self.keys_in(texts)
        unit = np.minimum(np.searchsorted(self.keys, keys), len(self.keys) - 1)
        known = self.keys[unit] == keys
        return Occurrences(text[known], unit[known])

    def counts_in(self, texts: Iterable[Terms]) -> Floats:
        return np.bincount(self.find([text.stems for text in texts]).unit, minlength=len(self.keys)).astype(float)

    def is_of(self, kind: int) -> Floats:
        return np.asarray(self.keys >> 3 * STEM_BITS == kind, float)

    def is_content(self, slot: int = 0) -> Floats:
        content = np.zeros(len(self.numbers) + 1)
        content[[self.numbers[stem] for each in self.cluster.sentences for stem in each.content]] = 1
        return np.asarray(content[(self.keys >> STEM_BITS * slot) % (1 << STEM_BITS)])

    def in_background(self) -> Floats:
        entries = [entry.split(" ") for entry in self.background]
        found = self.find(entries)
        is_whole = np.array([len(entry) for entry in entries])[found.text] == 1 + self.is_of(BIGRAMS)[found.unit]
        values = np.array([*self.background.values()])[found.text] * is_whole
        return np.bincount(found.unit, values, len(self.keys)).astype(float)

    def unit_values(self, found: Occurrences, counts: Floats) -> Floats:
        cluster, word, bigram = self.cluster, self.is_of(WORDS), self.is_of(BIGRAMS)
        content = word * self.is_content()
        in_topic = self.counts_in([cluster.query])
        in_headlines = self.counts_in(terms_of(each.headline, cluster.language) for each in cluster.documents)
        # Sentences stand in for documents, of which a cluster may have only one.
        holders = np.bincount(np.unique(found.text * len(counts) + found.unit) % len(counts))
        frequency, in_background = np.log(counts), self.in_background()
        phrase = self.is_of(PHRASES) * self.is_content() * self.is_content(2)
        phrase += bigram * self.is_content() * self.is_content(1)
        return np.column_stack([
            content * frequency,
            content * np.log1p(in_topic),
            content * np.log1p(in_headlines),
            word * frequency,
            word * np.log1p(in_topic),
            word * np.log(len(cluster.sentences) / holders),
            word * in_background,
            bigram * in_background,
            bigram * frequency,
            bigram * np.log1p(in_topic),
            self.is_of(SKIP_BIGRAMS) * frequency,
            phrase * frequency,
        ])  # fmt: skip

    def fixed_features(self, candidates: Sequence[Candidate]) -> Floats:
        words, position, size, is_simplified, share = np.array([
            (
                each.words,
                each.source.position,
                self.sizes[each.source.document],
                each.is_simplified,
                len(each.terms.tokens) / len(each.source.tokens),
            )
            for each in candidates
        ]).T  # fmt: skip
        places = position / size, position == 0, position < 3, position == size - 1
        depth = [self.depths[each.source] for each in candidates]
        return np.column_stack([*(words < length for length in LENGTHS), *places, depth, is_simplified, share])

    def features(self, candidates: Sequence[Candidate], found: Occurrences) -> Floats:
        words = np.array([each.words for each in candidates])
        sums = (np.bincount(found.text, column[found.unit], len(words)) / words for column in self.values.T)
        return np.column_stack([*sums, self.fixed_features(candidates)])
