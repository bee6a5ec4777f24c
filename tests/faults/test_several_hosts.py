"""Each host has a home and a temporary folder of its own. They share only the database, which starts empty."""

import json
import re
import subprocess
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from http.cookiejar import CookieJar
from itertools import cycle
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import HTTPCookieProcessor, Request, build_opener

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from annotation.campaigns.signing_in import TRIES
from tests.commands import Installation, database_url, wait_until

PASSWORD = "a long way by ferry"


class Visitor:
    """Behind a load balancer, which sends each request to the next host."""

    def __init__(self, addresses):
        self.hosts, self.cookies = cycle(addresses), CookieJar()
        self.opener = build_opener(HTTPCookieProcessor(self.cookies))

    def get(self, path, body=None, **headers):
        with self.opener.open(Request(next(self.hosts) + path, body, headers)) as response:
            self.path = urlsplit(response.url).path
            return response.read().decode()

    def submit(self, path, **fields):
        fields["csrfmiddlewaretoken"] = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', self.get(path))[1]
        return self.get(path, encode_multipart(BOUNDARY, fields), **{"Content-Type": MULTIPART_CONTENT})


@pytest.fixture
def empty_database(transactional_db):
    if connection.vendor == "sqlite":
        pytest.skip("several hosts need PostgreSQL")
    name = f"duclab_hosts_{uuid.uuid4().hex}"
    with connection.cursor() as cursor:
        cursor.execute(f"CREATE DATABASE {name}")
        yield database_url(name)
        cursor.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def hosts(empty_database, tmp_path):
    with ExitStack() as stack:
        hosts = [Installation(tmp_path / name, stack) for name in ("first", "second", "third")]
        for host in hosts:
            host.folder.mkdir()
            host.environment |= {"DATABASE_URL": empty_database, "TMPDIR": str(host.folder)}
        yield hosts


def test_hosts_that_start_together_act_as_one_site(hosts):
    *servers, working = hosts
    worker = working.stack.enter_context(subprocess.Popen(**working.command(["worker"])))
    working.stack.callback(worker.kill)
    with ThreadPoolExecutor() as pool:
        addresses, greetings = zip(*pool.map(lambda host: host.start("serve"), servers), strict=True)
    [setup] = {re.search(r"/setup/\S+", greeting)[0] for greeting in greetings}

    organizer = Visitor(addresses)
    organizer.submit(setup, username="chair", password1=PASSWORD, password2=PASSWORD)
    organizer.submit("/new/", name="Trial", slug="trial", language="pl", word_limit=250)
    assert organizer.path == "/c/trial/overview/"
    # Each process remembers its searches, and must still find what another host's worker has imported since.
    for number in ("FIRST-1", "SECOND-2"):
        document = f"<DOC><DOCNO>{number}</DOCNO><TEXT>The ferry sails as {number}.</TEXT></DOC>"
        organizer.submit("/c/trial/overview/import/", uploads=SimpleUploadedFile("news.sgml", document.encode()))
        wait_until(lambda: "Added 1 document" in organizer.get(organizer.path))
        assert all(number in organizer.get("/c/trial/documents/?q=ferry") for _ in addresses)

    assert len({re.search(r'data-account="(\w+)"', organizer.get("/"))[1] for _ in addresses}) == 1
    stranger = Visitor(addresses)
    for _ in range(TRIES):
        assert json.loads(stranger.get("/health/")) == {"status": "ok"}  # also moves the next try to the other host
        stranger.submit("/sign-in/", username="chair", password="a guess")
    with pytest.raises(HTTPError, match="429"):
        stranger.submit("/sign-in/", username="chair", password=PASSWORD)
    assert worker.poll() is None
    assert [path for host in hosts for path in host.home.iterdir() if path.stat().st_size] == []
