import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from annotation.campaigns.throttle import TryCount, client_address

RIGHT = "tide-and-timber"


def attempt(username, password, client=None, **meta):
    return (
        (client or Client()).post(reverse("sign-in"), {"username": username, "password": password}, **meta).status_code
    )


@pytest.mark.parametrize("exists", [True, False])
def test_the_sixth_guess_is_refused_even_if_right(user, exists):
    name = user.username if exists else "nobody"
    assert [attempt(name, guess) for guess in [*"abcde", RIGHT]] == [200] * 5 + [429]


def test_refusals_do_not_lengthen_the_wait(user):
    for guess in "abcde":
        attempt(user.username, guess)
    before = set(TryCount.objects.values_list())
    attempt(user.username, "f")
    assert set(TryCount.objects.values_list()) == before
    TryCount.objects.update(ends_at=timezone.now())
    assert attempt(user.username, RIGHT) == 302


def test_good_sign_ins_do_not_count(user):
    assert {attempt(user.username, RIGHT) for _ in range(7)} == {302}


def test_a_stranger_cannot_lock_a_known_browser_out(client, user):
    attempt(user.username, RIGHT, client)
    client.post(reverse("sign-out"))
    assert [attempt(user.username, guess) for guess in "abcdef"][-1] == 429
    assert attempt(user.username, RIGHT, client) == 302


def test_a_known_browser_is_limited_too_and_known_for_one_account(client, user, organizer):
    attempt(user.username, RIGHT, client)
    assert [attempt(user.username, guess, client) for guess in "abcdef"][-2:] == [200, 429]
    for guess in "abcde":
        attempt(organizer.user.username, guess)
    assert attempt(organizer.user.username, "f", client) == 429


def test_one_clients_guesses_leave_another_client_free(user):
    for _ in range(25):
        attempt(user.username, "guess", HTTP_X_FORWARDED_FOR="192.0.2.1")
    assert attempt(user.username, RIGHT, HTTP_X_FORWARDED_FOR="192.0.2.2") == 302


def test_guesses_from_many_addresses_are_limited(user):
    assert [attempt(user.username, "guess", REMOTE_ADDR=f"192.0.2.{n}") for n in range(21)][-2:] == [200, 429]


@pytest.mark.parametrize(("peer", "status"), [("192.0.2.1", 429), ("127.0.0.1", 302)])
def test_guesses_at_many_accounts_stop_a_client_but_not_a_whole_proxy(user, peer, status):
    client = Client(REMOTE_ADDR=peer)
    for n in range(50):
        attempt(f"name{n}", "guess", client)
    assert attempt(user.username, RIGHT, client) == status


@pytest.mark.parametrize(
    ("site", "peer", "expected"),
    [("", "192.0.2.9", "192.0.2.9"), ("", "127.0.0.1", "192.0.2.2"), ("https://x.org", "192.0.2.9", "192.0.2.2")],
)
def test_only_a_proxy_names_the_client(rf, settings, site, peer, expected):
    settings.PUBLIC_URL = site
    assert client_address(rf.get("/", REMOTE_ADDR=peer, HTTP_X_FORWARDED_FOR="192.0.2.1, 192.0.2.2")) == expected
