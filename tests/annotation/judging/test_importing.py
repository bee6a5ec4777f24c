import math

import pytest

from annotation.formats.errors import FormatError, Origin
from annotation.formats.records import JudgmentRecord, QuestionRecord
from annotation.judging.exporting import judgment_records
from annotation.judging.importing import store_judgments
from annotation.judging.models import Judgment
from annotation.judging.questions import DUC_2005, DUC_2006, add_questions, question_records
from annotation.summaries.actions import withdraw_summaries
from tests.factories import ReferenceFactory, RunFactory, SummaryFactory, TopicFactory


@pytest.fixture
def summary(campaign):
    return SummaryFactory(topic__campaign=campaign)


def row(summary, member, question, score, line=1):
    record = JudgmentRecord(
        origin=Origin("judgments.csv", line),
        topic=summary.topic.identifier,
        summarizer=summary.summarizer.code,
        assessor=member.code,
        question=question,
        score=score,
    )
    return record, summary, member


def test_judgments_are_stored_once_and_fix_the_text(campaign, summary, assessor):
    rows = [row(summary, assessor, "content", 4), row(summary, assessor, "focus", 2.5)]
    assert store_judgments(campaign, [*rows, row(summary, assessor, "Content", 4)]) == 2
    assert store_judgments(campaign, rows) == 0
    assert judgment_records(campaign) == [record for record, _, _ in rows]
    summary.refresh_from_db()
    assert summary.is_marked


@pytest.mark.parametrize(("keys", "added"), [(["content"], DUC_2005[:1]), (["overall", "content"], DUC_2006[:2])])
def test_nist_keys_add_their_questions(campaign, summary, assessor, keys, added):
    store_judgments(campaign, [row(summary, assessor, key, 3) for key in keys])
    assert question_records(campaign) == added


def test_a_nist_key_keeps_the_campaigns_own_scale(campaign, summary, assessor):
    add_questions(campaign, [QuestionRecord(key="overall", text="How good?", low=0, high=100)])
    assert store_judgments(campaign, [row(summary, assessor, "overall", 60)]) == 1


@pytest.mark.parametrize(
    ("question", "score", "cause"),
    [
        ("charm", 3, "no question “charm”"),
        ("focus", 6, "6 is off the scale"),
        ("focus", math.nan, "off the scale"),
        ("content", 2, "judgments.csv, line 1 gives 4"),
    ],
)
def test_a_bad_row_is_named_and_nothing_is_stored(campaign, summary, assessor, question, score, cause):
    with pytest.raises(FormatError, match=f"^judgments.csv, line 7: .*{cause}"):
        store_judgments(campaign, [row(summary, assessor, "content", 4), row(summary, assessor, question, score, 7)])
    assert not Judgment.objects.exists()
    assert question_records(campaign) == ()


def test_a_stored_judgment_is_never_overwritten(campaign, summary, assessor):
    store_judgments(campaign, [row(summary, assessor, "content", 4)])
    with pytest.raises(FormatError, match="already has 4"):
        store_judgments(campaign, [row(summary, assessor, "content", 1)])


def test_the_export_is_sorted_and_leaves_out_withdrawn_texts(campaign, assessor):
    topic = TopicFactory(campaign=campaign)
    runs = [SummaryFactory(topic=topic, summarizer=RunFactory(campaign=campaign, code=n)) for n in ("10", "9", "3")]
    summaries = [ReferenceFactory(topic=topic, writer=assessor), *runs]
    store_judgments(campaign, [row(summary, assessor, "content", 3) for summary in summaries])
    withdraw_summaries(runs[2:], None, voiding=True)
    assert [record.summarizer for record in judgment_records(campaign)] == [assessor.code, "9", "10"]
