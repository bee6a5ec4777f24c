import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from annotation.campaigns.models import Activity
from annotation.history.actions import revisions_of
from annotation.history.models import HELD
from annotation.judging.models import IMPORTED, Judgment
from annotation.judging.questions import DUC_2005, DUC_2006
from annotation.summaries.actions import withdraw_summaries
from annotation.summaries.blindness import in_blind_order
from annotation.topics.models import Task
from tests.factories import AssignmentFactory, ReferenceFactory, RunFactory, SummaryFactory


@pytest.fixture
def work(work_on):
    return work_on(DUC_2005)


@pytest.fixture
def client(client_of, assessor):
    return client_of(assessor)


def test_only_tokens_and_evened_out_texts_reach_the_browser(campaign, work, client, assessor):
    campaign.word_limit = 4
    campaign.save()
    run = RunFactory(campaign=campaign, code="7351", name="Telltale")
    peer = SummaryFactory(topic=work.topic, summarizer=run, text="One\nper\nline\nand surplus")
    human = ReferenceFactory(topic=work.topic, text="  Written\t by  hand ")
    response = client.get(work.url)
    sent = response.context["sheet"]["summaries"]
    mixed = in_blind_order([*work.summaries, peer, human], assessor, work.task)
    assert [each["token"] for each in sent] == [summary.token for summary in mixed]
    assert {"token": peer.token, "text": "One per line and", "grades": [None]} in sent
    assert {"token": human.token, "text": "Written by hand", "grades": [None]} in sent
    assert not any(secret in response.text for secret in ("Telltale", "surplus", peer.digest))


def test_nobody_sees_or_changes_anothers_grades(work, client, other_assessor, client_of):
    AssignmentFactory(topic=work.topic, member=other_assessor, task=work.task)
    theirs = client_of(other_assessor).save(work.grade_url, work.grade(5))
    response = client.get(work.url)
    assert [each["grades"] for each in response.context["sheet"]["summaries"]] == [[None]] * 3
    assert theirs.version not in response.text
    assert client.save(work.grade_url, work.grade(1), base=theirs.version).status_code == 200
    assert dict(Judgment.objects.values_list("member", "score")) == {other_assessor.pk: 5, work.member.pk: 1}


def test_quality_is_judged_without_the_topic(work_on, client):
    work = work_on(DUC_2006, Task.QUALITY)
    page = client.get(work.url).text
    assert "Referential clarity" in page
    for hidden in (work.topic.title, work.topic.narrative, work.topic.identifier, "Overall responsiveness"):
        assert hidden not in page
    assert client.save(work.grade_url, work.grade(3, key="content")).status_code == 422


@pytest.mark.parametrize(
    ("who", "status"), [("other_assessor", 404), ("organizer", 403), ("participant", 403), ("outsider", 404)]
)
def test_only_the_assigned_assessor_gets_in(request, work, client_of, who, status):
    client = client_of(request.getfixturevalue(who))
    assert client.get(work.url).status_code == status
    assert client.save(work.grade_url, work.grade(3)).status_code == (HELD if who == "other_assessor" else status)
    assert not Judgment.objects.exists()


def test_one_task_does_not_open_the_other(campaign, work, client):
    assert client.get(reverse("quality", args=[campaign.slug, work.topic.pk])).status_code == 404


def close_judging(work):
    Activity.objects.filter(kind=Activity.Kind.JUDGING).update(is_switched_on=False)


def owe_a_reference(work):
    AssignmentFactory(topic=work.topic, member=work.member, task=Task.REFERENCE)


@pytest.mark.parametrize(("obstacle", "cause"), [(close_judging, "is closed"), (owe_a_reference, "own reference")])
def test_work_that_is_not_open_shows_and_stores_nothing(work, client, obstacle, cause):
    obstacle(work)
    page = client.get(work.url).text
    assert cause in page
    assert "ferry sailed" not in page
    assert cause in client.save(work.grade_url, work.grade(3)).json()["error"]
    assert not Judgment.objects.exists()


def test_a_page_with_nothing_to_judge_says_why(campaign, work, client):
    withdraw_summaries(work.summaries, None)
    assert "no summaries yet" in client.get(work.url).text
    campaign.questions.filter(shows_topic=True).delete()
    assert "asks no questions" in client.get(work.url).text


def test_every_change_is_recorded_and_time_adds_up(work, client):
    first = client.save(work.grade_url, work.grade(2))
    second = client.save(work.grade_url, work.grade(4), base=first.version)
    client.save(work.grade_url, work.grade(2), request_id=first.version)
    assert (work.stored()[0], work.stored(field="seconds")[0]) == (4, 5)
    client.save(work.grade_url, work.grade(None), base=second.version)
    assert not Judgment.objects.exists()
    changes = [(each.author, each.data["before"], each.data["after"]) for each in revisions_of(work.summaries[0])]
    assert changes == [(work.member, 4, None), (work.member, 2, 4), (work.member, None, 2)]


@pytest.mark.parametrize("stale_score", [5, None])
def test_a_stale_write_is_a_conflict_that_keeps_both_grades(work, client, stale_score):
    first = client.save(work.grade_url, work.grade(2))
    stale = client.save(work.grade_url, work.grade(stale_score))
    assert stale.status_code == 409
    assert stale.json()["stored"] == {"score": 2, "version": first.version, "seconds": 2.5}
    assert work.stored()[0] == 2
    assert revisions_of(work.summaries[0])[0].data["after"] == stale_score


def test_two_tabs_that_agree_have_no_conflict(work, client):
    client.save(work.grade_url, work.grade(2))
    agreed = client.save(work.grade_url, work.grade(2))
    assert client.save(work.grade_url, work.grade(3), base=agreed.version).status_code == 200


def test_a_grade_imported_behind_the_pages_back_is_not_overwritten(campaign, work, client):
    question = campaign.questions.get(key="content")
    work.member.judgments.create(summary=work.summaries[0], question=question, score=1, version=IMPORTED)
    assert client.save(work.grade_url, work.grade(4)).status_code == 409


@pytest.mark.parametrize(
    "change",
    [
        {"score": 6},
        {"score": 2.5},
        {"score": [3]},
        {"seconds": -1},
        {"question": 10**30},
        {"scale": "0 to 100"},
        {"summary": ""},
    ],
)
def test_a_bad_grade_is_refused(work, client, change):
    assert client.save(work.grade_url, work.grade(3) | change).status_code == 422
    assert not Judgment.objects.exists()


def test_a_summary_of_another_topic_cannot_be_graded(campaign, work, client):
    foreign = SummaryFactory(topic__campaign=campaign)
    assert client.save(work.grade_url, work.grade(3, summary=foreign.token)).status_code == 404


def test_a_grade_fixes_the_text_and_a_replaced_text_takes_none(work, client):
    client.save(work.grade_url, work.grade(3))
    assert list(work.topic.summaries.filter(is_marked=True)) == work.summaries[:1]
    withdraw_summaries(work.summaries[1:2], None)
    assert "replaced" in client.save(work.grade_url, work.grade(3, place=1)).json()["error"]


@pytest.mark.parametrize(("task", "key"), [(Task.RESPONSIVENESS, "content"), (Task.QUALITY, "focus")])
def test_the_query_count_does_not_grow_with_the_topic(work_on, client, task, key):
    counts = []
    for count in (1, 45):
        work = work_on(DUC_2005, task, count)
        for place in range(count):
            client.save(work.grade_url, work.grade(3, key=key, place=place))
        with CaptureQueriesContext(connection) as queries:
            assert client.get(work.url).status_code == 200
        counts.append(len(queries))
    assert counts[0] == counts[1] <= 12
