"""From ranked sentences to a summary that fits and does not repeat itself."""

from collections.abc import Callable, Iterable, Sequence
from operator import attrgetter

from summarizers.systems.interface import Sentence

SAME_FROM = 0.6


def says_the_same(one: Sentence, other: Sentence) -> bool:
    """Whether most of the shorter sentence's content words, and at least three unless it has fewer, recur."""
    ours, theirs = set(one.content or one.stems), set(other.content or other.stems)
    shared = len(ours & theirs)
    return ours == theirs or (shared >= 3 and shared > SAME_FROM * min(len(ours), len(theirs)))


def fill(
    ranked: Sequence[Sentence], room: int, length: Callable[[Sentence], int] = attrgetter("words")
) -> list[Sentence]:
    """Takes each sentence that still fits and is new. If none fits, the first is left for the runner to cut."""
    chosen: list[Sentence] = []
    for sentence in ranked:
        if length(sentence) <= room and not any(says_the_same(sentence, other) for other in chosen):
            chosen.append(sentence)
            room -= length(sentence)
    return chosen or list(ranked[:1])


def best_first(sentences: Sequence[Sentence], scores: Iterable[float]) -> list[Sentence]:
    """The earlier sentence wins a tie. Rounding keeps the last bits, which differ between machines, from deciding."""
    scored = list(zip(scores, sentences, strict=True))
    top = max((score for score, _ in scored), default=0) or 1
    return [sentence for _, sentence in sorted(scored, key=lambda pair: -round(pair[0] / top, 8))]


def in_reading_order(sentences: Iterable[Sentence]) -> list[Sentence]:
    return sorted(sentences, key=attrgetter("document", "position"))
