"""Where a query's words stand in a text, and that text as HTML with them marked."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe

from annotation.corpus.query import Phrase
from annotation.corpus.terms import UNSPACED, plain_words, stemmer
from annotation.formats.records import Span

SNIPPET_CHARACTERS = 220
SNIPPET_LEAD = 50
# A word ends at a space or common punctuation. `plain_words` has the last say on what is left.
WORD_CHARACTER = rf"[^\s!-/:-@\[-`{{-~¡«»¿\u2010-\u2027\u3001-\u3004\u3008-\u301f\uff01-\uff0f\uff1a-\uff1f{UNSPACED}]"
WORD = re.compile(rf"{WORD_CHARACTER}+(?:['’][sS]\b)?|[{UNSPACED}]")

words_in = lru_cache(50_000)(plain_words)


@dataclass(frozen=True)
class Highlighter:
    language: str = ""
    phrases: Sequence[Phrase] = ()
    prefix: str = ""

    def matches(self, text: str) -> list[tuple[Span, Phrase]]:
        if not self.phrases:
            return []
        tokens = list(self.tokens(text))
        terms = tuple(term for term, _ in tokens)
        first_terms = {phrase[0] for phrase in self.phrases}
        found: list[tuple[Span, Phrase]] = []
        for place, (term, (start, end)) in enumerate(tokens):
            if term in first_terms:
                here = (phrase for phrase in self.phrases if terms[place : place + len(phrase)] == phrase)
                found += [((start, tokens[place + len(phrase) - 1][1][1]), phrase) for phrase in here]
            if self.prefix and term.startswith(self.prefix):
                found.append(((start, end), (self.prefix,)))
        return found

    def tokens(self, text: str) -> Iterator[tuple[str, Span]]:
        stem = stemmer(self.language)
        # Stemming is the slow part, and a stem in Latin letters begins as its word does.
        initials = {term[0] for phrase in self.phrases for term in phrase}
        for found in WORD.finditer(text):
            for word in words_in(found[0]):
                yield stem(word) if word[0] in initials or not word.isascii() else word, found.span()

    def marked(self, text: str) -> SafeString:
        return with_marks(text, [span for span, _ in self.matches(text)], 0, len(text))

    def snippet(self, text: str) -> SafeString:
        """The passage that holds most of the query."""
        found = self.matches(text)
        start, end = passage_at(text, richest_start(found))
        passage = with_marks(text, [span for span, _ in found], start, end)
        return mark_safe(f"{'… ' if start else ''}{passage}{' …' if end < len(text) else ''}")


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
