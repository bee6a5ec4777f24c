from collections import Counter

import pytest
from django.urls import reverse

from annotation.campaigns.actions import set_removed
from annotation.desk.planning import BUNDLES, give_task, hand_over, plan_work
from annotation.errors import InputError
from annotation.judging.models import Judgment
from annotation.judging.questions import DUC_2005, add_questions
from annotation.summaries.references.actions import show_others
from annotation.topics.assignments import assign
from annotation.topics.models import Assignment, Task
from tests.annotation.pyramids.making import topic_with_pyramid, url
from tests.factories import MemberFactory, ReferenceFactory, SummaryFactory, TopicFactory


@pytest.fixture(autouse=True)
def questions(campaign):
    add_questions(campaign, DUC_2005)


def holders(topic, task):
    return {assignment.member for assignment in topic.assignments.filter(task=task)}


def test_a_duc_sized_plan_is_even(campaign, organizer):
    people = MemberFactory.create_batch(10, campaign=campaign)
    topics = [
        TopicFactory(campaign=campaign, author=people[number % 7], own_reference_count=9 if number < 20 else None)
        for number in range(50)
    ]
    assert plan_work(campaign, organizer, BUNDLES)[1] == []

    for task in Task:
        loads = Counter(Assignment.objects.filter(task=task).values_list("member", flat=True))
        assert len(loads) == 10
        assert max(loads.values()) - min(loads.values()) <= 1, task
    for topic in topics:
        assert topic.author in holders(topic, Task.REFERENCE)
        assert len(holders(topic, Task.REFERENCE)) == topic.reference_count
        assert len(holders(topic, Task.RESPONSIVENESS) | holders(topic, Task.QUALITY)) == 1
        assert len(holders(topic, Task.PYRAMID) | holders(topic, Task.REVIEW) | holders(topic, Task.QUALITY)) == 3
    assert plan_work(campaign, organizer, BUNDLES) == (0, [])


def test_a_plan_counts_existing_references_and_names_a_shortfall(campaign, organizer, assessor):
    topic = TopicFactory(campaign=campaign, identifier="D1A")
    ReferenceFactory(topic=topic)
    assert plan_work(campaign, organizer, ["references"]) == (
        1,
        ["There are too few assessors for the references of D1A."],
    )
    assert holders(topic, Task.REFERENCE) == {assessor}


def test_a_participant_can_be_given_pyramid_work_only(campaign, organizer, participant):
    topic = TopicFactory(campaign=campaign)
    assign(topic, participant, Task.MARKING, organizer)
    with pytest.raises(InputError, match="pyramids only"):
        assign(topic, participant, Task.QUALITY, organizer)
    assert [each.task for each in participant.assignments.all()] == [Task.MARKING]


def test_handing_over_moves_only_unfinished_work(campaign, organizer, assessor, other_assessor):
    written, unwritten, shared = TopicFactory.create_batch(3, campaign=campaign)
    for topic in (written, unwritten, shared):
        assign(topic, assessor, Task.REFERENCE, organizer)
    assign(shared, other_assessor, Task.REFERENCE, organizer)
    ReferenceFactory(topic=written, writer=assessor)
    third = MemberFactory(campaign=campaign)

    hand_over(assessor, other_assessor, organizer)
    assert [holders(topic, Task.REFERENCE) for topic in (written, unwritten, shared)] == [
        {assessor},
        {other_assessor},
        {other_assessor, third},
    ]


def test_a_leavers_half_judged_topic_does_not_mix_with_the_heirs_grades(campaign, organizer, assessor, other_assessor):
    topic = TopicFactory(campaign=campaign)
    first, _ = SummaryFactory.create_batch(2, topic=topic)
    assign(topic, assessor, Task.RESPONSIVENESS, organizer)
    Judgment.objects.create(summary=first, member=assessor, question=campaign.questions.get(key="content"), score=1)

    hand_over(assessor, None, organizer)
    assert holders(topic, Task.RESPONSIVENESS) == {other_assessor}
    assert Judgment.objects.of(campaign).count() == 0
    give_task(topic, assessor, Task.RESPONSIVENESS, organizer)
    assert Judgment.objects.of(campaign).count() == 1


