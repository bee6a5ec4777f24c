"""One campaign and its people, each made only when a test asks for them."""

import uuid

import pytest
from django.test import Client

from annotation.campaigns.models import Role
from tests.factories import CampaignFactory, MemberFactory


class MemberClient(Client):
    def save(self, url, data=None, *, base="", request_id=None, page=""):
        """Sends a background save as the browser does. The response's `version` is the request's id."""
        headers = {"Request-Id": request_id or str(uuid.uuid4()), "Base-Version": base, "Page": page}
        response = self.post(url, data or {}, content_type="application/json", headers=headers)
        response.version = headers["Request-Id"]
        return response


@pytest.fixture
def campaign(db):
    return CampaignFactory()


@pytest.fixture
def organizer(campaign):
    return MemberFactory(campaign=campaign, role=Role.ORGANIZER)


@pytest.fixture
def assessor(campaign):
    return MemberFactory(campaign=campaign)


@pytest.fixture
def other_assessor(campaign):
    return MemberFactory(campaign=campaign)


@pytest.fixture
def participant(campaign):
    return MemberFactory(campaign=campaign, role=Role.PARTICIPANT)


@pytest.fixture
def outsider(db):
    return MemberFactory(role=Role.ORGANIZER)


@pytest.fixture
def client_of():
    def signed_in(member):
        client = MemberClient()
        client.force_login(member.user)
        return client

    return signed_in
