"""WebVTT and SRT, as meeting tools save them: a paragraph for each cue, and sentences that run across cues."""

import html
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from annotation.text.words import normalize_whitespace
from summarizers.systems.preparation.splitting import is_ended, sentences_of
from summarizers.systems.preparation.transcripts import split_turn

CUE_TIMES = re.compile(r"\d\d:\d\d[.,]\d{3}[ \t]+-->[ \t]+[\d:.,]{9}.*")
TAG = re.compile(r"</?[\w.:]{1,40}(?: [^<>]{1,80})?>")
LONGEST_JOINED = 300  # in characters, since a speech recognizer may never write a full stop


@dataclass
class Said:
    paragraph: int
    speaker: str
    text: str

    def goes_on_with(self, speaker: str) -> bool:
        return speaker in ("", self.speaker) and not is_ended(self.text) and len(self.text) < LONGEST_JOINED


def without_cues(paragraphs: Sequence[str], language: str) -> Sequence[str]:
    """As many paragraphs, with each sentence whole in the one where it begins. Other texts stay as they are."""
    if 2 * sum("-->" in each and bool(CUE_TIMES.search(each)) for each in paragraphs) < len(paragraphs):
        return paragraphs
    sentences: list[Said] = []
    for place, speaker, words in cue_lines(paragraphs):
        for piece in sentences_of(words, language):
            if sentences and sentences[-1].goes_on_with(speaker):
                sentences[-1].text += f" {piece}"
            else:
                sentences.append(Said(place, speaker, piece))
    lines: list[list[str]] = [[] for _ in paragraphs]
    for each in sentences:
        lines[each.paragraph].append(f"{each.speaker}: {each.text}" if each.speaker else each.text)
    return ["\n".join(each) for each in lines]


def cue_lines(paragraphs: Sequence[str]) -> Iterator[tuple[int, str, str]]:
    """What stands before a cue's times is its number, and a block without times is a header or a note."""
    for place, paragraph in enumerate(paragraphs):
        for payload in CUE_TIMES.split(paragraph)[1:]:
            for line in payload.split("\n"):
                speaker, words = split_turn(line.strip())
                if words := normalize_whitespace(html.unescape(TAG.sub("", words))):
                    yield place, speaker, words
