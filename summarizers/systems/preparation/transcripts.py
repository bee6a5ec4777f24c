"""Meetings and hearings: who speaks, and their words without the noise of speech."""

import re
from collections import Counter
from collections.abc import Sequence

import regex

TIME = r"[\[(]?\d{1,2}:\d\d(?::\d\d)?(?:[.,]\d+)?[\])]?"
TURN = regex.compile(
    rf"(?:{TIME}\s+(?:-\s+)?)?"
    r"(?:(?P<speaker>\p{L}[\p{L}\p{M}\d.'’_-]{0,30}+(?: [\p{L}\p{M}\d.'’_#-]{1,30}+){0,5}?)"
    rf"(?: \([^:]{{1,120}}\))?(?: {TIME})?(?: ?:(?:\s+|$)|：)"
    r"|[\[(](?P<speaker>\p{Lu}[\p{Lu}_ ]{1,20}\d{1,3})[\])]:?\s+)"
)
LEAST_SHARE_OF_TURNS = 1 / 3
# What the transcriber heard that was no word.
EVENT = re.compile(
    r"\{[\w ]{1,30}\}|<[\w /]{1,30}>|\[[\w ]{1,30}\.?\]|\((?i:laugh\w*|inaudible|crosstalk|applause|pause)\.?\)"
)
HESITATION = re.compile(
    r"(?:, )?(?<!\S)(?:[Uu]h ?- ?huh|[Mm]m ?- ?hmm|[Uu]+[hm]+|[Ee]rm?|[Hh]m+|(?<!\d )[Mm]m+|[Aa]h|[Ee]h)"
    r"(?![\w'’-])(?: ?,)?"
)
FALSE_START = re.compile(r"(?<!\S)(?:[b-hj-z] (?![.,?!])|[A-Za-z]{1,8}- (?!and |or |to ))")
STUTTER = re.compile(r"(?<!\S)(?!had had|that that)((?:[a-z'’]++ ){1,4}?)(?:(?:, )?\1)+", re.IGNORECASE)
OPENER = re.compile(r"(?:(?:yeah|yep|okay|ok|oh|alright|(?:well|right|so|yes|i mean|you know) ?,)(?!\w)[ ,]*)+", re.I)


def recurring_speakers(documents: Sequence[Sequence[str]]) -> frozenset[str]:
    lines = (line for paragraphs in documents for paragraph in paragraphs for line in paragraph.split("\n"))
    counts = Counter(split_turn(line)[0] for line in lines)
    return frozenset(speaker for speaker, count in counts.items() if speaker and count > 1)


def is_transcript(paragraphs: Sequence[str], speakers: frozenset[str]) -> bool:
    if not speakers:
        return False
    turns = sum(split_turn(line)[0] in speakers for paragraph in paragraphs for line in paragraph.split("\n"))
    return turns >= LEAST_SHARE_OF_TURNS * len(paragraphs)


def split_turn(line: str) -> tuple[str, str]:
    """The speaker, if the line names one, and the rest of the line."""
    found = TURN.match(line)
    return (found["speaker"], line[found.end() :]) if found and is_name(found["speaker"]) else ("", line)


def is_name(label: str) -> bool:
    """Unlike `The point is this`. Some transcripts write all in lower case, and some `Project manager`."""
    words = label.split()
    return not words[-1].islower() or len(words) <= (3 if label.islower() else 2)


def fluent(sentence: str, language: str) -> str:
    text = " ".join(EVENT.sub(" ", sentence).split())
    if language == "en":
        text = " ".join(FALSE_START.sub("", HESITATION.sub(" ", text)).split())
        text = STUTTER.sub(r"\1", text).lstrip(" ,")
        text = text[opener.end() :] if (opener := OPENER.match(text)) else text
    return text[:1].upper() + text[1:]
