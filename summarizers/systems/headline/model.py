"""What the headline generator learns: how references are worded, and how often an extract's word reaches one."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from annotation.jobs.progress import Progress
from annotation.text.sentences import split_sentences
from annotation.text.words import normalize_whitespace
from summarizers.systems.headline.words import Word, extract_of, words_of
from summarizers.systems.interface import Example

EDGE = "."  # before and after each sentence; no word has this form
FEWEST_TOPICS = 6  # what fewer topics' references say is about their subject, not about summaries
PRIOR_TOPICS = 5  # how much the rate of a word's kind counts against the word's own
REPEAT_RATE = 0.0001
DISCOUNT = 0.75


class Bigrams:
    """A language model with absolute discounting, interpolated with unigrams."""

    def __init__(self, pairs: Counter[tuple[str, str]]) -> None:
        self.pairs = pairs
        self.starts, self.ends, self.followers = Counter[str](), Counter[str](), Counter[str]()
        for (first, second), count in pairs.items():
            self.starts[first] += count
            self.ends[second] += count
            self.followers[first] += 1
        self.total = pairs.total() + len(self.ends) + 1

    def alone(self, form: str) -> float:
        return (self.ends[form] + 1) / self.total

    def left_over(self, first: str) -> float:
        """The share of what follows a word that goes by `alone`."""
        return DISCOUNT * self.followers[first] / self.starts[first] if first in self.starts else 1


def pairs_in(sentences: Iterable[str], language: str) -> Counter[tuple[str, str]]:
    forms = ([form for _, form in words_of(sentence, language) if form] for sentence in sentences)
    return Counter(pair for each in forms if each for pair in pairwise([EDGE, *each, EDGE]))


@dataclass
class Tally:
    """For each key, the topics whose extract had it, and the sum of the shares of references that had it too."""

    seen: Counter[str] = field(default_factory=Counter)
    kept: dict[str, float] = field(default_factory=lambda: defaultdict(float))

    def add(self, key: str, share: float) -> None:
        self.seen[key] += 1
        self.kept[key] += share

    def common(self, fewest: int) -> dict[str, tuple[float, int]]:
        return {key: (round(self.kept[key], 2), seen) for key, seen in sorted(self.seen.items()) if seen >= fewest}


def train(examples: Sequence[Example], progress: Progress) -> dict[str, Any]:
    kinds, forms = Tally(), defaultdict[str, Tally](Tally)
    pairs, topics = defaultdict[str, Counter[tuple[str, str]]](Counter), Counter[tuple[str, tuple[str, str]]]()
    for done, example in enumerate(examples):
        progress("Counting the words that reach a reference", done, len(examples))
        language = example.cluster.language
        worded = [
            pairs_in(split_sentences(normalize_whitespace(text), language), language) for text in example.references
        ]
        used = [{form for form, _ in reference} for reference in worded]
        for form, kind in {word.form: word.kind for word in extract_of(example.cluster)}.items():
            share = sum(form in reference for reference in used) / len(used)
            kinds.add(kind, share)
            forms[language].add(form, share)
        together = sum(worded, Counter())
        pairs[language].update(together)
        topics.update((language, pair) for pair in together)
    languages = {
        language: {
            "forms": forms[language].common(FEWEST_TOPICS),
            "pairs": {" ".join(pair): own[pair] for pair in sorted(own) if topics[language, pair] >= FEWEST_TOPICS},
        }
        for language, own in pairs.items()
    }
    return {"kinds": kinds.common(1), "languages": languages}


class Model:
    def __init__(self, data: dict[str, Any]) -> None:
        self.kinds = rates_in(data["kinds"])
        self.forms = {language: rates_in(own["forms"]) for language, own in data["languages"].items()}
        self.pairs = {language: counts_in(own["pairs"]) for language, own in data["languages"].items()}

    def keep_rate(self, word: Word, language: str) -> float:
        if not word.is_new:
            return REPEAT_RATE
        kept, seen = self.kinds.get(word.kind, (0, 0))
        prior = (kept + 0.5) / (seen + 2)
        kept, seen = self.forms.get(language, {}).get(word.form, (0, 0))
        return (kept + PRIOR_TOPICS * prior) / (seen + PRIOR_TOPICS)


def rates_in(data: dict[str, list[float]]) -> dict[str, tuple[float, float]]:
    if not all(0 <= kept <= seen < math.inf for kept, seen in data.values()):
        raise ValueError("A word cannot be kept more often than it was seen.")
    return {key: (float(kept), float(seen)) for key, (kept, seen) in data.items()}


def counts_in(data: dict[str, int]) -> Counter[tuple[str, str]]:
    if not all(1 <= count < 1 << 50 for count in data.values()):
        raise ValueError("A count is out of range.")
    return Counter({(first, second): count for key, count in data.items() for first, second in [key.split(" ")]})
