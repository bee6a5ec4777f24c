"""A stored campaign as the systems take it."""

from collections import defaultdict

from django.db.models import Count

from annotation.campaigns.models import Campaign
from annotation.formats.records import PeerMarksRecord
from annotation.history.snapshot import snapshot
from annotation.jobs.progress import Progress
from annotation.pyramids.exporting import frozen_work
from annotation.summaries.models import Summary, digest_of
from annotation.text.words import cut_to_words
from annotation.topics.models import Topic
from summarizers.models import Recipe
from summarizers.systems.interface import Cluster, Example, Scu, Source
from summarizers.systems.scus import scus_of


def cluster_of(topic: Topic) -> Cluster:
    return Cluster(
        [Source(each.number, each.date, each.paragraphs, each.headline) for each in topic.documents()],
        topic.campaign.language,
        topic.word_limit,
        topic.identifier,
        topic.title,
        topic.narrative,
        topic.granularity,
    )


def references_of(topic: Topic) -> list[str]:
    texts = topic.summaries.current().filter(is_reference=True).order_by("digest").values_list("text", flat=True)
    return [cut_to_words(text, topic.word_limit) for text in texts if text.strip()]


def examples_of(campaign: Campaign, progress: Progress) -> dict[Topic, Example]:
    """One for each approved topic, even if it has no reference yet."""
    with snapshot():
        topics, scus, examples = list(campaign.topics.approved()), scus_by_topic(campaign), {}
        for done, topic in enumerate(topics):
            progress("Reading the topics", done, len(topics))
            examples[topic] = Example(cluster_of(topic), references_of(topic), scus.get(topic.pk, ()))
    return examples


def scus_by_topic(campaign: Campaign) -> dict[int, list[Scu]]:
    pyramids, peers = frozen_work(campaign)
    marks: dict[int, list[PeerMarksRecord]] = defaultdict(list)
    for pyramid, peer in peers:
        marks[pyramid.row.topic_id].append(peer)
    return {topic: scus_of(pyramid.record, marks[topic]) for topic, pyramid in pyramids.items()}


class Bases:
    """What each approved topic's summary would now be made from, as a hash."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.of_topics = {
            topic: digest_of(
                repr([campaign.language, topic.word_limit, topic.title, topic.narrative, topic.granularity, topic.size])
            )
            for topic in campaign.topics.approved().annotate(size=Count("cluster")).order_by("pk")
        }

    def due(self, recipe: Recipe) -> dict[Topic, str]:
        """The topics that a run has not summarized as they now stand, apart from those whose summary has marks."""
        bases = self.with_references() if recipe.reads_references else self.of_topics
        if recipe.pk is None:
            return bases
        written = dict(recipe.extracts.values_list("topic", "basis"))
        marked = set(recipe.run.summaries.current().filter(is_marked=True).values_list("topic", flat=True))
        return {
            topic: basis for topic, basis in bases.items() if topic.pk not in marked and written.get(topic.pk) != basis
        }

    def with_references(self) -> dict[Topic, str]:
        digests: dict[int, str] = defaultdict(str)
        references = Summary.objects.of(self.campaign).filter(is_reference=True).order_by("digest")
        for topic, digest in references.values_list("topic", "digest"):
            digests[topic] += digest
        return {
            topic: digest_of(basis + digests[topic.pk])
            for topic, basis in self.of_topics.items()
            if topic.pk in digests
        }
