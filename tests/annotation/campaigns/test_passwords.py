import re

import pytest
from django.contrib.auth.models import User
from django.test import Client
from django.urls import reverse

from annotation.campaigns.actions import add_member, set_removed
from annotation.campaigns.passwords import BY_MAIL, issue_reset_path, reset_password, reset_path
from annotation.campaigns.tokens import create_token, member_with_token
from annotation.errors import InputError
from tests.factories import MemberFactory

NEW = {"new_password1": "salt-and-cedar", "new_password2": "salt-and-cedar"}


def has_new_password(user):
    return User.objects.get(pk=user.pk).check_password("salt-and-cedar")


def ask(address):
    return Client().post(reverse("forgotten-password"), {"email": address}, follow=True)


def test_a_change_needs_the_old_password_and_signs_other_browsers_out(client_of, assessor, user):
    here, elsewhere, url = client_of(assessor), client_of(assessor), reverse("account")
    here.post(url, NEW | {"old_password": "wrong"})
    assert not has_new_password(user)
    here.post(url, NEW | {"old_password": "tide-and-timber"})
    assert has_new_password(user)
    assert [each.get(url).status_code for each in (here, elsewhere)] == [200, 302]


@pytest.mark.parametrize(("password", "address"), [("wrong", "writer"), ("tide-and-timber", "new")])
def test_a_new_address_needs_the_password(client_of, assessor, user, password, address):
    client_of(assessor).post(reverse("account"), {"email": "new@example.org", "old_password": password})
    assert User.objects.get(pk=user.pk).email == f"{address}@example.org"


def test_guesses_at_the_old_password_are_limited(client_of, assessor, user):
    client = client_of(assessor)
    for guess in [*"abcde", "tide-and-timber"]:
        response = client.post(reverse("account"), NEW | {"old_password": guess})
    assert "Too many tries" in response.text
    assert not has_new_password(user)


def test_a_mailed_link_works_once_and_signs_in(client, mail, user):
    ask("Writer@Example.org")
    path = re.search(r"https://duc\.example\.org(\S+)", mail[0].body)[1]
    assert client.get(path).status_code == 200
    client.post(path, NEW)
    assert has_new_password(user)
    assert client.get(reverse("account")).status_code == 200
    assert Client().post(path, NEW).status_code == 404


def test_known_and_unknown_addresses_get_the_same_answers(mail, user):
    def answers(address):
        pages = [ask(address) for _ in range(4)]
        return [(page.status_code, "on its way" in page.text) for page in pages]

    assert answers(user.email) == answers("nobody@example.org") == [(200, True)] * 3 + [(429, False)]
    assert [sent.to for sent in mail] == [[user.email]] * 3


def test_without_mail_the_page_points_to_the_organizer(user, mailoutbox):
    assert "sends no mail" in ask(user.email).text
    assert mailoutbox == []


def test_a_link_expires(client, user, settings):
    settings.PASSWORD_RESET_TIMEOUT = -1
    assert client.get(reset_path(user)).status_code == 404


def test_of_two_uses_at_once_one_fails(user):
    twin = User.objects.get(pk=user.pk)
    reset_password(user, BY_MAIL, "salt-and-cedar")
    with pytest.raises(InputError):
        reset_password(twin, BY_MAIL, "another-password")
    assert has_new_password(user)


def test_an_organizers_link_sets_the_password_and_clears_the_address(client, client_of, organizer, assessor, user):
    page = client_of(organizer).post(reverse("reset-link", args=[organizer.campaign.slug, assessor.pk]))
    client.post(page.context["link"], NEW)
    assert has_new_password(user)
    assert User.objects.get(pk=user.pk).email == ""


POWERS = {
    "staff": lambda user: User.objects.filter(pk=user.pk).update(is_staff=True),
    "superuser": lambda user: User.objects.filter(pk=user.pk).update(is_superuser=True),
    "organizer elsewhere": lambda user: MemberFactory(user=user, role="organizer"),
    "participant elsewhere": lambda user: MemberFactory(user=user, role="participant"),
    "removed elsewhere": lambda user: MemberFactory(user=user, removed_at=user.date_joined),
}


@pytest.mark.parametrize("power", POWERS)
def test_power_elsewhere_stops_new_links_and_earlier_ones(client, organizer, assessor, user, power):
    earlier = issue_reset_path(assessor, organizer)
    POWERS[power](user)
    user.refresh_from_db()
    with pytest.raises(InputError, match="whoever runs the installation"):
        issue_reset_path(assessor, organizer)
    assert client.post(earlier, NEW).status_code == 404
    assert client.post(earlier.replace(f"/{user.pk}/{organizer.pk}/", f"/{user.pk}/0/"), NEW).status_code == 404
    assert not has_new_password(user)


@pytest.mark.parametrize(("role", "status"), [("organizer", 200), ("assessor", 404)])
def test_another_campaign_is_no_obstacle_to_its_own_organizer(client, organizer, assessor, user, role, status):
    path = issue_reset_path(assessor, organizer)
    MemberFactory(campaign=MemberFactory(user=user).campaign, user=organizer.user, role=role)
    assert client.get(path).status_code == status


def test_a_removed_organizers_link_is_dead(client, campaign, organizer, assessor):
    path = issue_reset_path(assessor, organizer)
    set_removed(organizer, MemberFactory(campaign=campaign, role="organizer"), removed=True)
    assert client.get(path).status_code == 404


def test_an_address_that_an_organizer_gives_never_resets_an_account(client_of, mail, campaign, organizer, outsider):
    invited = add_member(campaign, organizer, name="Guest", role="assessor", email="organizer@example.org")
    client_of(outsider).post(reverse("join", args=[invited.invitation.token]))
    assert campaign.members.get(user=outsider.user) == invited
    mail.clear()
    ask("organizer@example.org")
    assert mail == []


def test_a_reset_revokes_that_accounts_api_tokens(client, participant, organizer):
    secrets = [create_token(member, "Scripts") for member in (participant, organizer)]
    client.post(reset_path(participant.user), NEW)
    assert [member_with_token(secret) for secret in secrets] == [None, organizer]


def test_a_new_account_takes_the_address_that_its_owner_gives(client, mail, campaign, organizer):
    invited = add_member(campaign, organizer, name="Guest", role="assessor", email="typed@example.org")
    account = {"username": "guest", "password1": "tide-and-timber", "password2": "tide-and-timber"}
    client.post(reverse("join", args=[invited.invitation.token]), account | {"email": "own@example.org"})
    assert User.objects.get(username="guest").email == "own@example.org"
