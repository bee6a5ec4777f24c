"""Work that arrives while it is closed to its author counts once it opens again."""

from django.urls import reverse

from annotation.judging.models import Judgment, Question
from annotation.summaries.references.models import Draft
from annotation.topics.assignments import assign
from annotation.topics.models import Task
from tests.factories import SummaryFactory, TopicFactory


def test_grades_that_came_after_closing(client_of, campaign, assessor):
    summary = SummaryFactory(topic__campaign=campaign)
    question = Question.objects.create(campaign=campaign, key="content", text="Content?")
    assign(summary.topic, assessor, Task.RESPONSIVENESS, None)
    page, url = (
        reverse(name, args=[campaign.slug, summary.topic_id]) for name in ("responsiveness", "responsiveness-grade")
    )
    client, grade = (
        client_of(assessor),
        {"summary": summary.token, "question": question.pk, "scale": question.scale, "seconds": 1},
    )
    campaign.activities.update(is_switched_on=False)
    first = client.save(url, grade | {"score": 2}, page=page)
    client.save(url, grade | {"score": 4}, base=first.version, page=page)

    client.get(page)
    assert (first.status_code, Judgment.objects.count()) == (423, 0)
    campaign.activities.update(is_switched_on=True)
    assert "are saved now" in client.get(page).text
    assert "are saved now" not in client.get(page).text
    assert Judgment.objects.get().score == 4


def test_a_reference_that_came_after_its_writer_was_unassigned(client_of, campaign, assessor):
    topic = TopicFactory(campaign=campaign)
    page, url = (reverse(name, args=[campaign.slug, topic.pk]) for name in ("reference", "reference-text"))
    client = client_of(assessor)
    client.save(url, {"text": "Typed on the train."}, page=page)
    assert (client.get(page).status_code, Draft.objects.count()) == (404, 0)
    assign(topic, assessor, Task.REFERENCE, None)
    assert "Typed on the train." in client.get(page).text


def test_a_topics_text_is_held_but_not_a_late_submit(client_of, campaign, assessor):
    topic = TopicFactory(campaign=campaign, author=assessor, state="draft")
    page, text, submit = (
        reverse(name, args=[campaign.slug, topic.pk]) for name in ("topic", "topic-text", "submit-topic")
    )
    client = client_of(assessor)
    campaign.activities.update(is_switched_on=False)
    client.save(text, {"field": "notes", "text": "Late notes."}, page=page)
    assert client.save(submit, page=page).status_code == 422
    campaign.activities.update(is_switched_on=True)
    client.get(page)
    topic.refresh_from_db()
    assert (topic.notes, topic.state) == ("Late notes.", "draft")
