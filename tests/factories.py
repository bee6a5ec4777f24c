import factory
from django.contrib.auth.models import User
from factory.django import DjangoModelFactory

from annotation.campaigns.actions import create_campaign, free_letter
from annotation.campaigns.models import Campaign, Member, Role, Team
from annotation.corpus.models import Batch, Document
from annotation.formats.names import topic_key
from annotation.summaries.actions import human_summarizer
from annotation.summaries.models import Summarizer, Summary, digest_of
from annotation.topics.models import Assignment, ClusterDocument, Topic


class UserFactory(DjangoModelFactory):
    class Meta:
        model = User

    username = factory.Sequence(lambda n: f"account{n}")


class CampaignFactory(DjangoModelFactory):
    """Every activity is open, and there are no questions."""

    class Meta:
        model = Campaign

    slug = factory.Sequence(lambda n: f"campaign{n}")
    name = "Trial campaign"

    @classmethod
    def _create(cls, model_class, **fields):
        campaign = create_campaign(model_class(**fields), organizer=None)
        campaign.activities.update(is_switched_on=True)
        return campaign


class MemberFactory(DjangoModelFactory):
    class Meta:
        model = Member

    campaign = factory.SubFactory(CampaignFactory)
    user = factory.SubFactory(UserFactory)
    role = Role.ASSESSOR
    code = factory.LazyAttribute(lambda member: free_letter(member.campaign) if member.role == Role.ASSESSOR else "")
    name = factory.LazyAttribute(lambda member: f"{member.role.title()} {member.code}".strip())

    @factory.lazy_attribute_sequence
    def team(self, n):
        return Team.objects.create(campaign=self.campaign, name=f"Team {n}") if self.role == Role.PARTICIPANT else None


class DocumentFactory(DjangoModelFactory):
    class Meta:
        model = Document

    campaign = factory.SubFactory(CampaignFactory)
    batch = factory.LazyAttribute(lambda document: Batch.objects.create(campaign=document.campaign, is_published=True))
    number = factory.Sequence(lambda n: f"DOC-{n}")
    headline = "Ferry returns"
    text = "The ferry sailed again on Monday.\n\nFares stay the same."


class TopicFactory(DjangoModelFactory):
    class Meta:
        model = Topic
        skip_postgeneration_save = True

    campaign = factory.SubFactory(CampaignFactory)
    identifier = factory.Sequence(lambda n: f"D{n + 500}A")
    key = factory.LazyAttribute(lambda topic: topic_key(topic.identifier))
    title = "The island ferry"
    narrative = "Why did the ferry stop, and who paid for its return?"
    granularity = "specific"
    state = Topic.State.APPROVED

    @factory.post_generation
    def cluster(self, create, documents):
        ClusterDocument.objects.bulk_create(ClusterDocument(topic=self, document=each) for each in documents or [])


class AssignmentFactory(DjangoModelFactory):
    class Meta:
        model = Assignment


class RunFactory(DjangoModelFactory):
    class Meta:
        model = Summarizer

    code = factory.Sequence(lambda n: str(n + 100))


class SummaryFactory(DjangoModelFactory):
    """A peer by a new run, unless a summarizer is given."""

    class Meta:
        model = Summary

    topic = factory.SubFactory(TopicFactory)
    summarizer = factory.LazyAttribute(lambda summary: RunFactory(campaign=summary.topic.campaign))
    text = "The ferry is back."
    digest = factory.LazyAttribute(lambda summary: digest_of(summary.text))


class ReferenceFactory(SummaryFactory):
    """A reference by a new assessor, unless a writer is given."""

    class Params:
        writer = factory.LazyAttribute(lambda summary: MemberFactory(campaign=summary.topic.campaign))

    summarizer = factory.LazyAttribute(lambda summary: human_summarizer(summary.writer))
    is_reference = True
