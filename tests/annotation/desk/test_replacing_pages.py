import pytest
from django.urls import reverse
from playwright.sync_api import expect

from annotation.judging.models import Judgment, Question
from annotation.summaries.actions import note_marked
from tests.browser import assert_accessible
from tests.factories import DocumentFactory, ReferenceFactory, RunFactory, SummaryFactory, TopicFactory


@pytest.fixture
def topic(campaign):
    return TopicFactory(campaign=campaign, identifier="D1A", cluster=[DocumentFactory(campaign=campaign)])


def judged(summary, assessor):
    question = Question.objects.create(campaign=assessor.campaign, key="content", text="Content?")
    Judgment.objects.create(summary=summary, member=assessor, question=question, score=5)
    note_marked([summary])
    return summary


def assert_warns_accessibly(page):
    expect(page.get_by_role("main")).to_contain_text("1 judgment")
    assert_accessible(page)


def test_reopening_a_reference_warns_of_what_it_voids(page_of, campaign, topic, organizer, assessor):
    reference = judged(ReferenceFactory(topic=topic), assessor)
    page = page_of(organizer)
    page.goto(reverse("organizer-reopen", args=[campaign.slug, reference.token]))
    assert_warns_accessibly(page)


def test_withdrawing_or_replacing_a_run_warns_of_what_it_voids(
    page_of, campaign, topic, organizer, assessor, participant
):
    run = RunFactory(campaign=campaign, team=participant.team, priority=1)
    judged(SummaryFactory(topic=topic, summarizer=run), assessor)
    page = page_of(organizer)
    page.goto(reverse("withdraw-run", args=[campaign.slug, run.pk]))
    assert_warns_accessibly(page)

    page.goto(reverse("runs", args=[campaign.slug]))
    page.locator("[name=team]").select_option(str(participant.team_id))
    corrected = {"name": "run.jsonl", "mimeType": "text/plain", "buffer": b'{"topic": "D1A", "summary": "New."}'}
    page.locator("[name=file]").set_input_files(corrected)
    page.get_by_role("button", name="Check").click()
    assert_warns_accessibly(page)