def test_only_an_organizer_plans(client_of, campaign, assessor, participant, outsider):
    TopicFactory(campaign=campaign)
    url = reverse("plan", args=[campaign.slug])
    statuses = [
        client_of(each).post(url, {"bundles": "judging"}).status_code for each in (assessor, participant, outsider)
    ]
    assert (statuses, Assignment.objects.count()) == ([403, 403, 404], 0)


@pytest.mark.parametrize("lost", [Task.RESPONSIVENESS, Task.QUALITY])
def test_a_plan_gives_a_judge_the_other_half_of_their_topic(campaign, organizer, assessor, other_assessor, lost):
    topic = TopicFactory(campaign=campaign)
    for task in {Task.RESPONSIVENESS, Task.QUALITY} - {lost}:
        assign(topic, other_assessor, task, organizer)
    plan_work(campaign, organizer, ["judging"])
    assert holders(topic, Task.RESPONSIVENESS) == holders(topic, Task.QUALITY) == {other_assessor}


def test_a_plan_passes_on_the_work_of_a_removed_member(campaign, organizer, assessor, other_assessor):
    topic = TopicFactory(campaign=campaign, own_reference_count=1)
    assign(topic, assessor, Task.REFERENCE, organizer)
    set_removed(assessor, organizer, removed=True)
    plan_work(campaign, organizer, ["references"])
    assert holders(topic, Task.REFERENCE) == {other_assessor}


def test_whoever_has_opened_the_summaries_is_given_no_reference(client_of, campaign, organizer, assessor):
    topic = ReferenceFactory(topic__campaign=campaign).topic
    assign(topic, assessor, Task.QUALITY, organizer)
    client_of(assessor).get(reverse("quality", args=[campaign.slug, topic.pk]))
    plan_work(campaign, organizer, ["references"])
    with pytest.raises(InputError, match="has read other references"):
        give_task(topic, assessor, Task.REFERENCE, organizer)
    assert holders(topic, Task.REFERENCE) == set()


def test_an_author_who_has_read_the_other_references_does_not_judge(campaign, organizer, assessor, other_assessor):
    topic = ReferenceFactory(topic__campaign=campaign, topic__author=assessor, writer=assessor).topic
    show_others(topic, assessor)
    plan_work(campaign, organizer, ["judging"])
    assert holders(topic, Task.RESPONSIVENESS) == {other_assessor}


@pytest.mark.parametrize("still_marks", [True, False])
def test_whoever_marks_or_has_marked_a_topic_does_not_judge_it(client_of, campaign, organizer, assessor, still_marks):
    topic = topic_with_pyramid(campaign)
    assign(topic, assessor, Task.MARKING, organizer)
    if not still_marks:
        client_of(assessor).get(url("marking", topic))
        assessor.assignments.all().delete()
    busy = MemberFactory(campaign=campaign)
    campaign.members.exclude(pk__in=[assessor.pk, busy.pk]).update(is_imported=True)
    assign(TopicFactory(campaign=campaign), busy, Task.RESPONSIVENESS, organizer)
    plan_work(campaign, organizer, ["judging"])
    assert holders(topic, Task.RESPONSIVENESS) == {busy}


def test_marking_goes_to_the_judge_only_for_want_of_others_and_with_a_warning(client_of, campaign, organizer):
    topic = TopicFactory(campaign=campaign, identifier="D1A")
    leaver, judge, free = MemberFactory.create_batch(3, campaign=campaign)
    assign(topic, judge, Task.QUALITY, organizer)
    assign(topic, leaver, Task.MARKING, organizer)
    hand_over(leaver, judge, organizer)
    assert holders(topic, Task.MARKING) == {free}
    set_removed(leaver, organizer, removed=True)
    assert "the judge of D1A also sees its references" in hand_over(free, None, organizer)[-1]
    answer = client_of(organizer).post(url("pyramid-people", topic), {"marking": judge.pk}, follow=True)
    assert "knowing which summaries are human" in answer.text


def test_judging_waits_for_the_references_while_they_are_being_written(client_of, campaign, assessor, other_assessor):
    topic = SummaryFactory(topic__campaign=campaign).topic
    assign(topic, assessor, Task.QUALITY, None)
    assign(topic, other_assessor, Task.REFERENCE, None)
    page = reverse("quality", args=[campaign.slug, topic.pk])
    assert client_of(assessor).get(page).status_code == 403
    campaign.activities.filter(kind="references").update(is_switched_on=False)
    assert client_of(assessor).get(page).status_code == 200
