import io
import json
import zipfile
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils import timezone

from annotation.campaigns.models import Role
from annotation.judging.models import Judgment, Question
from annotation.summaries.actions import fill_left_out_topics, note_marked
from annotation.summaries.models import Summary
from annotation.summaries.runs.actions import random_number
from annotation.summaries.runs.models import Upload
from tests.factories import DocumentFactory, MemberFactory, ReferenceFactory, RunFactory, TopicFactory


@pytest.fixture(autouse=True)
def topics(campaign):
    cluster = [DocumentFactory(campaign=campaign)]
    return [
        TopicFactory(campaign=campaign, identifier=name, own_word_limit=9, cluster=cluster) for name in ("D1A", "D2A")
    ]


@pytest.fixture
def send(client_of, campaign, participant):
    def upload(*pairs, by=participant, content=None, priority=1):
        lines = "\n".join(json.dumps({"topic": topic, "summary": text}) for topic, text in pairs).encode()
        data = {
            "file": SimpleUploadedFile("run.xml" if content else "run.jsonl", content or lines),
            "priority": priority,
            "team": participant.team_id,
        }
        return client_of(by).post(
            reverse("runs" if by.is_organizer else "submission", args=[campaign.slug]), data, follow=True
        )

    return upload


def run_texts():
    return list(Summary.objects.current().order_by("topic").values_list("summarizer__code", "text"))


def judge_first_summary(campaign, assessor):
    summary = Summary.objects.current().earliest("topic")
    question = Question.objects.create(campaign=campaign, key="content", text="Content?")
    Judgment.objects.create(summary=summary, member=assessor, question=question, score=3)
    note_marked([summary])


def test_a_clean_run_is_accepted_and_leaves_number_one_to_the_baseline(send):
    receipt = send(("d1a", "First."), ("D2", "Second.")).text
    assert run_texts() == [("2", "First."), ("2", "Second.")]
    assert Upload.objects.get().sha256 in receipt


def test_warnings_wait_for_confirmation(send, client_of, participant):
    check = send(("D1A", "1 2 3 4 5 6 7 8 9 10 11"))
    assert "2 3 4 5 6 7 8 9 <del>10 11" in check.text
    assert "Missing" in check.text
    assert run_texts() == []
    assert (
        "is not submitted yet"
        in client_of(participant).get(reverse("submission", args=[participant.campaign.slug])).text
    )
    for _ in range(2):
        client_of(participant).post(check.request["PATH_INFO"])
    assert run_texts() == [("2", "1 2 3 4 5 6 7 8 9 10 11"), ("2", "")]


@pytest.mark.parametrize(
    ("second", "cause"),
    [("D7A", "there is no topic D7A"), ("d1", "topic d1 already has a summary, at run.jsonl, line 1")],
)
def test_an_error_names_its_line_and_stores_nothing(send, second, cause):
    assert f"run.jsonl, line 2: {cause}" in send(("D1A", "First."), (second, "Second.")).text
    assert (run_texts(), Upload.objects.count()) == ([], 0)


def test_a_new_upload_replaces_the_run_and_the_old_one_is_kept(send):
    send(("D1A", "First."), ("D2A", "Second."))
    send(("D1A", "Better."), ("D2A", "Second."))
    assert run_texts() == [("2", "Better."), ("2", "Second.")]
    assert (Upload.objects.count(), Summary.objects.count()) == (2, 3)


def test_nothing_is_taken_while_submission_is_closed(send, campaign, client_of, participant):
    pending = send(("D1A", "Only one.")).request["PATH_INFO"]
    campaign.activities.update(is_switched_on=False)
    assert "Run submission is closed" in send(("D1A", "First."), ("D2A", "Second.")).text
    client_of(participant).post(pending)
    assert run_texts() == []


def test_only_an_organizer_replaces_a_judged_text_after_seeing_what_it_voids(
    send, client_of, campaign, assessor, organizer
):
    original, changed = [("D1A", "First."), ("D2A", "Second.")], [("D1A", "Changed."), ("D2A", "Second.")]
    send(*original)
    judge_first_summary(campaign, assessor)
    assert "only an organizer can change it" in send(*changed).text

    check = send(*changed, by=organizer)
    assert "This voids 1 judgment" in check.text
    client_of(organizer).post(check.request["PATH_INFO"], {"voided": ""})
    assert Judgment.objects.of(campaign).count() == 1
    client_of(organizer).post(check.request["PATH_INFO"], {"voided": "1 judgment"})
    assert (run_texts()[0], Judgment.objects.of(campaign).count()) == (("2", "Changed."), 0)

    send(*original)
    assert Judgment.objects.of(campaign).count() == 1


