import pytest

from annotation.judging.headway import headway
from annotation.judging.models import Judgment
from annotation.judging.questions import DUC_2006, add_questions
from annotation.summaries.actions import withdraw_summaries
from annotation.summaries.blindness import OWN_REFERENCE
from annotation.topics.assignments import Headway
from annotation.topics.models import Task
from tests.factories import AssignmentFactory, ReferenceFactory, SummaryFactory, TopicFactory


@pytest.fixture
def topic(campaign):
    add_questions(campaign, DUC_2006)
    return TopicFactory(campaign=campaign)


def both_tasks(topic, member):
    return [AssignmentFactory(topic=topic, member=member, task=task) for task in (Task.RESPONSIVENESS, Task.QUALITY)]


def answer(summary, member, *keys):
    for question in member.campaign.questions.filter(key__in=keys):
        Judgment.objects.create(summary=summary, member=member, question=question, score=3)


def test_only_current_summaries_with_all_of_ones_own_answers_are_done(topic, assessor, other_assessor):
    whole, half, other_half, withdrawn = SummaryFactory.create_batch(4, topic=topic)
    answer(whole, assessor, *(record.key for record in DUC_2006))
    answer(half, assessor, "content", "grammaticality")
    answer(half, other_assessor, "overall")
    answer(other_half, assessor, "overall")
    answer(withdrawn, assessor, "content", "overall")
    withdraw_summaries([withdrawn], None)
    found = headway(both_tasks(topic, assessor) + both_tasks(topic, other_assessor))
    assert list(found.values()) == [Headway(1, 3), Headway(1, 3), Headway(0, 3), Headway(0, 3)]


def test_work_waits_for_ones_own_reference_and_for_summaries(topic, assessor):
    assignment, _ = both_tasks(topic, assessor)
    assert headway([assignment]) == {assignment.pk: Headway(0, 0, "summaries")}
    AssignmentFactory(topic=topic, member=assessor, task=Task.REFERENCE)
    assert headway([assignment])[assignment.pk].waiting_for == OWN_REFERENCE
    ReferenceFactory(topic=topic, writer=assessor)
    assert headway([assignment])[assignment.pk] == Headway(0, 1)


def test_a_task_without_questions_has_nothing_to_do(campaign, topic, assessor):
    campaign.questions.filter(shows_topic=False).delete()
    SummaryFactory(topic=topic)
    assert list(headway(both_tasks(topic, assessor)).values()) == [Headway(0, 1), Headway(0, 0)]


@pytest.mark.parametrize("more_topics", [0, 6])
def test_the_number_of_queries_is_fixed(campaign, topic, assessor, django_assert_num_queries, more_topics):
    topics = [topic, *TopicFactory.create_batch(more_topics, campaign=campaign)]
    assignments = [assignment for each in topics for assignment in both_tasks(each, assessor)]
    with django_assert_num_queries(7):
        headway(assignments)
