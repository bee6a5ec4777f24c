from datetime import timedelta

from django.utils import timezone

from annotation.campaigns.models import Campaign
from annotation.prepared import prepared
from annotation.summaries.models import Summary
from tests.factories import CampaignFactory, SummaryFactory


def test_each_call_gets_its_own_arguments_and_rows_as_django_gives_them(db):
    built = []

    @prepared
    def named(slug, limit):
        built.append(slug)
        return Campaign.objects.filter(word_limit__gte=limit, slug=slug, language="en")

    first, second = CampaignFactory(extra_rouge=["rouge-l"]), CampaignFactory()
    assert (named(first.slug, 250), named(second.slug, 250), named(first.slug, 251)) == ([first], [second], [])
    assert vars(named(first.slug, 1)[0]) | {"_state": 0} == vars(Campaign.objects.get(pk=first.pk)) | {"_state": 0}
    assert named("' OR ''='", 1) == named(first.slug, 10**30) == []
    assert len(built) == 1


def test_times_compare_as_times_and_deferred_fields_load_later(db):
    made_before = prepared(lambda moment: Summary.objects.filter(created_at__lt=moment).only("token"))
    summary = SummaryFactory()
    assert made_before(timezone.now() - timedelta(seconds=30)) == []
    assert [each.text for each in made_before(timezone.now())] == [summary.text]
