"""Built-in summarizers as runs of a campaign."""

from django.db import transaction

from annotation.campaigns.models import Campaign
from annotation.summaries.actions import NewText, fill_left_out_topics, store_summaries
from annotation.summaries.models import Summary
from annotation.summaries.runs.models import BASELINE_NUMBER
from annotation.topics.models import Topic
from summarizers.systems.interface import Cluster, Source
from summarizers.systems.running import Runner, text_of


@transaction.atomic
def complete_runs(campaign: Campaign) -> None:
    """Gives every run a summary of every approved topic, adding the lead baseline if the campaign wants it."""
    campaign.lock()
    if campaign.has_lead_baseline and campaign.topics.approved().exists():
        campaign.summarizers.get_or_create(code=BASELINE_NUMBER, defaults={"system": "lead", "name": "Lead baseline"})
    extend_built_in_runs(campaign)
    fill_left_out_topics(campaign)


@transaction.atomic
def extend_built_in_runs(campaign: Campaign, *, rewrite: bool = False) -> None:
    """Summarizes the topics that a built-in run has no text for or, to `rewrite`, all that nobody has marked."""
    for run in campaign.summarizers.filter(is_withdrawn=False).exclude(system=""):
        own = Summary.objects.current().filter(summarizer=run)
        settled = own.filter(is_marked=True) if rewrite else own.exclude(text="", is_marked=False)
        topics = campaign.topics.approved().exclude(pk__in=settled.values("topic"))
        texts = [NewText(topic, run, text_of(Runner(run.system).summarize(cluster_of(topic)))) for topic in topics]
        store_summaries(texts, by=None)


def cluster_of(topic: Topic) -> Cluster:
    documents = [Source(document.number, document.date, document.paragraphs) for document in topic.documents()]
    return Cluster(documents, topic.campaign.language, topic.word_limit)
