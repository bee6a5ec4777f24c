"""Health, logs and the settings for HTTPS."""

import logging
import sys
from datetime import timedelta
from http.client import HTTPConnection

import pytest
from django.contrib.auth.models import User
from django.core.exceptions import ImproperlyConfigured
from django.db import IntegrityError, OperationalError, connection, transaction
from django.urls import get_resolver
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from annotation.campaigns.tokens import create_token
from annotation.errors import InputError
from annotation.jobs.models import Job
from duclab import schema
from duclab.addresses import database_at, public_address
from duclab.commands import worker
from duclab.logs import DiscreetFormatter, NoRepeats

SECRET = "planted-secret"


@pytest.fixture
def log(caplog):
    caplog.handler.setFormatter(DiscreetFormatter())
    caplog.set_level(logging.INFO, "duclab")
    return caplog


def test_health_answers_any_host_and_misses_workers_only_when_none_is_busy(client, organizer):
    def status():
        response = client.get("/health/", headers={"Host": "192.0.2.7"})
        return response.status_code, response.json()["status"]

    DBTaskResult.objects.create(
        args_kwargs={}, task_path="a.task", backend_name="default", run_after="9999-01-01T00:00Z"
    )
    assert status() == (200, "ok")
    DBTaskResult.objects.update(enqueued_at=timezone.now() - timedelta(minutes=2))
    assert status() == (200, "no worker")
    Job.objects.create(member=organizer, state=Job.State.RUNNING, heartbeat_at=timezone.now())
    assert status() == (200, "ok")


def test_a_request_is_logged_with_its_account_on_one_line_without_its_query(assessor, client_of, log):
    client_of(assessor).get(f"/c/{assessor.campaign.slug}/overview/?q={SECRET}")
    client_of(assessor).get("/nowhere%0Aforged")
    refused, lost = log.text.splitlines()
    assert "WARNING" in refused
    assert f"GET /c/{assessor.campaign.slug}/overview/ 403" in refused
    assert refused.endswith(f"account={assessor.user_id}")
    assert "INFO" in lost


def test_no_link_that_lets_its_holder_in_is_logged(client, db, log):
    routes = {form for entry in get_resolver().reverse_dict.values() for form, names in entry[0] if "token" in names}
    links = [route for route in routes if not route.startswith("c/")]  # those need a sign-in, and name no secret
    for route in links:
        client.post("/" + route % {"token": SECRET, "account": 1, "issuer": 0})
    assert log.text.count("[hidden]") >= len(links) >= 4
    assert SECRET not in log.text


def test_errors_are_logged_without_rows_tokens_or_passwords(organizer, log):
    token = create_token(organizer, "script")
    try:
        with transaction.atomic():
            User.objects.create(username=None, password=SECRET)
    except IntegrityError:
        logging.getLogger("duclab").error("%s at smtp://duc:%s@mail", token, SECRET, exc_info=sys.exc_info())
    assert "IntegrityError" in log.text
    assert "Traceback" in log.text
    assert SECRET not in log.text
    assert token not in log.text


def test_a_repeated_error_is_logged_once_a_minute():
    events = [("away", 0), ("full", 1), ("away", 59), ("away", 61), ("full", 62)]
    records = [logging.makeLogRecord({"name": "jobs", "msg": text, "created": second}) for text, second in events]
    assert [record.created for record in filter(NoRepeats().filter, records)] == [0, 1, 61, 62]


def test_an_https_address_is_all_that_a_safe_deployment_needs(duclab):
    duclab.environment["DUCLAB_URL"] = "https://duc.example.org"
    assert duclab.run("check", "--deploy", "--fail-level", "WARNING").returncode == 0
    address, _ = duclab.start("serve")

    def get(path, scheme):
        proxy = HTTPConnection(address.removeprefix("http://"))
        proxy.request("GET", path, headers={"Host": "duc.example.org", "X-Forwarded-Proto": scheme})
        return proxy.getresponse()

    page = get("/sign-in/", "https")
    assert (page.headers["Strict-Transport-Security"], "Secure" in page.headers["Set-Cookie"]) == (
        "max-age=31536000",
        True,
    )
    assert get("/sign-in/", "http").headers["Location"] == "https://duc.example.org/sign-in/"
    assert get("/health/", "http").status == 200


@pytest.mark.parametrize(
    "url", ["duc.example.org", "https://[x", "https://host:abc", "https://host/duc", "https://host?a"]
)
def test_a_mistyped_public_address_is_refused(url):
    with pytest.raises(ImproperlyConfigured, match="must look like"):
        public_address(url)


@pytest.mark.parametrize("rest", ["[@host/name", "/x@host/name", "#@host/name", "@host"])
def test_a_mistyped_database_address_is_refused_without_its_password(rest, tmp_path):
    with pytest.raises(ImproperlyConfigured, match="%2F") as refusal:
        database_at(f"postgresql://duc:{SECRET}{rest}", tmp_path / "unused")
    assert SECRET not in str(refusal.value)


def test_a_database_that_cannot_hold_every_text_is_refused(db, monkeypatch):
    if connection.vendor != "postgresql":
        pytest.skip("SQLite has UTF-8 alone")
    monkeypatch.setattr(type(connection.connection.info), "parameter_status", lambda *_: "LATIN1")
    with pytest.raises(InputError, match="LATIN1"), schema.schema_change():
        pass


def test_a_worker_that_loses_the_database_says_so_in_one_line(monkeypatch, log):
    def work(queue):
        raise OperationalError("away")

    monkeypatch.setattr(worker, "work_until_idle", work)
    worker.main(["--queue=scoring"])
    assert [line.partition("]: ")[2] for line in log.text.splitlines()] == [
        "A worker has lost the database, and ends: away"
    ]


def test_the_front_page_answers_head_as_it_does_get(db, client):
    assert [client.head("/").status_code, client.get("/").status_code] == [302, 302]
