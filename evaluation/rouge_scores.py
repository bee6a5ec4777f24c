"""ROUGE on a campaign's stored summaries."""

import warnings
from collections import defaultdict
from dataclasses import replace

from annotation.campaigns.models import Campaign
from annotation.errors import InputError
from annotation.formats.names import code_order
from annotation.summaries.models import Summary
from annotation.text.sentences import a_sentence_a_line
from annotation.text.tokens import UNSPACED_LANGUAGES
from annotation.text.words import cut_to_words
from annotation.topics.models import Topic
from evaluation import rouge
from evaluation.inputs import topic_texts
from evaluation.rouge.cautions import MOST_DROPPED_LETTERS
from evaluation.rouge.tokens import dropped_share
from evaluation.signatures import Scores, hash_of

STANDARD_MEASURES = ("rouge-1", "rouge-2", "rouge-su4")
REFERENCES_SAMPLED = 40
HOPELESS_SHARE = 0.3

# The engine's advice is for programmers. Organizers get `language_doubt`.
warnings.filterwarnings("ignore", category=UserWarning, module=r"evaluation\.")


def scorer(campaign: Campaign) -> rouge.Rouge:
    return rouge.Rouge(
        measures=(*STANDARD_MEASURES, *campaign.extra_rouge), language=campaign.language, split_sentences=True
    )


def signature(campaign: Campaign) -> str:
    scored = [topic for topic in topic_texts(campaign) if topic.references]
    if all(topic.summaries == 1 for topic in scored):
        return ""
    settings = with_limits(replace(scorer(campaign).signature, jackknife=True), {topic.word_limit for topic in scored})
    return f"{settings}|inputs:{hash_of(scored)}"


def with_limits(settings: rouge.Signature, limits: set[int]) -> rouge.Signature:
    """Texts are cut before the scorer gets them, each to its topic's limit."""
    return replace(settings, word_limit=min(limits) if len(limits) == 1 else "by-topic")


def dropped_letters(campaign: Campaign) -> float:
    """The share of the references' letters that English tokens leave out."""
    references = Summary.objects.of(campaign).filter(is_reference=True).values_list("text", flat=True)
    return (
        dropped_share([text.encode() for text in references[:REFERENCES_SAMPLED]]) if campaign.language == "en" else 0
    )


def language_doubt(campaign: Campaign) -> str:
    if campaign.language in UNSPACED_LANGUAGES:
        return (
            "The word limit counts what whitespace separates, so it does not cut a text written without spaces, and "
            "padding raises recall. Ask for texts segmented into words, or rank by F."
        )
    if (share := dropped_letters(campaign)) <= MOST_DROPPED_LETTERS:
        return ""
    return (
        f"The campaign's language is English, so ROUGE drops the {share:.0%} of the references' letters that lie "
        "outside a-z. Set the language under Settings, or import a campaign.toml that names it."
    )


def compute(campaign: Campaign) -> Scores:
    if dropped_letters(campaign) > HOPELESS_SHARE:
        raise InputError(language_doubt(campaign))
    texts = cut_texts(campaign, in_sentences=False)
    result = scorer(campaign).score_topics(list(texts.values()), jackknife=True)
    ids = dict(campaign.summarizers.values_list("code", "pk"))
    scores: Scores = defaultdict(dict)
    for topic, by_code in zip(texts, result.topics, strict=True):
        for code, by_measure in by_code.items():
            cell = topic.pk, ids[code]
            for measure, score in by_measure.items():
                scores[f"{measure}-r"][cell] = score.recall
                scores[f"{measure}-p"][cell] = score.precision
                scores[f"{measure}-f"][cell] = score.f
    return dict(scores)


def cut_texts(campaign: Campaign, *, in_sentences: bool) -> dict[Topic, rouge.Topic]:
    """The texts of each topic that has a reference and something to score, cut to its word limit."""
    topics = campaign.topics.official().in_bulk()
    rows = (
        Summary.objects.of(campaign)
        .filter(topic__is_practice=False)
        .values_list("summarizer__code", "topic", "is_reference", "text")
    )
    references: dict[int, dict[str, str]] = defaultdict(dict)
    peers: dict[int, dict[str, str]] = defaultdict(dict)
    for code, topic_id, is_reference, text in sorted(rows, key=lambda row: code_order(row[0])):
        cut = cut_to_words(text, topics[topic_id].word_limit)
        cut = a_sentence_a_line(cut, campaign.language) if in_sentences else cut
        (references if is_reference else peers)[topic_id][code] = cut
    return {
        topic: rouge.Topic(references=references[pk], peers=peers[pk])
        for pk, topic in topics.items()
        if references[pk] and len(references[pk]) + len(peers[pk]) > 1
    }
