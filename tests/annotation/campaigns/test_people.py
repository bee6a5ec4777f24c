from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.urls import reverse
from django.utils import timezone

from annotation.campaigns.actions import add_member, invite
from annotation.campaigns.models import Invitation
from tests.browser import assert_accessible

ACCOUNT = {"username": "newcomer", "password1": "tide-and-timber", "password2": "tide-and-timber"}


@pytest.fixture
def invited(campaign, organizer):
    return add_member(campaign, organizer, name="First writer", role="assessor")


def link_of(member):
    return reverse("join", args=[Invitation.objects.get(member=member).token])


def test_assessors_get_letters_that_go_on_after_z(campaign):
    codes = [add_member(campaign, None, name="Writer", role="assessor").code for _ in range(28)]
    assert codes[:2] + codes[-3:] == ["A", "B", "Z", "AA", "AB"]


def test_participants_who_name_one_team_share_it(campaign):
    first = add_member(campaign, None, name="One", role="participant", team="North Lab")
    second = add_member(campaign, None, name="Two", role="participant", team="north lab")
    assert first.team == second.team


def test_a_link_creates_an_account_once(client, invited):
    link = link_of(invited)
    client.post(link, ACCOUNT)
    invited.refresh_from_db()
    assert invited.user.username == "newcomer"

    client.logout()
    assert client.post(link, ACCOUNT | {"username": "second"}).status_code == 404
    assert not User.objects.filter(username="second").exists()


def test_an_expired_or_replaced_link_is_refused(client, invited, organizer):
    first_link = link_of(invited)
    invite(invited, organizer)
    Invitation.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    assert [client.post(link, ACCOUNT).status_code for link in (first_link, link_of(invited))] == [404, 404]


def test_a_member_cannot_take_a_second_role(client_of, invited, participant):
    response = client_of(participant).post(link_of(invited))
    assert "already has a role" in response.text
    assert Invitation.objects.filter(member=invited).exists()


def test_only_organizers_see_the_links(client_of, campaign, invited, organizer, assessor, participant, outsider):
    url = reverse("people", args=[campaign.slug])
    responses = [client_of(member).get(url) for member in (organizer, assessor, participant, outsider)]
    assert [response.status_code for response in responses] == [200, 403, 403, 404]
    assert [link_of(invited) in response.text for response in responses] == [True, False, False, False]


def test_a_removed_member_loses_access_until_restored(client_of, campaign, organizer, assessor):
    page = reverse("people", args=[campaign.slug])
    client_of(organizer).post(reverse("remove-member", args=[campaign.slug, assessor.pk]))
    assert client_of(assessor).get(page).status_code == 404
    client_of(organizer).post(reverse("restore-member", args=[campaign.slug, assessor.pk]))
    assert client_of(assessor).get(page).status_code == 403


def test_an_organizer_adds_a_person_in_the_browser(page_of, campaign, organizer):
    page = page_of(organizer)
    page.goto(reverse("people", args=[campaign.slug]))
    page.get_by_label("Name").fill("First writer")
    page.get_by_role("button", name="Add person").click()
    link = page.get_by_label("Link for First writer").input_value()
    assert link.endswith(link_of(campaign.members.get(code="A")))
    assert_accessible(page)
