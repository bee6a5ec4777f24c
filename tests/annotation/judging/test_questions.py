from dataclasses import replace

import pytest

from annotation.errors import InputError
from annotation.formats.records import QuestionRecord
from annotation.judging.questions import DUC_2005, DUC_2006, MOST_QUESTIONS, add_questions, question_records

TRUTH = QuestionRecord(key="truth", text="Is it true?", low=0, high=100)


@pytest.mark.parametrize("records", [DUC_2005, DUC_2006, (TRUTH,)])
def test_questions_come_back_as_they_were_added_and_only_once(campaign, records):
    add_questions(campaign, records)
    add_questions(campaign, records)
    assert question_records(campaign) == records


def test_a_known_key_with_another_scale_is_refused_and_nothing_is_added(campaign):
    add_questions(campaign, [TRUTH])
    with pytest.raises(InputError, match="0 to 100 in this campaign, not 0 to 10"):
        add_questions(campaign, [*DUC_2005, replace(TRUTH, key="Truth", high=10)])
    assert question_records(campaign) == (TRUTH,)


def test_a_bare_quality_question_is_asked_as_nist_asked_it(campaign):
    own_scale = QuestionRecord(key="coherence", text="Coherent?", low=0, high=100)
    own_guidance = QuestionRecord(key="grammaticality", text="Grammar?", guidance="Be strict.")
    add_questions(campaign, [QuestionRecord(key="focus", text="Focused?"), own_scale, own_guidance])
    nist = next(record for record in DUC_2005 if record.key == "focus")
    assert question_records(campaign) == (replace(nist, text="Focused?"), own_scale, own_guidance)
    assert not nist.shows_topic


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"key": "rouge-2-r"}, "computed measures"),
        ({"key": "Pyramid-mine"}, "computed measures"),
        ({"key": "be-hm-r"}, "computed measures"),
        ({"key": "../up"}, "needs a key"),
        ({"key": "k" * 41}, "needs a key"),
        ({"text": " "}, "no text"),
        ({"low": 100}, "lowest grade is below"),
        ({"high": 2**40}, "between -10000 and 10000"),
        ({"labels": ("No", "Yes")}, "101 grades but 2 labels"),
        ({"relative": True}, "at most 10 grades"),
    ],
)
def test_a_question_that_cannot_be_asked_is_refused(campaign, change, cause):
    with pytest.raises(InputError, match=cause):
        add_questions(campaign, [replace(TRUTH, **change)])


def test_the_number_of_questions_is_limited(campaign):
    add_questions(campaign, [replace(TRUTH, key=f"q{n}") for n in range(MOST_QUESTIONS)])
    with pytest.raises(InputError, match="at most 50 questions"):
        add_questions(campaign, [TRUTH])
