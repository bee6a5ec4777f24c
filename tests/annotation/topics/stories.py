"""A small corpus for the tests of topic creation."""

import datetime
import random

from annotation.corpus.models import Document
from annotation.corpus.staging import staged_documents
from annotation.formats.records import DocumentRecord, RelevanceRecord, TrecTopicRecord
from annotation.jobs.progress import no_progress
from annotation.topics import actions
from annotation.topics.candidates import Mark
from annotation.topics.drafting import mark_document
from annotation.topics.models import Topic
from annotation.topics.trec import store_trec


def story(seed, words=80):
    chance = random.Random(seed)
    return "The ferry " + " ".join(f"word{chance.randrange(5000)}" for _ in range(words))


def load(campaign, records):
    with staged_documents(campaign, no_progress) as stage:
        for record in records:
            stage.add(record)
        stage.publish()
    return list(Document.objects.of(campaign).order_by("pk"))


def ferry_topic(campaign, count=6):
    """TREC topic 401 and its documents F0, F1 and so on, of which F1 repeats F0. A cluster takes two or three."""
    campaign.cluster_min, campaign.cluster_max, campaign.min_relevant = 2, 3, 4
    campaign.save()
    day = datetime.date(1994, 1, 1)
    records = [
        DocumentRecord(number=f"F{n}", headline=f"Story {n}", text=story(max(n, 1)), date=day + datetime.timedelta(n))
        for n in range(count)
    ]
    documents = load(campaign, records)
    rows = [RelevanceRecord(topic="401", document=record.number, relevance=1) for record in records]
    topics = [TrecTopicRecord(number="401", title="Ferries"), TrecTopicRecord(number="402", title="Bridges")]
    store_trec(campaign, topics, [*rows, RelevanceRecord(topic="402", document="F0", relevance=1)])
    return campaign.trec_topics.get(key="401"), documents


def finish(topic, documents):
    """Makes a draft ready to submit."""
    Topic.objects.filter(pk=topic.pk).update(narrative="Why did it stop?", granularity="general")
    for document in documents:
        mark_document(topic, topic.author, document, Mark.CLUSTER)


def submitted(topic, documents):
    finish(topic, documents)
    actions.submit(topic, topic.author)
    return topic
