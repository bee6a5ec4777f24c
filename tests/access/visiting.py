"""Requests that leave no trace, and all that they bring back."""

import io
import re
import uuid
import zipfile
from collections import Counter
from dataclasses import dataclass, field
from functools import cache, cached_property
from http.cookies import SimpleCookie

from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection, transaction
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse

from tests.access.planting import file_name, secrets_in

WRITE = re.compile(r'(?:INSERT.*? INTO|UPDATE|DELETE FROM) "(\w+)"')
UNUSED_METHODS = ("PUT", "PATCH", "DELETE")
BOOKKEEPING = {"django_session", "annotation_handledrequest", "annotation_trycount"}


@dataclass(frozen=True)
class Case:
    method: str  # GET, POST, or SAVE for a page's background save
    name: str
    admitted: str  # the visitors who get the page, or whose change is stored
    args: tuple  # after the campaign's
    data: dict  # a query, a form or JSON; bytes are a file
    once_released: str | None = None  # where the release changes who is admitted

    def __str__(self):
        return f"{self.method} {self.name}"


def cases_of(method):
    def case(name, admitted, /, *args, once_released=None, **data):
        return Case(method, name, admitted, tuple(getattr(each, "pk", each) for each in args), data, once_released)

    return case


get, post, save = map(cases_of, ["GET", "POST", "SAVE"])


@cache
def routes():
    """Every URL of the site and of the API by its name, with its pattern and its view."""

    def walk(patterns, prefix, namespace):
        for each in patterns:
            route = prefix + str(each.pattern)
            if isinstance(each, URLResolver):
                yield from walk(each.url_patterns, route, f"{each.namespace}:" if each.namespace else namespace)
            else:
                yield namespace + (each.name or route), (route, each.callback)

    found = list(walk(get_resolver().url_patterns, "", ""))
    shared = [name for name, count in Counter(name for name, _ in found).items() if count > 1]
    assert not shared, f"one case would stand for several addresses: {shared}"
    return dict(found)


def is_in_campaign(case):
    return "<slug:campaign>" in routes()[case.name][0]


def asks_to_sign_in(response):
    return response.get("Location", "").startswith("/sign-in/")


@dataclass
class Answer:
    responses: list = field(default_factory=list)  # the first, and those that it redirects to
    files: list = field(default_factory=list)  # the name, content type and content of each body and all packed in it
    changed: list = field(default_factory=list)  # tables

    @property
    def status(self):
        return self.responses[0].status_code

    @property
    def is_page(self):
        return self.status < 400 and not asks_to_sign_in(self.responses[0])

    @cached_property
    def secrets(self):
        headers = [each.serialize_headers() for each in self.responses if not asks_to_sign_in(each)]
        return secrets_in(b" ".join([*headers, *(name.encode() + content for name, _, content in self.files)]))

    def note_writes(self):
        savepoints = {}

        def note(execute, sql, params, many, context):
            result = execute(sql, params, many, context)
            if sql.startswith("SAVEPOINT"):
                savepoints[sql] = len(self.changed)
            elif sql.startswith("ROLLBACK TO"):
                del self.changed[savepoints[sql.removeprefix("ROLLBACK TO ")] :]
            elif (write := WRITE.match(sql)) and write[1] not in BOOKKEEPING:
                self.changed += [write[1]] if sql.startswith("INSERT") or context["cursor"].rowcount else []
            return result

        return connection.execute_wrapper(note)

    def take(self, response):
        self.responses.append(response)
        self.files += unpacked("", response.get("Content-Type", ""), response.getvalue())


def unpacked(name, content_type, content):
    if not content.startswith(b"PK\x03\x04"):
        return [(name, content_type, content)]
    archive = zipfile.ZipFile(io.BytesIO(content))
    return [file for path in archive.namelist() for file in unpacked(f"{name}/{path}", "", archive.read(path))]


class Browser:
    def __init__(self, world):
        self.world, self.client, self.sessions = world, Client(raise_request_exception=False), {}
        for member in world.tokens:
            self.client.cookies = SimpleCookie()
            self.client.force_login(member.user)
            self.sessions[member] = self.client.session.session_key

    def visit(self, case, member, campaign=None, **headers):
        """The API gets the member's token, and a page their session."""
        slug = [(campaign or self.world.campaign).slug] if is_in_campaign(case) else []
        address, answer = reverse(case.name, args=[*slug, *case.args]), Answer()
        self.client.cookies = SimpleCookie()
        if member and case.name.startswith("api:"):
            headers["Authorization"] = f"Bearer {self.world.tokens[member]}"
        elif member:
            self.client.cookies[settings.SESSION_COOKIE_NAME] = self.sessions[member]
        with transaction.atomic():
            with answer.note_writes():
                answer.take(self.send(case, address, headers))
            # The next page shows the messages, and whatever has just been stored.
            while (last := answer.responses[-1]).status_code == 302 and not asks_to_sign_in(last):
                answer.take(self.client.get(last["Location"]))
            transaction.set_rollback(True)
        return answer

    def send(self, case, address, headers):
        if case.method == "GET":
            return self.client.get(address, case.data, headers=headers)
        if case.method in UNUSED_METHODS:
            return self.client.generic(case.method, address, headers=headers)
        if case.method == "SAVE":
            headers["Request-Id"] = str(uuid.uuid4())
            return self.client.post(address, case.data, content_type="application/json", headers=headers)
        form = {
            key: SimpleUploadedFile(file_name("typed"), value) if isinstance(value, bytes) else value
            for key, value in case.data.items()
        }
        return self.client.post(address, form, headers=headers)
