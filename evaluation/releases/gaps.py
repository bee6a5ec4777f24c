"""What is still missing before a release, and what that does to the scores."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from statistics import fmean
from typing import NamedTuple

from django.utils import timezone

from annotation.campaigns.activities import activity_of
from annotation.campaigns.models import Activity, Campaign
from annotation.formats.names import code_order
from annotation.judging.models import Question
from annotation.pyramids.models import PeerAnnotation
from annotation.pyramids.organizing.progress import progress_of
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
        *marking_gaps(campaign),
    ]


def topic_gaps(campaign: Campaign, edition: Edition) -> Iterator[Gap]:
    written = Counter(edition.references)
    if waiting := list(campaign.topics.filter(state=Topic.State.SUBMITTED).values_list("identifier", flat=True)):
        yield Gap(f"Not approved: {listed(waiting)}.", "They are not part of the results.")
    if bare := [topic.identifier for topic in edition.topics if not written[topic.pk]]:
        yield Gap(f"No reference: {listed(bare)}.", "ROUGE means are over the other topics.")
    if short := [topic for topic in edition.topics if 0 < written[topic.pk] < topic.reference_count]:
        named = listed([f"{topic.identifier} ({written[topic.pk]} of {topic.reference_count})" for topic in short])
        yield Gap(f"Fewer references than wanted: {named}.", "ROUGE uses those that exist, so it is less stable there.")


def run_gaps(campaign: Campaign, edition: Edition) -> Iterator[Gap]:
    teams = campaign.teams.order_by("name")
    if activity_of(campaign, Activity.Kind.SUBMISSIONS).is_open:
        yield Gap("Run submission is still open.", "The release ends it, so no team can change its run.")
    if not campaign.is_released and (late := [team.name for team in teams.filter(extended_until__gt=timezone.now())]):
        yield Gap(f"An extension is running for {listed(late)}.", "The release ends it.")
    if silent := [team.name for team in teams.exclude(runs__is_withdrawn=False)]:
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
    """Questions that lack the same summaries share a line."""
    official = Summary.objects.current().filter(topic__in=[topic.pk for topic in edition.topics])
    summaries = set(official.values_list("topic", "summarizer"))
    by_lack = defaultdict(list)
    for question in campaign.questions.all():
        if lacking := frozenset(summaries - edition.scores[question.key].keys()):
            by_lack[lacking].append(question)
    for lacking, questions in by_lack.items():
        keys = listed([question.key for question in questions], most=6)
        effect = "Those columns stay empty." if lacking == summaries else widest_range(edition, questions[0], lacking)
        yield Gap(f"{len(lacking):,} of {len(summaries):,} summaries have no grade for {keys}.", effect)


def widest_range(edition: Edition, question: Question, lacking: frozenset[tuple[int, int]]) -> str:
    counts = Counter(summarizer for _, summarizer in lacking)
    affected = (each for each in edition.summarizers if each.pk in counts)
    worst = max(affected, key=lambda each: (not each.is_human, counts[each.pk]))
    known = [value for (_, pk), value in edition.scores[question.key].items() if pk == worst.pk]
    low, high = (fmean(known + [grade] * counts[worst.pk]) for grade in (question.low, question.high))
    return (
        f"Means are over the graded topics. Fully graded, {'human' if worst.is_human else 'run'} {worst.code} "
        f"could have {question.key} anywhere from {low:.2f} to {high:.2f}."
    )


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


def marking_gaps(campaign: Campaign) -> Iterator[Gap]:
    pyramids = frozen_pyramids(campaign).filter(topic__is_practice=False)
    last_numbers = {each.pk: each.last_number for each in pyramids.only("numbers")}
    checked = PeerAnnotation.objects.filter(pyramid__in=pyramids).values_list("pyramid", "checked_up_to").distinct()
    unsettled = {pk for pk, up_to in checked if up_to != last_numbers[pk]}
    rows = progress_of(list(campaign.topics.official().filter(pyramid__in=unsettled)))
    peers = {f"{peer.code} in {row.topic.identifier}": peer for row in rows for peer in row.peers}
    if waiting := [name for name, peer in peers.items() if peer.rechecking]:
        yield Gap(f"Peers not yet checked for new SCUs: {listed(waiting)}.", "They score as if they had none of those.")
    if lapsed := [name for name, peer in peers.items() if peer.has_lapsed_adjudication]:
        yield Gap(
            f"Peers whose marks changed after adjudication: {listed(lapsed)}.",
            "Their finished annotations count as their mean.",
        )
