from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.forms.models import model_to_dict
from django.urls import reverse
from django.utils import timezone

from annotation.campaigns.activities import require_open
from annotation.campaigns.links import setup_path
from annotation.campaigns.models import Campaign
from annotation.errors import InputError
from annotation.summaries.actions import note_marked
from annotation.summaries.models import Summary
from annotation.topics.models import Task
from tests.factories import (
    AssignmentFactory,
    DocumentFactory,
    ReferenceFactory,
    SummaryFactory,
    TopicFactory,
    UserFactory,
)

ACCOUNT = {"username": "chair", "password1": "tide-and-timber", "password2": "tide-and-timber"}
NEW_CAMPAIGN = {"name": "Trial 2027", "language": "en", "word_limit": 250}


@pytest.fixture
def change(client_of, campaign, organizer):
    def post(**settings):
        response = client_of(organizer).post(
            reverse("settings", args=[campaign.slug]), model_to_dict(campaign) | settings
        )
        campaign.refresh_from_db()
        return response.text

    return post


@pytest.fixture
def switch(client_of, campaign, organizer):
    def post(kind, **data):
        client_of(organizer).post(reverse("switch-activity", args=[campaign.slug, kind]), data)
        return campaign.activities.get(kind=kind)

    return post


def test_the_first_organizer_needs_the_printed_link_which_works_once(client, db):
    assert client.post(reverse("setup", args=["guess"]), ACCOUNT).status_code == 404
    client.post(setup_path(), ACCOUNT)
    client.post(setup_path(), ACCOUNT | {"username": "latecomer"})
    assert list(User.objects.values_list("username", "is_superuser")) == [("chair", True)]


def test_a_new_campaign_has_nists_questions_and_everything_closed(client, db):
    client.force_login(UserFactory(is_staff=True))
    client.post(reverse("new-campaign"), NEW_CAMPAIGN)
    campaign = Campaign.objects.get(slug="trial-2027")
    assert (campaign.questions.count(), campaign.members.get().role) == (6, "organizer")
    assert [activity.is_open for activity in campaign.activities.all()] == [False] * 5
    assert "Another campaign has this short name" in client.post(reverse("new-campaign"), NEW_CAMPAIGN).text


def test_an_invited_account_cannot_create_campaigns(client_of, assessor):
    assert client_of(assessor).post(reverse("new-campaign"), NEW_CAMPAIGN).status_code == 403


def test_a_deadline_closes_an_activity(switch, campaign):
    assert not switch("judging", state="closed").is_open
    assert not switch("judging", state="open", deadline="2001-01-01T00:00").is_switched_on
    assert switch("judging", state="open", deadline="2999-01-01T00:00").is_open
    campaign.activities.update(deadline=timezone.now() - timedelta(seconds=1))
    with pytest.raises(InputError, match="Judging is closed: its deadline has passed"):
        require_open(campaign, "judging")


def test_the_baseline_is_peer_one_and_follows_the_word_limit(switch, change, campaign):
    TopicFactory(campaign=campaign, cluster=[DocumentFactory(campaign=campaign, text="One two. Three four.")])
    switch("submissions", state="open")
    assert Summary.objects.current().get(summarizer__code="1").text == "One two.\nThree four."
    change(word_limit=3)
    assert Summary.objects.current().get(summarizer__code="1").text == "One two."


def test_the_word_limit_is_fixed_once_a_summary_is_judged(change, campaign):
    note_marked([SummaryFactory(topic__campaign=campaign)])
    assert "The word limit cannot change now" in change(word_limit=100, name="Renamed")
    assert (campaign.word_limit, campaign.name) == (250, "Trial campaign")


def test_cluster_sizes_must_be_in_order(change, campaign):
    assert "Give at least 30" in change(cluster_min=30, cluster_max=20)
    assert campaign.cluster_min == 25


def test_the_overview_leads_through_each_activity_to_the_release(
    client_of, campaign, organizer, assessor, participant, switch
):
    def advice():
        page = client_of(organizer).get(reverse("overview", args=[campaign.slug]))
        return [each.text.split()[0] for each in page.context["advice"]]

    campaign.activities.update(is_switched_on=False)
    topic = TopicFactory(campaign=campaign)
    DocumentFactory(campaign=campaign)
    for task in (Task.REFERENCE, Task.QUALITY, Task.MARKING):
        AssignmentFactory(topic=topic, member=assessor, task=task)
    assert advice() == ["References", "Once"]
    for kind in ("references", "submissions"):
        switch(kind, state="open")
        switch(kind, state="closed")
    ReferenceFactory(topic=topic)
    SummaryFactory(topic=topic)
    assert advice() == ["Judging", "Pyramids"]
    for kind in ("judging", "pyramids"):
        switch(kind, state="open")
    assert advice() == ["Release"]
    Campaign.objects.update(is_released=True)
    assert advice() == []
