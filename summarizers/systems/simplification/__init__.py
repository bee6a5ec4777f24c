"""Shorter forms of a sentence, made by deleting words. Languages other than English lose only brackets."""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations, islice, pairwise
from typing import NamedTuple

from summarizers.systems.simplification.rules import ENGLISH_RULES, Cut, asides, is_attribution
from summarizers.systems.simplification.syntax import Words, can_end, is_word

PIECE = re.compile(
    r"(\s*)((?:(?:[A-Za-z]\.){2,}|[A-Z]\.|(?i:mrs?|ms|dr|st|prof|gen|sen|gov|rep|lt|col|capt|sgt|jr|inc)\.)(?=\s\S)"
    r"|\w+(?:[-'’.:/&]\w+|,\d+)*|['’](?:s|re|ve|ll|d|m)\b|--+|\.\.+|\S)"
)
LOOSE_SPACE = re.compile(r" (?=[,.)](?: |$))|(?<=\() ")
LOOSE_ENGLISH_SPACE = re.compile(r" (?=(?:[;:?!%]|n['’]t|['’](?:s|re|ve|ll|d|m))(?!\w))|(?<=[$£]) (?=\d)")
LOOSE_QUOTE = re.compile(r"(?<!\S)''?(?!\S)")
STRAY_QUOTE = re.compile(r"(?<!s) ''?(?= )")  # after an s it may be a possessive
QUOTES = frozenset('"“”')
PAIRED = QUOTES | frozenset("()[]`'‘’")
ENDINGS = frozenset(".?!")
FEWEST_WORDS = 5
LONGEST_SENTENCE = 120  # in words and marks; a longer one is a list or a table
MOST_CUTS = 3
MOST_FORMS = 24


class Statement(NamedTuple):
    """A range of a sentence's words, without the full stop."""

    start: int
    end: int
    is_speech: bool


def tidy(sentence: str, language: str) -> str:
    """Closes the gaps that a tokenizer left, as in `it 's late , too .`"""
    if len(LOOSE_QUOTE.findall(sentence)) == 1 and not {"`", "‘"} & set(sentence):
        sentence = STRAY_QUOTE.sub("", sentence)
    if ". . ." not in sentence:
        sentence = LOOSE_SPACE.sub("", sentence)
    return LOOSE_ENGLISH_SPACE.sub("", sentence) if language == "en" else sentence


def simplify(sentence: str, language: str) -> list[str]:
    """The sentence's shorter forms, those with fewer cuts first."""
    found = PIECE.findall(sentence)
    if not FEWEST_WORDS < len(found) <= LONGEST_SENTENCE:
        return []
    pieces = [space + piece for space, piece in found]
    words = [piece.lower().replace("’", "'") for _, piece in found]
    forms = []
    for start, end, is_speech in statements(words, language):
        for cuts in islice(sets_of_cuts(pieces[start:end], words[start:end], language), MOST_FORMS):
            dropped = {start + place for cut in cuts for place in range(*cut)}
            kept = [place for place in range(start, end) if place not in dropped]
            if sum(is_word(words[place]) for place in kept) >= FEWEST_WORDS and len(kept) + 1 + 2 * is_speech < len(
                words
            ):
                text = join(pieces, kept, capital=not sentence.islower())
                forms.append(tidy(f'"{text}."' if is_speech else f"{text}.", language))
    return list(dict.fromkeys(forms))


def statements(words: Words, language: str) -> Iterator[Statement]:
    """The sentence itself or, where it is speech, each statement that is made between the quotation marks."""
    marks = [place for place, word in enumerate(words) if word in QUOTES]
    if words[0] not in QUOTES and words[-1] == "." and not any(word in ENDINGS for word in words[:-1]):
        yield Statement(0, len(words) - 1, is_speech=False)
    elif language == "en" and len(marks) % 2 == 0:
        for opening, closing in zip(marks[::2], marks[1::2], strict=True):
            frame = words[closing + 1 :]
            frame = frame[: frame.index(".")] if "." in frame else ()
            is_framed = QUOTES.isdisjoint(frame) and is_attribution(frame)
            # After `"Well," he said, "` the statement has already begun.
            start = opening + 1 if opening == 0 or words[opening - 1] == "." else None
            for end in range(opening + 1, closing):
                if words[end] in ENDINGS or (is_framed and end == closing - 1 and words[end] == ","):
                    if start is not None and words[end] in ".," and can_end(words[start:end]):
                        yield Statement(start, end, is_speech=True)
                    start = end + 1


def sets_of_cuts(pieces: Sequence[str], words: Words, language: str) -> Iterator[tuple[Cut, ...]]:
    rules = ENGLISH_RULES if language == "en" else (asides,)
    cuts = sorted(
        {cut for rule in rules for cut in rule(words) if keeps_pairs(words, cut) and not splits_name(pieces, cut)}
    )
    for size in range(MOST_CUTS + 1):
        for chosen in combinations(cuts, size):
            if all(first[1] < second[0] for first, second in pairwise(chosen)):
                yield chosen


def keeps_pairs(words: Words, cut: Cut) -> bool:
    """Whether both ends of the cut lie outside quotation marks and brackets."""
    return all(sum(word in PAIRED for word in words[:end]) % 2 == 0 for end in (*cut, len(words)))


def splits_name(pieces: Sequence[str], cut: Cut) -> bool:
    """As "Great" in "the Great Wall"."""
    return cut[0] > 0 and pieces[cut[0]].istitle()


def join(pieces: Sequence[str], kept: Sequence[int], *, capital: bool) -> str:
    text = pieces[kept[0]].strip()
    for before, place in pairwise(kept):
        # A word that followed a dash has no space of its own.
        text += " " * (place > before + 1 and pieces[place][0].isalnum()) + pieces[place]
    # A word such as "eBay" keeps its spelling.
    return text[0].upper() + text[1:] if capital and pieces[kept[0]].islower() else text
