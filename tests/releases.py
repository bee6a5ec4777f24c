"""The demo's campaign with two teams' runs in it, and the steps of a release."""

import io
import json
import zipfile

import pytest

from annotation.campaigns.models import Role
from annotation.summaries.runs.actions import receive_upload
from duclab.demo.staging import SHIPPED_CAMPAIGN
from duclab.organizing.releasing import start_release
from tests.factories import MemberFactory
from tests.folders import imported

TOPICS = ("D101A", "D102B", "D103C")
OWN_TEXT, RIVAL_TEXT = "The Ostrel Bridge closed in March 2023.", "Apple trees were felled."
RIVAL_NAME = "Planted rival name"


def run_file(text, topics=TOPICS):
    return "".join(f"{json.dumps({'topic': topic, 'summary': text})}\n" for topic in topics).encode()


@pytest.fixture
def contest(campaign, organizer, participant):
    imported(campaign.slug, SHIPPED_CAMPAIGN)
    campaign.refresh_from_db()
    rival = MemberFactory(campaign=campaign, role=Role.PARTICIPANT)
    rival.team.name = RIVAL_NAME
    rival.team.save()
    for member, text in [(participant, OWN_TEXT), (rival, RIVAL_TEXT)]:
        receive_upload(member.team, member, "run.jsonl", run_file(text))
    return campaign


def release(organizer, note=""):
    job = start_release(organizer, organizer.campaign.releases.count() + 1, note)
    job.refresh_from_db()
    assert job.state == "done", job.report
    return organizer.campaign.releases.last()


def unzipped(content):
    archive = zipfile.ZipFile(io.BytesIO(content))
    return {name.partition("/")[2]: archive.read(name) for name in archive.namelist()}
