import pytest
from django.urls import reverse

from annotation.summaries.references.models import Draft
from annotation.topics.models import Task
from tests.factories import AssignmentFactory, DocumentFactory, TopicFactory

TEXTS = {
    "Ferry returns": "The 👩‍👩‍👧 ferry 🚢 sailed again. The café aboard is open.\n\n"
    "Fares stay <b>the same</b>. Crews agree.",
    "Council pays": "The council paid for a new engine.\n\nA party of 𝒜 voters objected.",
    "A long winter": "\n\n".join(f"On day {day} the ferry stayed in port." for day in range(80)),
}


@pytest.fixture
def topic(campaign, assessor):
    cluster = [DocumentFactory(campaign=campaign, headline=headline, text=text) for headline, text in TEXTS.items()]
    topic = TopicFactory(campaign=campaign, cluster=cluster)
    AssignmentFactory(topic=topic, member=assessor, task=Task.REFERENCE)
    return topic


@pytest.fixture
def url(topic):
    """`url()` is the page, and `url("text")` one of its actions."""
    return lambda action="": reverse(f"reference-{action}".rstrip("-"), args=[topic.campaign.slug, topic.pk])


@pytest.fixture
def draft(topic, assessor):
    """`draft()` is the assessor's, as stored now."""
    return lambda: Draft.objects.get(topic=topic, member=assessor)


@pytest.fixture
def kept(draft):
    return lambda: [(revision.kind, revision.text) for revision in draft().revisions.all()]


class Tab:
    """Writes as one browser tab does, each text building on its last."""

    def __init__(self, client, url, version=""):
        self.client, self.url, self.version = client, url, version

    def write(self, text, **more):
        response = self.client.save(self.url("text"), {"text": text, **more}, base=self.version)
        self.version = response.version
        return response

    def submit(self, text):
        self.write(text)
        return self.client.save(self.url("submit"), {"text": text})

    def duplicate(self):
        return Tab(self.client, self.url, self.version)

    def page(self):
        return self.client.get(self.url()).content.decode()


@pytest.fixture
def tab_of(client_of, url):
    return lambda member: Tab(client_of(member), url)


@pytest.fixture
def tab(tab_of, assessor):
    return tab_of(assessor)
