import pytest
from django.test import Client
from django.urls import reverse

from annotation.campaigns import applications
from annotation.campaigns.actions import invite
from annotation.campaigns.applications import Application, PublicPage

FORM = {"team": "North Lab", "name": "Team lead", "email": "lead@example.org", "note": "An extractive system."}
ACCOUNT = {"username": "newcomer", "password1": "tide-and-timber", "password2": "tide-and-timber"}


@pytest.fixture
def url(campaign):
    return reverse("public-page", args=[campaign.slug])


@pytest.fixture
def answer(client_of, campaign, organizer):
    def send(verb, team="North Lab"):
        path = reverse(f"{verb}-application", args=[campaign.slug, Application.objects.get().pk])
        return client_of(organizer).post(path, {"team": team})

    return send


def test_the_page_is_off_by_default(client, url):
    assert [client.get(url).status_code, client.post(url, FORM).status_code] == [404, 404]


def test_an_organizer_shows_and_hides_the_page(client, client_of, campaign, organizer, url):
    settings = reverse("joining-settings", args=[campaign.slug])
    client_of(organizer).post(settings, {"is_shown": "on", "description": "A <b>task</b>"})
    campaign.activities.filter(kind="submissions").update(deadline="2099-05-04T12:00Z")
    page = client.get(url).text
    assert all(part in page for part in ["A &lt;b&gt;task", "250 words", "4 May 2099"])
    client_of(organizer).post(settings, {"description": "A task"})
    assert client.get(url).status_code == 404


def test_closed_applications_store_nothing(client, public_page, url):
    PublicPage.objects.update(takes_applications=False)
    assert client.post(url, FORM).status_code == 403
    assert not Application.objects.exists()


def test_an_applicant_gets_in_without_mail_but_only_once_accepted(client, campaign, public_page, url, answer):
    own_page = client.post(url, FORM).url
    join = reverse("join", args=[Application.objects.get().token])
    assert own_page in client.get(url).text
    assert own_page not in Client().get(url).text
    assert client.post(join, ACCOUNT).status_code == 404
    answer("accept")
    assert join in client.get(own_page).text
    client.post(join, ACCOUNT)
    assert campaign.members.get(user__username="newcomer").team.name == "North Lab"
    assert join not in client.get(own_page).text


def test_mail_goes_out_only_on_acceptance(client, public_page, url, answer, mail):
    client.post(url, FORM)
    assert mail == []
    answer("accept")
    answer("accept", team="Twice")
    assert [sent.to for sent in mail] == [["lead@example.org"]]


def test_a_replaced_link_is_not_shown_to_the_applicant(client, public_page, url, answer, organizer):
    own_page = client.post(url, FORM).url
    answer("accept")
    invite(Application.objects.get().member, organizer)
    assert "/join/" not in client.get(own_page).text


def test_a_declined_team_is_told_and_can_still_be_accepted(client, campaign, public_page, url, answer):
    own_page = client.post(url, FORM).url
    answer("decline")
    assert "Declined" in client.get(own_page).text
    assert not campaign.teams.exists()
    answer("accept")
    assert "Accepted" in client.get(own_page).text


def test_naming_a_team_neither_joins_nor_reveals_it(client, public_page, url, answer, participant):
    taken = participant.team.name
    pages = [client.get(url), client.post(url, FORM | {"team": taken.upper()}, follow=True)]
    assert "Waiting" in pages[1].text
    assert not any(taken in page.text for page in pages)
    answer("accept", team=taken.upper())
    assert Application.objects.get().member is None
    answer("accept", team="Another name")
    assert Application.objects.get().member.team.name == "Another name"
    assert participant.team.members.count() == 1


def test_a_double_click_applies_once_but_a_copycat_gets_another_link(client, public_page, url):
    first, second, copycat = (client.post(url, FORM | {"nonce": nonce}).url for nonce in ("one", "one", "two"))
    assert first == second != copycat


def test_applications_are_limited_per_client_and_in_all(client, public_page, url, monkeypatch):
    monkeypatch.setattr(applications, "MOST_WAITING", 21)
    assert [client.post(url, FORM).status_code for _ in range(21)] == [302] * 20 + [429]
    assert [client.post(url, FORM, REMOTE_ADDR="192.0.2.1").status_code for _ in range(2)] == [302, 403]


@pytest.mark.parametrize(
    "wrong", [{"team": " "}, {"name": "a\0"}, {"email": "a@b\nBcc: c@d.org"}, {"note": "x" * 2001}]
)
def test_a_wrong_application_is_shown_again(client, public_page, url, wrong):
    assert list(client.post(url, FORM | wrong).context["form"].errors) == list(wrong)
    assert not Application.objects.exists()


@pytest.mark.parametrize("verb", ["accept", "decline"])
def test_only_its_organizers_answer(client, client_of, public_page, url, assessor, participant, outsider, verb):
    client.post(url, FORM)
    number = Application.objects.get().pk
    responses = [
        client_of(member).post(reverse(f"{verb}-application", args=[member.campaign.slug, number]), FORM)
        for member in (assessor, participant, outsider)
    ]
    assert [response.status_code for response in responses] == [403, 403, 404]
