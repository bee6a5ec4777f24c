from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.urls import reverse
from django.utils import timezone

from annotation.campaigns.actions import add_member, invite, set_removed
from annotation.campaigns.agreement import accept_agreement, set_agreement
from annotation.campaigns.models import Invitation
from annotation.errors import InputError
from tests.browser import assert_accessible
from tests.factories import MemberFactory, RunFactory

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
    first = add_member(campaign, None, name="One", role="participant", team="Équipe Nord")
    second = add_member(campaign, None, name="Two", role="participant", team="équipe  nord")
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
    page.get_by_label("Name", exact=True).fill("First writer")
    page.get_by_role("button", name="Add person").click()
    link = page.get_by_label("Link for First writer").input_value()
    assert link.endswith(link_of(campaign.members.get(code="A")))
    assert_accessible(page)


def test_a_namesake_without_a_team_joins_none_by_accident(campaign):
    add_member(campaign, None, name="Lead", role="participant")
    with pytest.raises(InputError, match="already a team"):
        add_member(campaign, None, name="Lead", role="participant")


def test_two_organizers_cannot_remove_each_other_or_themselves(campaign, organizer):
    second = MemberFactory(campaign=campaign, role="organizer")
    set_removed(second, organizer, removed=True)
    for by in (second, organizer):
        with pytest.raises(InputError):
            set_removed(organizer, by, removed=True)
    assert list(campaign.members.active()) == [organizer]


def test_a_removed_organizer_cannot_come_back_through_a_link(client, campaign, organizer, invited):
    second = MemberFactory(campaign=campaign, role="organizer")
    spare = add_member(campaign, second, name="Spare", role="organizer")
    set_removed(second, organizer, removed=True)
    assert [client.get(link_of(member)).status_code for member in (spare, invited)] == [404, 200]


def test_restoring_does_not_revive_a_link(client, organizer, invited):
    link = link_of(invited)
    set_removed(invited, organizer, removed=True)
    set_removed(invited, organizer, removed=False)
    assert client.get(link).status_code == 404


def test_an_organizer_corrects_a_name_and_a_team(client_of, campaign, organizer, participant):
    client_of(organizer).post(reverse("person", args=[campaign.slug, participant.pk]), {"name": "Lead", "team": "East"})
    participant.refresh_from_db()
    assert (participant.name, participant.team.name) == ("Lead", "East")


def test_a_renamed_team_keeps_its_run_and_takes_no_other_teams_name(client_of, campaign, organizer, participant):
    run = RunFactory(campaign=campaign, team=participant.team, name=f"{participant.team}, priority 2")
    campaign.teams.create(name="West")
    for name in ("East", "west"):
        client_of(organizer).post(reverse("rename-team", args=[campaign.slug, participant.team_id]), {"team": name})
    run.refresh_from_db()
    assert (run.name, run.team.name) == ("East, priority 2", "East")


def test_teammates_see_each_other_and_nobody_else(client_of, campaign, organizer, participant):
    for name, team in [("Teammate", participant.team.name), ("Leaver", participant.team.name), ("Rival", "Rivals")]:
        add_member(campaign, organizer, name=name, role="participant", team=team)
    set_removed(campaign.members.get(name="Leaver"), organizer, removed=True)
    page = client_of(participant).get(reverse("team", args=[campaign.slug])).text
    assert [part in page for part in ("Teammate", "Leaver", "Rival", "/join/")] == [True, False, False, False]


@pytest.mark.parametrize("name", ["person", "reset-link", "invite", "remove-member", "restore-member", "rename-team"])
def test_only_its_organizers_change_a_person(client_of, assessor, participant, outsider, name):
    target = participant.team_id if name == "rename-team" else participant.pk
    responses = [
        client_of(member).post(reverse(name, args=[member.campaign.slug, target]), {"name": "X", "team": "X"})
        for member in (assessor, participant, outsider)
    ]
    assert [response.status_code for response in responses] == [403, 403, 404]


@pytest.mark.parametrize("name", ["joining-settings", "acceptances"])
def test_the_settings_are_for_organizers(client_of, campaign, organizer, assessor, participant, outsider, name):
    url = reverse(name, args=[campaign.slug])
    statuses = [client_of(member).get(url).status_code for member in (organizer, assessor, participant, outsider)]
    assert statuses == [200, 403, 403, 404]


@pytest.mark.parametrize("name", ["people", "acceptances"])
def test_the_lists_take_few_queries(client_of, campaign, organizer, django_assert_max_num_queries, name):
    set_agreement(campaign, organizer, "For research only.")
    for member in MemberFactory.create_batch(15, campaign=campaign, role="participant", name="Signer"):
        accept_agreement(member, 1)
        add_member(campaign, organizer, name="Teammate", role="participant", team=member.team.name)
    client = client_of(organizer)
    with django_assert_max_num_queries(12):
        assert client.get(reverse(name, args=[campaign.slug])).text.count("<time") >= 15
