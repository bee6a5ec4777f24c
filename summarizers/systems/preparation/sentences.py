"""The sentences that a summary may use: whole, part of the story, and each only once."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from summarizers.systems.preparation import furniture, splitting, subtitles, transcripts
from summarizers.systems.preparation.terms import Terms, length_of, terms_of

if TYPE_CHECKING:
    from summarizers.systems.cluster import Source

FEWEST_TOKENS = 4
FEWEST_SPOKEN_TOKENS = 6


@dataclass(frozen=True, slots=True, eq=False)
class Sentence:
    text: str
    original: str  # as its paragraph has it, apart from spacing. Only in a transcript does it differ from the text
    number: str  # of its document
    document: int  # an index into the cluster's documents
    paragraph: int  # an index into that document's paragraphs
    position: int  # among the document's usable sentences, from 0
    words: int  # what it takes of the word limit
    tokens: tuple[str, ...]
    stems: tuple[str, ...]
    content: tuple[str, ...]
    speaker: str = ""  # in a transcript
    repeated_in: tuple[int, ...] = ()  # the other documents that hold the same sentence
    is_spoken: bool = False  # also in a transcript that names no speakers


class Piece(NamedTuple):
    text: str
    original: str
    paragraph: int
    speaker: str
    terms: Terms
    is_story: bool
    is_spoken: bool


def prepare(documents: Sequence["Source"], language: str) -> list[Sentence]:
    """Where no sentence passes, as in a list of captions, every piece of text does."""
    pieces = [pieces_of(text, language) for text in texts_of(documents, language)]
    usable = [[piece for piece in own if piece.is_story and is_long(piece)] for own in pieces]
    return each_once(documents, usable if any(usable) else pieces, language)


def story_of(document: "Source", language: str) -> list[Sentence]:
    """One document as it reads, short sentences included."""
    [text] = texts_of([document], language)
    pieces = [piece for piece in pieces_of(text, language) if piece.is_story and (is_long(piece) or not text.is_spoken)]
    return each_once([document], [pieces], language)


def texts_of(documents: Sequence["Source"], language: str) -> list[transcripts.Text]:
    return transcripts.texts_of([subtitles.without_cues(each.paragraphs, language) for each in documents], language)


def is_long(piece: Piece) -> bool:
    return len(piece.terms.tokens) >= (FEWEST_SPOKEN_TOKENS if piece.is_spoken else FEWEST_TOKENS)


def each_once(documents: Sequence["Source"], pieces: Sequence[Sequence[Piece]], language: str) -> list[Sentence]:
    firsts: dict[tuple[str, ...], tuple[int, Piece, dict[int, None]]] = {}
    for index, own in enumerate(pieces):
        for position, piece in enumerate(own):
            firsts.setdefault(piece.terms.tokens, (position, piece, {}))[2][index] = None
    return [
        Sentence(
            piece.text,
            piece.original,
            documents[index].number,
            index,
            piece.paragraph,
            position,
            length_of(piece.text, language),
            *piece.terms,
            piece.speaker,
            tuple(others),
            piece.is_spoken,
        )
        for position, piece, (index, *others) in firsts.values()
    ]


@lru_cache(64)  # neighbouring topics often ask about the same documents
def pieces_of(text: transcripts.Text, language: str) -> list[Piece]:
    pieces = [piece for piece in cut_up(text.paragraphs, language, text.is_spoken) if piece.terms.tokens]
    # A sign of a fragment counts only where most of the text is free of it: speech recognizers write no full stops.
    half = sum(len(piece.text) for piece in pieces) / 2
    for is_faulty in (is_unended, starts_in_lower_case, is_in_capitals):
        faults = [is_faulty(piece.text) for piece in pieces]
        if sum(len(piece.text) for piece, fault in zip(pieces, faults, strict=True) if fault) < half:
            pieces = [p._replace(is_story=False) if fault else p for p, fault in zip(pieces, faults, strict=True)]
    return pieces


def is_unended(text: str) -> bool:
    return not splitting.is_ended(text)


def starts_in_lower_case(text: str) -> bool:
    """Unlike `iPhones`."""
    return text[0].islower() and text.partition(" ")[0].islower()


def is_in_capitals(text: str) -> bool:
    """Unlike a sentence in a script without cases that mentions NATO."""
    return text.isupper() and sum(map(str.isupper, text)) > sum(map(str.isalpha, text)) / 2


def cut_up(paragraphs: Sequence[str], language: str, has_turns: bool) -> Iterator[Piece]:
    is_first = True
    for place, speaker, passage in splitting.passages_of(paragraphs, has_turns):
        is_caption = furniture.is_caption(f"{speaker}:" if speaker else passage)
        body = furniture.without_lead_in(passage, is_first)
        is_first = is_first and not splitting.is_ended(passage)
        for original in map(splitting.without_stray_quote, splitting.sentences_of(body, language)):
            text = transcripts.fluent(original, language) if has_turns else original
            is_story = not (is_caption or furniture.is_caption(text) or furniture.is_aside(text))
            yield Piece(text, original, place, speaker, terms_of(text, language), is_story, has_turns)
