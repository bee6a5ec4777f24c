"""Basic Elements of a campaign's summaries."""

from collections.abc import Iterable
from typing import NamedTuple

from annotation.campaigns.models import Campaign
from annotation.jobs.progress import Progress
from annotation.summaries.models import digest_of
from evaluation import rouge, rouge_scores
from evaluation.automatic.analyses import analysed
from evaluation.automatic.models import Analysis
from evaluation.measures import basic_elements
from evaluation.signatures import Scores

FAMILY = "be"


class Element(NamedTuple):
    head: str
    modifier: str
    relation: str
    references: int  # the other references that have its head and modifier


class ElementScoring:
    """Reads what it needs when made, and then computes without holding the database."""

    def __init__(self, campaign: Campaign) -> None:
        self.language = campaign.language
        self.topics = rouge_scores.cut_texts(campaign, in_sentences=False)
        self.ids = dict(campaign.summarizers.values_list("code", "pk"))

    def run(self, matcher: str, progress: Progress) -> tuple[str, Scores]:
        parser = basic_elements.Parser(self.language)
        scores: Scores = {measure: {} for measure in basic_elements.MODES}
        for done, (topic, texts) in enumerate(self.topics.items()):
            progress("Parsing for Basic Elements", done, len(self.topics))
            found = analysed(topic, FAMILY, parser.signature, texts.texts.values(), parser.simple_texts)
            parsed = as_elements(texts, {digest_of(text): simple for text, simple in found.items()})
            for measure, mode in basic_elements.MODES.items():
                recalls = basic_elements.recalls(parsed, mode)
                scores[measure] |= {(topic.pk, self.ids[code]): recall for code, recall in recalls.items()}
        return f"{parser.signature}|not-nist's-parser|stem:1.5.5|jackknife:yes", scores


def as_elements(texts: "rouge.Topic", parses: dict[str, str]) -> "rouge.Topic":
    """The same topic, with each text's SIMPLE file in its place."""
    references, peers = (
        {code: parses[digest_of(text)] for code, text in each.items()} for each in (texts.references, texts.peers)
    )
    return rouge.Topic(references, peers)


def stored_parses(topics: Iterable[int]) -> dict[int, dict[str, str]]:
    """SIMPLE files by topic, and by the digest of the cut text."""
    return dict(Analysis.objects.filter(family=FAMILY, topic__in=topics).values_list("topic", "results"))


def compared_elements(own: str, references: list[str]) -> list[Element]:
    texts = {"own": own} | {str(place): text for place, text in enumerate(references)}
    units, *others = (text.split() for text in basic_elements.units_of(texts, "HM1").values())
    held = [set(each) for each in others]
    return [
        Element(head, modifier, relation, sum(unit in each for each in held))
        for (head, modifier, relation), unit in zip((line.split("|") for line in own.splitlines()), units, strict=True)
    ]
