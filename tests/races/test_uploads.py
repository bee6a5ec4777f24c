"""Two uploads at a deadline."""

from datetime import timedelta
from functools import partial

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils import timezone

from annotation.campaigns.models import Role
from annotation.campaigns.tokens import create_token
from annotation.summaries.models import Summary
from annotation.summaries.runs.receipts import receipts_for
from tests.factories import MemberFactory, TopicFactory
from tests.races.interleaving import in_every_order
from tests.releases import run_file

pytestmark = pytest.mark.django_db(transaction=True)


def new_team():
    member = MemberFactory(role=Role.PARTICIPANT)
    for identifier in ("D1", "D2"):
        TopicFactory(campaign=member.campaign, identifier=identifier)
    set_deadline(member.campaign, minutes=1)
    return member


def set_deadline(campaign, minutes):
    campaign.activities.filter(kind="submissions").update(deadline=timezone.now() + timedelta(minutes=minutes))


def uploading(member, text):
    client = Client(headers={"Authorization": f"Bearer {create_token(member, 'test')}"})
    file = SimpleUploadedFile(f"{text}.jsonl", run_file(text, ["D1", "D2"]))
    return lambda: client.post("/api/runs", {"file": file}).status_code


def run_of(member):
    return tuple(Summary.objects.current().filter(summarizer__team=member.team).values_list("text", flat=True))


def test_two_teams_each_get_a_number_of_their_own():
    def race():
        first = new_team()
        second = MemberFactory(campaign=first.campaign, role=Role.PARTICIPANT)
        answers = yield uploading(first, "Ours"), uploading(second, "Theirs")
        yield (
            answers,
            run_of(first),
            run_of(second),
            frozenset(first.campaign.summarizers.values_list("code", flat=True)),
        )

    assert in_every_order(race) == {((201, 201), ("Ours", "Ours"), ("Theirs", "Theirs"), frozenset("23"))}


def test_of_two_uploads_by_one_team_the_one_with_the_current_receipt_counts_whole():
    def race():
        first = new_team()
        second = MemberFactory(campaign=first.campaign, role=Role.PARTICIPANT, team=first.team)
        answers = yield uploading(first, "Mine"), uploading(second, "Yours")
        yield answers, run_of(first), *((each.upload.name, each.state) for each in receipts_for(first))

    assert in_every_order(race) == {
        ((201, 201), (last, last), (f"{last}.jsonl", "current"), (f"{earlier}.jsonl", "replaced"))
        for earlier, last in [("Mine", "Yours"), ("Yours", "Mine")]
    }


def test_the_answer_is_true_whenever_the_deadline_passes():
    def race():
        member = new_team()
        answer, _ = yield uploading(member, "Ours"), partial(set_deadline, member.campaign, minutes=-1)
        yield answer, run_of(member), member.team.uploads.count()

    assert in_every_order(race) == {(201, ("Ours", "Ours"), 1), (422, (), 0)}
