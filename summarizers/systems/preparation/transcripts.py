"""Meetings and hearings: who speaks, and their words without the noise of speech."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import regex

TIME = r"[\[(]?\d{1,2}:\d\d(?::\d\d)?(?:[.,]\d+)?[\])]?"
WORD = r"\p{Lu}[\p{L}\p{M}.'’_-]{0,30}+"
NAME = rf"(?P<speaker>{WORD}(?: (?:{WORD}|\d{{1,3}}+(?!:))){{0,3}})"
SOUND = r"(?i:laugh\w*|inaudible|crosstalk|applause|pause|music|noise|silence)"
TURN = regex.compile(
    rf"(?:{TIME}\s+(?:-\s+)?)?"
    r"(?:(?P<speaker>\p{L}[\p{L}\p{M}\d.'’_-]{0,30}+(?: [\p{L}\p{M}\d.'’_#-]{1,30}+){0,5}?)"
    rf"(?: \([^:]{{1,120}}\))?(?: {TIME})?(?: ?:(?:\s+|$)|：)"
    r"|[\[(](?P<speaker>\p{Lu}[\p{Lu}_ ]{1,20}\d{1,3})[\])]:?\s+"
    rf"|\[(?!{SOUND}){NAME}\]:?\s+|<v {NAME}>|{NAME}(?:\s+{TIME}\s*$|\t(?=\D)))"
)
LABEL_IN_A_LINE = regex.compile(r"(?:^|[.?!}] )(\p{L}[\p{L}\d_]{0,30}+(?: [\p{L}\d_]{1,30}+){0,2}) ?: ", regex.M)
MOST_WORDS_A_SIGN = 100  # speech has a label or a hesitation at least so often
FEWEST_SIGNS = 3
MOST_SPEAKERS = 100
LEAST_SHARE_OF_TURNS = 1 / 3
# What the transcriber heard that was no word.
EVENT = re.compile(rf"\{{[\w ]{{1,30}}\}}|<[\w /]{{1,30}}>|\[[\w ]{{1,30}}\.?\]|\({SOUND}\.?\)|(?<!\S)@(?!\S)")
HESITATION = re.compile(
    r"(?:, )?(?<!\S)(?:[Uu]h ?- ?huh|[Mm]m ?- ?hmm|[Uu]+[hm]+|[Ee]rm?|[Hh]m+|(?<!\d )[Mm]m+|[Aa]h|[Ee]h)"
    r"(?![\w'’-])(?: ?,)?"
)
FALSE_START = re.compile(
    r"(?<!\S)(?:[b-hj-z] (?![.,?!])|[A-Za-z]{1,8}- (?!and |or |to )|([b-df-hj-np-tv-xz]{2,3}) (?=\1)"
    r"|(?i:([a-z'’]{1,12}) - (?=\2)))"
)
FILLER = re.compile(r" ?, (?:you know|I mean|like) ?,")
SPELLED = re.compile(r"\b(?:[A-Z]_){2,}")  # as in L_C_D_
STUTTER = re.compile(r"(?<!\S)(?!had had|that that)((?:[a-z'’]++ ){1,4}?)(?:(?:, )?\1)+", re.IGNORECASE)
OPENER = re.compile(r"(?:(?:yeah|yep|okay|ok|oh|alright|(?:well|right|so|yes|i mean|you know) ?,)(?!\w)[ ,]*)+", re.I)


class Text(NamedTuple):
    paragraphs: tuple[str, ...]
    is_spoken: bool


def texts_of(documents: Sequence[Sequence[str]], language: str) -> list[Text]:
    """Tells transcripts from other documents, and gives each of their turns a line."""
    whole = "\n".join(paragraph for paragraphs in documents for paragraph in paragraphs)
    enough = max(whole.count(" ") / MOST_WORDS_A_SIGN, FEWEST_SIGNS)
    if label := labels_inside_lines(whole, enough):
        documents = [[label.sub("\n", paragraph) for paragraph in paragraphs] for paragraphs in documents]
    speakers = recurring_speakers(documents)
    hesitates = language == "en" and sum(map(whole.count, (" uh ", " um ", " uh,", " um,", "{disfmarker}"))) >= enough
    return [Text(tuple(paragraphs), hesitates or is_transcript(paragraphs, speakers)) for paragraphs in documents]


def labels_inside_lines(text: str, enough: float) -> re.Pattern[str] | None:
    """Where turns run on in one paragraph, a pattern for the space before each."""
    if text.count(": ") < enough:
        return None
    counts = Counter(filter(is_name, LABEL_IN_A_LINE.findall(text)))
    names = [name for name, count in counts.most_common(MOST_SPEAKERS) if count >= FEWEST_SIGNS]
    on_own_lines = sum(bool(split_turn(line)[0]) for line in text.split("\n"))
    if len(names) < 2 or sum(counts[name] for name in names) < enough or on_own_lines > counts.total() / 2:
        return None
    return re.compile(rf" (?=(?:{'|'.join(names)}) ?: )")


def recurring_speakers(documents: Sequence[Sequence[str]]) -> frozenset[str]:
    lines = (line for paragraphs in documents for paragraph in paragraphs for line in paragraph.split("\n"))
    counts = Counter(split_turn(line)[0] for line in lines)
    return frozenset(speaker for speaker, count in counts.items() if speaker and count > 1)


def is_transcript(paragraphs: Sequence[str], speakers: frozenset[str]) -> bool:
    if not speakers:
        return False
    turns = sum(split_turn(line)[0] in speakers for paragraph in paragraphs for line in paragraph.split("\n"))
    return turns >= LEAST_SHARE_OF_TURNS * sum(map(bool, paragraphs))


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
        text = " ".join(HESITATION.sub(" ", FILLER.sub("", text)).split())
        text = SPELLED.sub(lambda letters: letters[0].replace("_", ""), FALSE_START.sub("", text))
        text = STUTTER.sub(r"\1", text).lstrip(" ,")
        text = text[opener.end() :] if (opener := OPENER.match(text)) else text
    return text[:1].upper() + text[1:]
