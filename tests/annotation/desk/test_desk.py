import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from annotation.desk.planning import BUNDLES, plan_work
from annotation.history.models import HandledRequest
from annotation.judging.models import Judgment
from annotation.judging.questions import DUC_2005, add_questions
from annotation.summaries.actions import note_marked
from annotation.topics.assignments import assign
from annotation.topics.models import Task
from tests.factories import ReferenceFactory, SummaryFactory, TopicFactory


@pytest.fixture(autouse=True)
def questions(campaign):
    add_questions(campaign, DUC_2005)


def test_continue_leads_to_the_work_last_touched_that_is_still_open(client_of, campaign, assessor):
    first, second = topics = TopicFactory.create_batch(2, campaign=campaign)
    for topic in topics:
        assign(topic, assessor, Task.REFERENCE, None)
    pages = [reverse("reference", args=[campaign.slug, topic.pk]) for topic in (first, second)]

    def destination():
        return client_of(assessor).get(reverse("continue", args=[campaign.slug])).url

    assert destination() == pages[0]
    HandledRequest.objects.create(user=assessor.user, request_id="last-write", page=pages[1])
    assert destination() == pages[1]
    ReferenceFactory(topic=second, writer=assessor)
    assert destination() == pages[0]
    campaign.activities.update(is_switched_on=False)
    assert destination() == reverse("desk", args=[campaign.slug])


def test_a_desk_lists_only_its_own_work(client_of, campaign, assessor, other_assessor):
    assign(TopicFactory(campaign=campaign, title="Mine"), assessor, Task.REFERENCE, None)
    assign(TopicFactory(campaign=campaign, title="Theirs"), other_assessor, Task.REFERENCE, None)
    page = client_of(assessor).get(reverse("desk", args=[campaign.slug])).text
    assert ("Mine" in page, "Theirs" in page, "1 task left" in page) == (True, False, True)


@pytest.mark.parametrize("page", ["desk", "board"])
def test_queries_do_not_grow_with_the_topics(client_of, campaign, organizer, assessor, other_assessor, page):
    client = client_of(assessor if page == "desk" else organizer)

    def queries_after_adding(count):
        for topic in TopicFactory.create_batch(count, campaign=campaign, author=assessor):
            SummaryFactory(topic=topic)
        plan_work(campaign, organizer, BUNDLES)
        with CaptureQueriesContext(connection) as queries:
            assert client.get(reverse(page, args=[campaign.slug])).status_code == 200
        return len(queries)

    assert queries_after_adding(2) == queries_after_adding(10)


def test_reopening_a_reference_first_shows_what_it_voids(client_of, campaign, organizer, assessor):
    reference = ReferenceFactory(topic__campaign=campaign)
    Judgment.objects.create(summary=reference, member=assessor, question=campaign.questions.first(), score=5)
    note_marked([reference])
    url = reverse("organizer-reopen", args=[campaign.slug, reference.token])

    assert client_of(assessor).post(url, {"voided": "1 judgment"}).status_code == 403
    assert "This voids 1 judgment" in client_of(organizer).get(url).text
    client_of(organizer).post(url, {"voided": "1 judgment"})
    assert (Judgment.objects.of(campaign).count(), Judgment.objects.count()) == (0, 1)
