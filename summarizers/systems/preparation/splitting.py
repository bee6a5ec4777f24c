"""From a document's paragraphs to passages, and from those to sentences."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from annotation.text.sentences import split_line
from annotation.text.words import normalize_whitespace
from summarizers.systems.preparation.transcripts import split_turn

WIDEST_WRAPPED_LINE = 130
LONGEST_QUOTATION = 250  # in characters; a longer one is split into its sentences
CLOSERS = "\"'”’»«“)]}」』）\x92\x94 "  # with Windows-1252 quotes that were once read as Latin-1
ENDINGS = tuple(".!?…。！？؟۔।॥።։｡．")
QUOTES = re.compile(r"[\"“”«»`]|(?<!\w)['‘’]|['‘’](?!\w)")
TOKENIZED_END = re.compile(r"(?<= [.!?]) (?!''|[.!?)”’])|(?<= [.!?] '') |(?<= [.!?] [)”’]) ")
# On Chinese and Japanese, the splitter's time grows with the square of what it is given.
UNSPACED_PART = re.compile(r".{2000,}?。[」』”）]*|.+")
# The splitter ends a sentence after a French title, and after a German ordinal before a noun.
FALSE_ENDS = {
    "fr": re.compile(r"(?<!\S)MM?\.$"),
    "de": re.compile(
        r"\b(?:d(?:e[mnrs]|ie|as)|[ai]m|zu[mr]|vom|beim|ins|(?:[ms]?ein|ihr|unser|jed|dies)(?:e[mnrs]?)?) \d{1,3}\.$",
        re.IGNORECASE,
    ),
}


class Passage(NamedTuple):
    paragraph: int
    speaker: str
    text: str


def is_ended(text: str) -> bool:
    return text.rstrip(CLOSERS).endswith(ENDINGS)


def passages_of(paragraphs: Sequence[str], has_turns: bool) -> Iterator[Passage]:
    """Wrapped lines are joined. A heading or a speaker's turn stands alone, even without a blank line."""
    speaker = ""
    for place, paragraph in enumerate(paragraphs):
        lines = paragraph.split("\n")
        width = max(len(normalize_whitespace(line)) for line in lines)
        gathered: list[str] = []
        for line in lines:
            named, words = split_turn(line.strip()) if has_turns else ("", line)
            words = normalize_whitespace(words)
            if gathered and (named or stands_alone(gathered[-1], words, width)):
                yield Passage(place, speaker, " ".join(gathered))
                gathered = []
            speaker = named or speaker
            gathered += filter(None, [words])
        if gathered:
            yield Passage(place, speaker, " ".join(gathered))


def stands_alone(line: str, following: str, width: int) -> bool:
    if following[:1].islower() or line.endswith(","):
        return False
    return width > WIDEST_WRAPPED_LINE or (len(line) + len(following.partition(" ")[0]) < 0.7 * width)


def sentences_of(passage: str, language: str) -> Iterator[str]:
    if passage.count(" . ") + passage.endswith(" .") > passage.count(". ") / 2 and " . . " not in passage:
        yield from TOKENIZED_END.split(passage)
        return
    pieces = (each for part in UNSPACED_PART.findall(passage) for each in split_line(part, language))
    for sentence in rejoined(pieces, FALSE_ENDS[language]) if language in FALSE_ENDS else pieces:
        if len(sentence) > LONGEST_QUOTATION and QUOTES.search(sentence):
            yield from inside_quotation(sentence, language)
        else:
            yield sentence.strip()


def rejoined(pieces: Iterable[str], false_end: re.Pattern[str]) -> Iterator[str]:
    sentence = ""
    for piece in pieces:
        sentence += piece
        if not false_end.search(piece):
            yield sentence
            sentence = ""
    yield from filter(None, [sentence])


def inside_quotation(text: str, language: str) -> Iterator[str]:
    """The splitter keeps a quotation whole, so it is shown the text with spaces for the marks."""
    start = end = 0
    for piece in split_line(QUOTES.sub(" ", text), language):
        end += len(piece)
        if (cut := text.find(" ", end)) > start and not text[cut + 1 : cut + 2].islower():
            yield text[start:cut].strip()
            start = cut
    yield text[start:].strip()


def without_stray_quote(sentence: str) -> str:
    """Drops the mark at an edge of a sentence whose partner lies in another sentence."""
    marks = QUOTES.findall(sentence.replace("``", '"').replace("''", '"'))
    if len(marks) != 1:
        return sentence
    return sentence.strip("\"'“”‘’«»` ")
