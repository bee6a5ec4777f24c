"""The database lies on a small file system of the test's own and, for PostgreSQL, in a server of its own."""

import errno
import os
import secrets
import shutil
import sqlite3
import subprocess
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from django.db import connection
from django.urls import reverse
from playwright.sync_api import expect

from annotation.topics.models import Task
from duclab.backup.writing import write_backup
from tests.browser import assert_accessible, expect_saved
from tests.commands import assert_refused
from tests.factories import AssignmentFactory, TopicFactory


@pytest.fixture
def disk():
    with tempfile.TemporaryDirectory() as folder:
        if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=96m", "tmpfs", folder], check=False).returncode:
            pytest.skip("mounting a file system needs root")
        yield Path(folder)
        subprocess.run(["umount", "--lazy", folder], check=True)


@contextmanager
def filled(disk):
    with (disk / "ballast").open("wb", buffering=0) as ballast, pytest.raises(OSError, match=f"{errno.ENOSPC}"):  # noqa: PT012
        while True:
            ballast.write(bytes(1 << 20))
    yield
    (disk / "ballast").unlink()


class OwnSqlite:
    def __init__(self, disk):
        self.path = disk / "duclab.sqlite3"
        self.url = f"sqlite:///{self.path}"

    @contextmanager
    def stopped(self):
        """SQLite has no server. The nearest thing is a program that holds its lock and does not let go."""
        with closing(sqlite3.connect(self.path, isolation_level=None)) as holder:
            holder.execute("BEGIN EXCLUSIVE")
            yield


class OwnPostgres:
    def __init__(self, disk, programs):
        self.disk, self.programs = disk, programs
        self.url = f"postgresql://postgres@/postgres?host={disk}"
        self.run("initdb", "--auth", "trust", "--encoding", "UTF8", "--locale", "C", "--no-sync")

    def run(self, program, *arguments):
        command = [self.programs / program, "-D", "data", *arguments]
        subprocess.run(command, cwd=self.disk, user="postgres", stdout=subprocess.DEVNULL, check=True)

    def start(self):
        self.run("pg_ctl", "start", "--log", os.devnull, "-o", f"-c listen_addresses= -k {self.disk}")

    def stop(self):
        self.run("pg_ctl", "stop", "--mode", "immediate")

    @contextmanager
    def stopped(self):
        self.stop()
        try:
            yield
        finally:
            self.start()


@pytest.fixture
def database(disk, missing_tool):
    if connection.vendor == "sqlite":
        yield OwnSqlite(disk)
        return
    initdb = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    if not initdb:
        missing_tool("PostgreSQL's server is not installed")
    postgres = OwnPostgres(disk, Path(initdb).parent)
    postgres.start()
    yield postgres
    postgres.stop()


def test_work_waits_as_not_saved_and_goes_through_afterwards(disk, database, server, assessor, client_of, new_page):
    topic = TopicFactory(campaign=assessor.campaign)
    AssignmentFactory(topic=topic, member=assessor, task=Task.REFERENCE)
    session = {"name": "sessionid", "value": client_of(assessor).cookies["sessionid"].value, "url": server.address}
    write_backup(server.duclab.folder / "start.zip")
    server.duclab.environment |= {"DATABASE_URL": database.url, "SQLITE_PATIENCE": "0.2"}
    assert server.duclab.run("restore", "start.zip").returncode == 0
    server.start()
    page, url = new_page(server.address), reverse("reference", args=[assessor.campaign.slug, topic.pk])
    page.context.add_cookies([session])
    page.goto(url)

    def type_in_vain(text):
        page.locator("#editor").fill(text)
        expect(page.locator("#save-status")).to_have_text("Not saved: retrying", timeout=25_000)

    def expect_stored(text):
        expect_saved(page)
        assert text in page.request.get(url).text()
        assert page.request.get("/health/").json() == {"status": "ok"}

    # Too long for the room that is left in the database's pages, and too random to be compressed into it.
    first = " ".join(secrets.token_hex(20) for _ in range(1000))
    with filled(disk):
        type_in_vain(first)
        if connection.vendor == "sqlite":
            assert page.request.get("/health/").json() == {"status": "disk full"}
        assert_refused(server.duclab.run("backup", disk / "full.zip"), "No space left")
        assert not list(disk.glob("full.zip*"))
    expect_stored(first)

    with database.stopped():
        type_in_vain("The ferry is back.")
        if connection.vendor == "postgresql":
            assert page.request.get("/health/").status == 503
            other_tab = page.context.new_page()
            assert other_tab.goto(url).status == 503
            assert_accessible(other_tab)
    expect_stored("The ferry is back.")

    log = server.log.read_text()
    assert f"POST {url}text/ 503" in log
    assert "disk is full" in log or "No space left" in log
    assert not any(secret in log for secret in ("Traceback", "The ferry", first[:40], session["value"])), log
