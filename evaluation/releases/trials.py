"""Scores a participant's unofficial run against references that they may already read."""

import hashlib
from collections import defaultdict
from statistics import fmean
from typing import NamedTuple

from annotation.campaigns.models import Campaign, Member
from annotation.errors import InputError
from annotation.formats.names import code_order
from annotation.summaries.models import Summary
from annotation.summaries.runs.checking import Entry, check_run
from annotation.summaries.runs.participant_files import require_test_set
from annotation.text.matching import DEFAULT_MATCHER, load_matcher
from annotation.text.words import cut_to_words
from annotation.topics.models import Topic
from annotation.topics.practice import note_handed_out
from evaluation import rouge
from evaluation.automatic import pyramids as automatic
from evaluation.releases.models import Release, Trial
from evaluation.releases.reading import released_edition
from evaluation.rouge_scores import with_limits

OFFICIAL = ("rouge-2", "rouge-su4")
PEER = "the trial"  # no summarizer's code has a space


class Yardstick(NamedTuple):
    language: str
    measures: list[str]
    references: dict[Topic, dict[str, str]]  # by their writers' codes
    pyramids: dict[Topic, automatic.Yardstick]


def offers_trials(campaign: Campaign) -> bool:
    return campaign.is_released or campaign.topics.filter(is_practice=True).exists()


def score_trial(member: Member, name: str, content: bytes) -> Trial:
    require_test_set(member)
    note_handed_out(member)
    release = member.campaign.releases.last()
    language, measures, references, pyramids = (
        released_yardstick(release, member) if release else practice_yardstick(member.campaign)
    )
    if not references:
        raise InputError("There is nothing to score against until the results are released or a practice set is ready.")
    texts = {entry.topic.pk: entry.text for entry in check_run(member.campaign, name, content)}
    entries = [Entry(topic, texts.get(topic.pk)) for topic in references]

    # In the official order, so that sums round alike to the last digit.
    topics = [
        rouge.Topic(
            references={
                code: cut_to_words(written[code], topic.word_limit) for code in sorted(written, key=code_order)
            },
            peers={PEER: cut_to_words(texts.get(topic.pk) or "", topic.word_limit)},
        )
        for topic, written in references.items()
    ]
    result = rouge.Rouge(measures=measures, language=language, split_sentences=True).score_topics(
        topics, jackknife=True
    )
    columns: dict[str, list[float | None]] = {
        f"{measure}-r": [scores[PEER][measure].recall for scores in result.topics] for measure in measures
    }
    signature = str(with_limits(result.signature, {topic.word_limit for topic in references}))
    if pyramids.keys() & references.keys():
        # The team waits for the answer, which an entailment model would take minutes to give.
        matcher = load_matcher(DEFAULT_MATCHER, language)
        columns[automatic.ON_PYRAMID] = [
            automatic.expected_scores(matcher, pyramids[topic], [cut.peers[PEER]])[0] if topic in pyramids else None
            for topic, cut in zip(references, topics, strict=True)
        ]
        signature += f" {automatic.FAMILY}|automatic|{automatic.settings_of(DEFAULT_MATCHER, matcher)}"
    return Trial.objects.create(
        team=member.own_team,
        release=release,
        name=name,
        sha256=hashlib.sha256(content).hexdigest(),
        signature=signature,
        means=[[measure, fmean(each for each in values if each is not None)] for measure, values in columns.items()],
        topics=[
            [entry.topic.identifier, entry.warning, row] for entry, *row in zip(entries, *columns.values(), strict=True)
        ],
    )


def released_yardstick(release: Release, member: Member) -> Yardstick:
    edition = released_edition(release, member)
    codes = {summarizer.pk: summarizer.code for summarizer in edition.summarizers}
    references, pyramids = {}, {}
    for topic in edition.topics:
        details = edition.details(topic)
        if texts := {codes[pk]: one.text for pk, one in details.summaries.items() if one.is_reference}:
            references[topic] = texts
        if details.scus:
            pyramids[topic] = details.yardstick()
    return Yardstick(release.edition["language"], [*OFFICIAL, *release.edition["extra_rouge"]], references, pyramids)


def practice_yardstick(campaign: Campaign) -> Yardstick:
    references: dict[Topic, dict[str, str]] = defaultdict(dict)
    practice = Summary.objects.of(campaign).filter(is_reference=True, topic__is_practice=True)
    for reference in practice.select_related("topic__campaign", "summarizer").order_by("topic"):
        references[reference.topic][reference.summarizer.code] = reference.text
    return Yardstick(campaign.language, [*OFFICIAL, *campaign.extra_rouge], dict(references), {})
