from dataclasses import replace

import pytest
from django.urls import reverse

from annotation.errors import InputError
from annotation.formats.records import QuestionRecord
from annotation.history.actions import revisions_of
from annotation.judging.models import IMPORTED
from annotation.judging.question_actions import edit_question, nist_form_of
from annotation.judging.questions import DUC_2005, DUC_2006, add_questions, question_records
from tests.factories import SummaryFactory

TRUTH = QuestionRecord(key="truth", text="Is it true?", low=0, high=2, labels=("No", "Partly", "Yes"))
TRUTH_FORM = {"key": "truth", "text": "Is it true?", "low": 0, "high": 2, "labels": "No\r\nPartly\r\n\r\nYes"} | {
    "shows_topic": "on"
}


@pytest.fixture
def post(campaign, organizer, client_of):
    def posted(name, data=None, key=None, member=organizer):
        url = reverse(name, args=[campaign.slug, *([campaign.questions.get(key=key).pk] if key else [])])
        headers = {"Referer": reverse("questions", args=[campaign.slug])}
        return client_of(member).post(url, data, headers=headers, follow=True)

    return posted


@pytest.fixture
def judge(campaign, assessor):
    def judged(key, version="from-a-page"):
        summary, question = SummaryFactory(topic__campaign=campaign), campaign.questions.get(key=key)
        assessor.judgments.create(summary=summary, question=question, score=1, version=version)

    return judged


def test_a_question_is_added_edited_and_removed_on_the_record(campaign, post):
    post("add-question", TRUTH_FORM)
    assert question_records(campaign) == (TRUTH,)
    post("edit-question", TRUTH_FORM | {"key": "right", "high": 100, "labels": ""}, key="truth")
    assert question_records(campaign) == (replace(TRUTH, key="right", high=100, labels=()),)
    post("remove-question", key="right")
    assert question_records(campaign) == ()
    assert [each.action for each in revisions_of(campaign)[:3]] == ["remove question", "edit question", "add question"]


@pytest.mark.parametrize(
    ("change", "cause"), [({"key": "Focus"}, "already a question"), ({"high": 5}, "6 grades but 3 labels")]
)
@pytest.mark.parametrize("edited", [None, "coherence"])
def test_a_refused_question_keeps_what_was_typed(campaign, post, change, cause, edited):
    add_questions(campaign, DUC_2005)
    page = post("edit-question" if edited else "add-question", TRUTH_FORM | change, key=edited).text
    assert cause in page
    assert "Is it true?" in page
    assert question_records(campaign) == DUC_2005


def test_a_judged_question_can_only_be_reworded(campaign, organizer, post, judge):
    add_questions(campaign, [TRUTH])
    judge("truth")
    post("edit-question", TRUTH_FORM | {"text": "True?", "key": "other", "high": 9, "relative": "on"}, key="truth")
    assert "cannot be removed" in post("remove-question", key="truth").text
    for change in ({"key": "other"}, {"low": 1, "high": 3}, {"shows_topic": False}):
        with pytest.raises(InputError, match="Add another question"):
            edit_question(campaign.questions.get(), organizer, replace(TRUTH, **change))
    assert question_records(campaign) == (replace(TRUTH, text="True?"),)


def test_switching_between_nists_forms_keeps_own_questions(campaign, post):
    add_questions(campaign, [TRUTH])
    assert nist_form_of(campaign) == ""
    for year, form in [("2005", DUC_2005), ("2006", DUC_2006), ("2005", DUC_2005)]:
        post("use-nist-form", {"year": year})
        assert set(question_records(campaign)) == {TRUTH, *form}
        assert nist_form_of(campaign) == year


@pytest.mark.parametrize(("form", "key", "year"), [(DUC_2005, "content", "2006"), (DUC_2006, "overall", "2005")])
def test_a_switch_that_would_change_what_judgments_mean_is_refused(campaign, post, judge, form, key, year):
    add_questions(campaign, form)
    judge(key)
    assert f"“{key}”" in post("use-nist-form", {"year": year}).text
    assert question_records(campaign) == form


def test_the_form_of_imported_judgments_can_be_corrected(campaign, post, judge):
    add_questions(campaign, DUC_2005)
    judge("content", IMPORTED)
    post("use-nist-form", {"year": "2006"})
    assert nist_form_of(campaign) == "2006"


def test_an_own_question_under_a_nist_key_survives_a_switch(campaign, post):
    own = QuestionRecord(key="overall", text="How good?", low=0, high=100)
    add_questions(campaign, [own])
    assert "0 to 100 in this campaign" in post("use-nist-form", {"year": "2006"}).text
    post("use-nist-form", {"year": "2005"})
    assert question_records(campaign) == (own, *DUC_2005)


@pytest.mark.parametrize(("who", "status"), [("assessor", 403), ("participant", 403), ("outsider", 404)])
def test_only_organizers_change_questions(request, campaign, post, client_of, who, status):
    member = request.getfixturevalue(who)
    add_questions(campaign, DUC_2005)
    responses = [
        client_of(member).get(reverse("questions", args=[campaign.slug])),
        post("add-question", TRUTH_FORM, member=member),
        post("edit-question", TRUTH_FORM, "focus", member),
        post("remove-question", None, "focus", member),
        post("use-nist-form", {"year": "2006"}, member=member),
    ]
    assert {response.status_code for response in responses} == {status}
    assert question_records(campaign) == DUC_2005


def test_another_campaigns_question_is_out_of_reach(campaign, outsider, client_of):
    add_questions(campaign, [TRUTH])
    for name in ("edit-question", "remove-question"):
        url = reverse(name, args=[outsider.campaign.slug, campaign.questions.get().pk])
        assert client_of(outsider).post(url, TRUTH_FORM).status_code == 404
