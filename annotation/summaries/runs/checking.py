"""Reads a run against the campaign's topics, and says what is wrong or doubtful about it."""

import io
import re
from dataclasses import dataclass

from annotation.campaigns.models import Campaign
from annotation.formats.errors import FormatError, Origin
from annotation.formats.names import match_key
from annotation.formats.records import SummaryRecord
from annotation.formats.runs import read_run
from annotation.formats.sources import SourceFile
from annotation.text.words import count_words
from annotation.topics.models import Topic

MARKUP = re.compile(
    r"</?[A-Za-z][^<>]{0,200}>|&(amp|lt|gt|quot|nbsp|#[0-9]{1,7});|^#{1,6} |\*\*\w|\{\\rtf", re.MULTILINE
)
WORDS_AROUND_CUT = 8


@dataclass(frozen=True)
class Entry:
    topic: Topic
    text: str | None  # None where the run leaves the topic out

    @property
    def words(self) -> int:
        return count_words(self.text or "")

    @property
    def warning(self) -> str:
        if self.text is None:
            return "" if self.topic.is_practice else "Missing: counts as an empty summary"
        if not self.words:
            return "Empty: scores 0"
        doubts = {
            f"Cut to {self.topic.word_limit} words": self.words > self.topic.word_limit,
            "Holds markup, which is judged as text": MARKUP.search(self.text),
        }
        return ". ".join(doubt for doubt, applies in doubts.items() if applies)

    @property
    def is_fine(self) -> bool:
        return not self.warning

    @property
    def around_cut(self) -> tuple[str, str]:
        """The last words that are kept, and the first that are not."""
        words, limit = (self.text or "").split(), self.topic.word_limit
        if len(words) <= limit:
            return "", ""
        return " ".join(words[:limit][-WORDS_AROUND_CUT:]), " ".join(words[limit : limit + WORDS_AROUND_CUT])


def check_run(campaign: Campaign, name: str, content: bytes) -> list[Entry]:
    """One entry for each topic of the campaign. An unknown or repeated topic is an error."""
    topics = {topic.key.upper(): topic for topic in campaign.topics.approved()}
    given: dict[str, SummaryRecord] = {}
    for record in read_run(SourceFile(name, io.BytesIO(content))):
        key = match_key(record.topic)
        if key not in topics:
            advice = "Use the numbers in topics.sgml, and leave out whatever is not a summary."
            raise FormatError(record.origin, f"there is no topic {record.topic}. {advice}")
        if key in given:
            raise FormatError(record.origin, f"topic {record.topic} already has a summary, at {given[key].origin}.")
        given[key] = record
    if not given:
        raise FormatError(Origin(name), "it holds no summary.")
    return [Entry(topic, given[key].text if key in given else None) for key, topic in topics.items()]
