"""Where a query's words stand in a text, and that text as HTML with them marked."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from operator import itemgetter

from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe

from annotation.corpus.index import Phrase
from annotation.corpus.terms import IGNORED, UNSPACED, plain_words, stemmer
from annotation.formats.records import Span

SNIPPET_CHARACTERS = 220
SNIPPET_LEAD = 50
# A snippet is taken from the first stretch of this many characters that holds a match.
STRETCH = 20_000
WORD = re.compile(rf"[^ '’{UNSPACED}]+(?:['’][sS]\b)?|[{UNSPACED}]")


class Blanking(dict[int, str]):
    """A table for `str.translate` that blanks whatever parts words, and leaves each character in its place."""

    def __missing__(self, code: int) -> str:
        character = chr(code)
        self[code] = character if character in "'’" or plain_words(character) or IGNORED.match(character) else " "
        return self[code]


BLANKING = Blanking()


@dataclass(frozen=True)
class Highlighter:
    language: str = ""
    phrases: Sequence[Phrase] = ()
    prefix: str = ""

    def matches(self, text: str, start: int = 0, end: int | None = None) -> list[tuple[Span, Phrase]]:
        words = list(WORD.finditer(text[start:end].translate(BLANKING))) if self.phrases else []
        terms = tuple(map(self.term_of, map(itemgetter(0), words)))
        beginning_with = self.phrases_beginning_with({*terms})
        return [
            ((start + words[place].start(), start + words[place + len(phrase) - 1].end()), phrase)
            for place, term in enumerate(terms)
            if term in beginning_with
            for phrase in beginning_with[term]
            if terms[place : place + len(phrase)] == phrase
        ]

    def phrases_beginning_with(self, terms: set[str]) -> dict[str, list[Phrase]]:
        completions = [(term,) for term in terms if term.startswith(self.prefix)] if self.prefix else []
        phrases = defaultdict(list)
        for phrase in *self.phrases, *completions:
            phrases[phrase[0]].append(phrase)
        return phrases

    @cached_property
    def term_of(self) -> Callable[[str], str]:
        stem = stemmer(self.language)
        initials = {term[0] for phrase in self.phrases for term in phrase}

        @cache
        def term(word: str) -> str:
            plain = word.lower() if word.isascii() and word.isalnum() else "".join(plain_words(word))
            # Stemming is the slow part, and only the Arabic stemmer changes how a word begins.
            return stem(plain) if plain[:1] in initials or self.language.lower().startswith("ar") else plain

        return term

    def marked(self, text: str) -> SafeString:
        return with_marks(text, [span for span, _ in self.matches(text)], 0, len(text))

    def snippet(self, text: str) -> SafeString:
        """The passage that holds most of the query."""
        stretches = (self.matches(text, start, start + STRETCH + SNIPPET_CHARACTERS) for start in starts(text))
        found = next(filter(None, stretches), [])
        start, end = passage_at(text, richest_start(found))
        passage = with_marks(text, [span for span, _ in found], start, end)
        return mark_safe(f"{'… ' if start else ''}{passage}{' …' if end < len(text) else ''}")


def starts(text: str) -> Iterator[int]:
    return (text.rfind(" ", max(0, start - SNIPPET_LEAD), start) + 1 or start for start in range(0, len(text), STRETCH))


def richest_start(found: list[tuple[Span, Phrase]]) -> int:
    def variety(place: int) -> int:
        reach = found[place][0][0] + SNIPPET_CHARACTERS - SNIPPET_LEAD
        return sum(map(len, {phrase for (_, end), phrase in found[place : place + 20] if end <= reach}))

    return found[max(range(len(found)), key=variety)][0][0] if found else 0


def passage_at(text: str, position: int) -> Span:
    """Begins a little before the position, and ends between words where there are spaces."""
    start = max(0, position - SNIPPET_LEAD)
    if start and (space := text.find(" ", start, position)) >= 0:
        start = space + 1
    end = min(len(text), start + SNIPPET_CHARACTERS)
    if end < len(text) and (space := text.rfind(" ", end - 30, end)) >= 0:
        end = space
    return start, end


def with_marks(text: str, spans: list[Span], start: int, end: int) -> SafeString:
    pieces = []
    for first, last in merged(spans):
        first, last = max(first, start), min(last, end)
        if first < last:
            pieces += [escape(text[start:first]), "<mark>", escape(text[first:last]), "</mark>"]
            start = last
    return mark_safe("".join([*pieces, escape(text[start:end])]))


def merged(spans: list[Span]) -> list[Span]:
    result: list[Span] = []
    for start, end in sorted(spans):
        if result and start <= result[-1][1]:
            result[-1] = (result[-1][0], max(end, result[-1][1]))
        else:
            result.append((start, end))
    return result