def test_a_team_cannot_open_the_upload_of_another(send, client_of, campaign):
    receipt = send(("D1A", "First."), ("D2A", "Second.")).request["PATH_INFO"]
    rival = client_of(MemberFactory(campaign=campaign, role=Role.PARTICIPANT))
    assert rival.get(receipt).status_code == 404
    assert "run.jsonl" not in rival.get(reverse("submission", args=[campaign.slug])).text


def test_the_test_set_has_a_valid_sample_and_no_reference(send, client_of, campaign, participant, topics):
    ReferenceFactory(topic=topics[0], text="planted secret")
    TopicFactory(campaign=campaign, state="draft", title="planted secret")
    archive = zipfile.ZipFile(
        io.BytesIO(client_of(participant).get(reverse("test-set", args=[campaign.slug])).getvalue())
    )
    files = {name.partition("/")[2]: archive.read(name) for name in archive.namelist()}

    assert sorted(files) == ["README.txt", "docs/D1.sgml", "docs/D2.sgml", "sample-run.xml", "topics.sgml"]
    assert not any(b"planted secret" in content for content in files.values())
    assert "This is your team's run" in send(content=files["sample-run.xml"]).text


def test_the_test_set_is_held_back_until_submission_opens(client_of, campaign, participant):
    campaign.activities.update(is_switched_on=False)
    assert client_of(participant).get(reverse("test-set", args=[campaign.slug])).status_code == 403


def test_each_priority_is_a_run_of_its_own(send, campaign):
    campaign.runs_per_team = 2
    campaign.save()
    for text, priority in [("Best.", 1), ("Spare.", 2), ("Better spare.", 2), ("Too many.", 3)]:
        send(("D1A", text), ("D2A", text), priority=priority)
    assert set(Summary.objects.current().values_list("summarizer__priority", "text")) == {
        (1, "Best."),
        (2, "Better spare."),
    }


def test_numbers_are_drawn_from_those_that_the_teams_will_fill(campaign, participant):
    MemberFactory.create_batch(2, campaign=campaign, role=Role.PARTICIPANT)
    RunFactory(campaign=campaign, code="3")
    assert {random_number(campaign) for _ in range(100)} == {"2", "4", "5"}


def test_an_extension_is_for_one_team_and_ends(send, client_of, campaign, organizer, participant):
    rival = MemberFactory(campaign=campaign, role=Role.PARTICIPANT)
    campaign.activities.update(deadline=timezone.now() - timedelta(hours=1))
    client_of(organizer).post(
        reverse("extend-deadline", args=[campaign.slug, participant.team_id]), {"until": "2999-01-01T00:00"}
    )
    for member, text in [(participant, "In time."), (rival, "Late.")]:
        send(("D1A", text), ("D2A", text), by=member)
    campaign.teams.update(extended_until=timezone.now() - timedelta(seconds=1))
    send(("D1A", "Late."), ("D2A", "Late."))
    assert [text for _, text in run_texts()] == ["In time.", "In time."]


def test_a_withdrawn_run_stays_out_until_it_is_restored_with_its_grades(send, client_of, campaign, organizer, assessor):
    send(("D1A", "Old."), ("D2A", "Second."))
    receipt = send(("D1A", "First."), ("D2A", "Second.")).request["PATH_INFO"]
    judge_first_summary(campaign, assessor)
    run = campaign.summarizers.get()

    client_of(organizer).post(reverse("withdraw-run", args=[campaign.slug, run.pk]), {"voided": "1 judgment"})
    fill_left_out_topics(campaign)
    assert (run_texts(), Judgment.objects.of(campaign).count()) == ([], 0)
    assert "Withdrawn by the organizer" in client_of(run.team.members.get()).get(receipt).text

    client_of(organizer).post(reverse("restore-run", args=[campaign.slug, run.pk]))
    assert (run_texts(), Judgment.objects.of(campaign).count()) == ([("2", "First."), ("2", "Second.")], 1)
