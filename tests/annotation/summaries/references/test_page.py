import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from annotation.history.models import HELD
from annotation.summaries.references.models import Draft, Highlight
from annotation.topics.models import Task
from tests.factories import AssignmentFactory, DocumentFactory, ReferenceFactory, SummaryFactory

SAVES = ["text", "submit", "read", "highlight", "place"]


@pytest.mark.parametrize(
    ("who", "status"), [("other_assessor", 404), ("participant", 403), ("organizer", 403), ("outsider", 404)]
)
def test_only_the_assigned_writer_gets_in(request, client_of, url, who, status):
    client = client_of(request.getfixturevalue(who))
    responses = [client.get(url(name)) for name in ("", "revisions")]
    responses += [client.post(url(name)) for name in ("choose", "own-reopen", "others")]
    saves = [client.save(url(name), {"text": "Mine"}) for name in SAVES]
    assert {response.status_code for response in saves} == {HELD if who == "other_assessor" else status}
    assert {response.status_code for response in responses} == {status}
    assert not Draft.objects.exists()


def test_a_fellow_writer_sees_and_changes_nothing_of_a_draft(tab, tab_of, topic, other_assessor, url, draft):
    AssignmentFactory(topic=topic, member=other_assessor, task=Task.REFERENCE)
    tab.duplicate().write("Secret draft")
    tab.write("Secret rival")
    first = topic.documents()[0].pk
    tab.client.save(url("highlight"), {"document": first, "start": 0, "end": 3})
    tab.client.save(url("read"), {"document": first, "is_read": True})
    fellow = tab_of(other_assessor)
    fellow.client.post(url("choose"), {"rival_id": draft().revisions.get().pk, "use_rival": "true"})
    assert "Secret" not in fellow.page() + fellow.client.get(url("revisions")).content.decode()
    assert fellow.client.get(url()).context["marks"] == {"read": [], "highlights": [], "place": {}}
    assert (draft().text, draft().revisions.get().awaits_choice) == ("Secret draft", True)


def test_a_highlight_must_lie_in_a_document_of_the_cluster(tab, topic, url):
    inside, outside = topic.documents()[0], DocumentFactory(campaign=topic.campaign)
    for document, start, end in [(outside, 0, 3), (inside, 3, 3), (inside, -1, 3), (inside, 0, len(inside.text) + 1)]:
        assert (
            tab.client.save(url("highlight"), {"document": document.pk, "start": start, "end": end}).status_code == 422
        )
    assert not Highlight.objects.exists()


def test_marks_on_a_document_that_left_the_cluster_are_not_shown(tab, topic, url):
    first = topic.documents()[0]
    tab.client.save(url("highlight"), {"document": first.pk, "start": 0, "end": len(first.text)})
    assert len(tab.client.get(url()).context["marks"]["highlights"]) == 1
    topic.cluster.filter(document=first).delete()
    assert tab.client.get(url()).context["marks"]["highlights"] == []


def test_the_query_count_does_not_grow_with_the_topic(tab, topic, url, django_assert_num_queries):
    tab.submit("Mine")
    ReferenceFactory(topic=topic)
    with CaptureQueriesContext(connection) as small:
        tab.page()
    expected = len(small)
    for document in DocumentFactory.create_batch(47, campaign=topic.campaign):
        topic.cluster.create(document=document)
        tab.client.save(url("highlight"), {"document": document.pk, "start": 0, "end": 3})
    ReferenceFactory.create_batch(8, topic=topic)
    SummaryFactory.create_batch(35, topic=topic)
    with django_assert_num_queries(expected):
        tab.page()
