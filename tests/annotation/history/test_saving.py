import json
import uuid
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection
from django.test import Client

from annotation.history.models import HandledRequest
from annotation.history.saving import account_mark


def post(client, url, body, **headers):
    return client.post(url, body, content_type="application/json", headers={"Request-Id": str(uuid.uuid4())} | headers)


def test_a_repeat_gets_the_first_answer_and_changes_nothing(client_of, assessor, note_url, notes):
    client = client_of(assessor)
    first = client.save(note_url, {"text": "one"})
    again = client.save(note_url, {"text": "one"}, request_id=first.version)
    assert (again.status_code, again.json(), notes()) == (200, first.json(), ["one"])


def test_repeats_at_the_same_moment_run_once(transactional_db, client_of, assessor, note_url, notes):
    clients = [client_of(assessor) for _ in range(6)]
    together = Barrier(len(clients))

    def send(client):
        together.wait()
        try:
            return client.save(note_url, {"text": "one"}, request_id="same-request").json()["noted"]
        finally:
            connection.close()

    with ThreadPoolExecutor(len(clients)) as pool:
        assert len(set(pool.map(send, clients))) == 1
    assert notes() == ["one"]


def test_one_account_cannot_fetch_the_answer_of_another(client_of, assessor, other_assessor, note_url, notes):
    mine = client_of(assessor).save(note_url, {"text": "mine"})
    theirs = client_of(other_assessor).save(note_url, {"text": "theirs"}, request_id=mine.version)
    assert mine.json() != theirs.json()
    assert notes() == ["mine", "theirs"]


@pytest.mark.parametrize(("text", "status"), [("refuse", 422), ("missing", 404), ("forbidden", 403)])
def test_a_refusal_is_undone_but_its_body_is_kept(client_of, assessor, note_url, notes, text, status):
    client = client_of(assessor)
    refused = client.save(note_url, {"text": text})
    again = client.save(note_url, {"text": text}, request_id=refused.version)
    assert (refused.status_code, again.status_code, notes()) == (status, status, [])
    assert again.json()["error"] == refused.json()["error"]
    assert json.loads(HandledRequest.objects.get().refused_body) == {"text": text}


def test_a_conflict_commits(client_of, assessor, note_url, notes):
    assert client_of(assessor).save(note_url, {"text": "stale"}).status_code == 409
    assert notes() == ["stale"]


def test_a_crash_leaves_the_request_free_to_be_tried_again(client_of, assessor, note_url, notes):
    client = client_of(assessor)
    with pytest.raises(KeyError):
        client.save(note_url, {"text": "bug"}, request_id="first-try")
    assert client.save(note_url, {"text": "fine"}, request_id="first-try").status_code == 200
    assert notes() == ["fine"]


@pytest.mark.parametrize(
    "body",
    [
        "",
        "[1]",
        b"\xff{",
        '{"text": NaN}',
        r'{"text": "\ud83d"}',
        r'{"text": "\u0000"}',
        r'{"a": "\\\u0000"}',
        "[" * 9999,
    ],
    ids=["empty", "list", "bytes", "nan", "surrogate", "nul", "backslash and nul", "deep"],
)
def test_what_cannot_be_stored_is_refused(client_of, assessor, note_url, notes, body):
    assert post(client_of(assessor), note_url, body).status_code == 400
    assert notes() == []


def test_text_that_spells_out_an_escape_is_stored(client_of, assessor, note_url, notes):
    client_of(assessor).save(note_url, {"text": r"\u0000"})
    assert notes() == [r"\u0000"]


def test_an_oversized_write_is_told_why(client_of, assessor, note_url):
    response = client_of(assessor).save(note_url, {"text": "x" * 3_000_000})
    assert (response.status_code, response.json()) == (413, {"error": "This is too long to save. Shorten it."})


def test_a_write_waits_for_its_own_account(client_of, assessor, other_assessor, note_url, notes):
    strict = Client(enforce_csrf_checks=True)
    strict.force_login(assessor.user)
    mark = {"Account-Mark": account_mark(assessor.user)}
    for client in (Client(), client_of(other_assessor), strict):
        assert post(client, note_url, {"text": "one"}, **mark).status_code == 401
    assert notes() == []
