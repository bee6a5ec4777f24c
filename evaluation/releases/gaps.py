"""What is still missing before a release, and what that does to the scores."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from annotation.campaigns.models import Campaign
from annotation.formats.names import code_order
from annotation.pyramids.queries import evaluated_peers, frozen_pyramids
from annotation.summaries.models import Summary
from annotation.text.phrases import counted, listed
from annotation.topics.models import Task, Topic
from evaluation.results.editions import Edition
from evaluation.table import RANKING_MEASURE


class Gap(NamedTuple):
    missing: str
    effect: str


def gaps_in(campaign: Campaign, edition: Edition) -> list[Gap]:
    return [
        *topic_gaps(campaign, edition),
        *run_gaps(campaign, edition),
        *judgment_gaps(campaign, edition),
        *pyramid_gaps(campaign, edition),
    ]


def topic_gaps(campaign: Campaign, edition: Edition) -> Iterator[Gap]:
    written = Counter(Summary.objects.of(campaign).filter(is_reference=True).values_list("topic", flat=True))
    if waiting := list(campaign.topics.filter(state=Topic.State.SUBMITTED).values_list("identifier", flat=True)):
        yield Gap(f"Not approved: {listed(waiting)}.", "They are not part of the results.")
    if bare := [topic.identifier for topic in edition.topics if not written[topic.pk]]:
        yield Gap(f"No reference: {listed(bare)}.", "ROUGE means are over the other topics.")
    if short := [topic for topic in edition.topics if 0 < written[topic.pk] < topic.reference_count]:
        named = listed([f"{topic.identifier} ({written[topic.pk]} of {topic.reference_count})" for topic in short])
        yield Gap(f"Fewer references than wanted: {named}.", "ROUGE uses those that exist, so it is less stable there.")


def run_gaps(campaign: Campaign, edition: Edition) -> Iterator[Gap]:
    if silent := list(campaign.teams.filter(runs=None).order_by("name").values_list("name", flat=True)):
        yield Gap(f"No run from {listed(silent)}.", "They are not in the results, and cannot submit after the release.")
    empty = Summary.objects.of(campaign).filter(text="", topic__is_practice=False, summarizer__is_human=False)
    skipped = defaultdict(set)
    for summarizer, topic in empty.values_list("summarizer", "topic"):
        skipped[summarizer].add(topic)
    for run in sorted(
        (each for each in edition.summarizers if each.pk in skipped), key=lambda run: code_order(run.code)
    ):
        values = {topic: value for (topic, pk), value in edition.scores[RANKING_MEASURE].items() if pk == run.pk}
        total, others = sum(values.values()), len(values.keys() - skipped[run.pk])
        effect = "They score 0"
        if 0 < others < len(values):
            effect += f": its ROUGE-2 is {total / len(values):.5f}, against {total / others:.5f} on its other topics"
        yield Gap(f"Run {run.code} has no text for {counted(len(skipped[run.pk]), 'topic')}.", f"{effect}.")


def judgment_gaps(campaign: Campaign, edition: Edition) -> Iterator[Gap]:
    summaries = set(Summary.objects.of(campaign).filter(topic__is_practice=False).values_list("topic", "summarizer"))
    sizes = Counter(summarizer for _, summarizer in summaries)
    untouched = []
    for question in campaign.questions.all():
        graded = edition.scores[question.key].keys()
        if not graded:
            untouched.append(question.key)
        elif lacking := Counter(summarizer for _, summarizer in summaries - graded):
            worst = max(
                (each for each in edition.summarizers if each.pk in lacking),
                key=lambda each: (not each.is_human, lacking[each.pk]),
            )
            known = sum(value for (_, pk), value in edition.scores[question.key].items() if pk == worst.pk)
            low, high = (
                (known + lacking[worst.pk] * grade) / sizes[worst.pk] for grade in (question.low, question.high)
            )
            yield Gap(
                f"{question.key}: {lacking.total():,} of {len(summaries):,} summaries have no grade.",
                f"Means are over the graded topics. With all its grades, {worst.code} could lie anywhere "
                f"from {low:.2f} to {high:.2f}.",
            )
    if untouched:
        yield Gap(f"No grades for {listed(untouched, 6)}.", "Those columns stay empty.")


def pyramid_gaps(campaign: Campaign, edition: Edition) -> Iterator[Gap]:
    frozen = set(frozen_pyramids(campaign).filter(topic__is_practice=False).values_list("topic", flat=True))
    planned = campaign.topics.official().filter(assignments__task=Task.PYRAMID).exclude(pk__in=frozen).distinct()
    if unfinished := [topic.identifier for topic in planned]:
        yield Gap(f"Pyramid not frozen: {listed(unfinished)}.", "Pyramid means are over the other topics.")
    peers = set(evaluated_peers(frozen).filter(summarizer__is_human=False).values_list("topic", "summarizer"))
    if unmarked := peers - edition.scores["pyramid-modified"].keys():
        runs = {summarizer for _, summarizer in unmarked}
        codes = sorted((each.code for each in edition.summarizers if each.pk in runs), key=code_order)
        yield Gap(
            f"{len(unmarked):,} of {len(peers):,} peers are not marked against their pyramid.",
            f"The pyramid means of {listed(codes)} are missing or over fewer topics, and do not compare with the rest.",
        )
