import pytest

from annotation.pyramids.models import PeerAnnotation, Pyramid
from annotation.pyramids.voiding import marks_on
from annotation.summaries.actions import withdraw_summaries
from evaluation.pyramids.scores import compute
from tests.annotation.pyramids.making import PEER, annotate, edit, give, topic_with_pyramid, url
from tests.factories import ReferenceFactory, RunFactory, SummaryFactory

MARK = {"kind": "mark", "scu": "1", "parts": [[0, 24]]}
FINISH = {"finish": {"kind": "finish", "upTo": 5}}


@pytest.fixture
def topic(campaign, assessor):
    topic = topic_with_pyramid(campaign)
    give(assessor, topic, "marking")
    return topic


@pytest.fixture
def peer(topic):
    return SummaryFactory(topic=topic, text=PEER)


@pytest.fixture
def marker(client_of, assessor):
    return client_of(assessor)


def mark(client, peer, after, **more):
    return client.save(url("marking-edit", peer.topic, peer.token), edit(after, **more))


def test_the_page_tells_neither_authors_nor_the_marks_of_others(topic, marker, other_assessor):
    run = RunFactory(campaign=topic.campaign, code="98765", name="Secret system")
    peer = SummaryFactory(topic=topic, summarizer=run, text=PEER.replace(" ", "\n "))
    annotate(peer, (3, "Tickets"), by=other_assessor)
    page = marker.get(url("marking", topic))
    assert [(each["text"], each["items"]) for each in page.context["data"]["peers"]] == [(PEER, {})]
    assert not any(secret in page.text for secret in ("98765", "Secret system"))
    assert marker.get(url("marking-state", topic, peer.token)).json()["items"] == {}


def test_humans_outside_the_pyramid_are_peers_but_not_for_themselves(topic, marker, assessor):
    ReferenceFactory(topic=topic, text="By another.")
    ReferenceFactory(topic=topic, text="My own.", writer=assessor)
    SummaryFactory(topic=topic, text="")
    assert [each["text"] for each in marker.get(url("marking", topic)).context["data"]["peers"]] == ["By another."]


def test_the_page_takes_no_more_queries_for_more_peers(topic, peer, marker, assessor, django_assert_max_num_queries):
    for _ in range(20):
        annotate(SummaryFactory(topic=topic, text=PEER), (3, "Tickets"), by=assessor)
    with django_assert_max_num_queries(21):
        assert len(marker.get(url("marking", topic)).context["data"]["peers"]) == 21


def test_only_the_marker_may_mark(peer, marker, other_assessor, participant, organizer, client_of):
    for member, status, saving in (other_assessor, 404, 423), (participant, 404, 423), (organizer, 403, 403):
        client = client_of(member)
        assert mark(client, peer, {"a": MARK}).status_code == saving
        assert client.get(url("marking", peer.topic)).status_code == status
        assert client.get(url("marking-state", peer.topic, peer.token)).status_code == status
    assert not PeerAnnotation.objects.exists()
    assert mark(marker, peer, {"a": MARK}).status_code == 200
    peer.refresh_from_db()
    assert (peer.is_marked, marks_on([peer])) == (True, ["1 pyramid annotation"])


def test_a_peer_has_a_score_only_once_it_is_finished(peer, marker):
    key = peer.topic_id, peer.summarizer_id
    mark(marker, peer, {"a": MARK})
    assert key not in compute(peer.topic.campaign)["pyramid-modified"]
    mark(marker, peer, FINISH)
    assert compute(peer.topic.campaign)["pyramid-modified"][key] == 3 / 6


@pytest.mark.parametrize(
    ("after", "has_spans"),
    [
        ({"a": {**MARK, "scu": "9"}}, True),
        ({"a": {**MARK, "scu": ["1"]}}, True),
        ({"a": {**MARK, "parts": [[0, 500]]}}, True),
        ({"a": {"kind": "absent", "scu": "1"}}, True),
        ({"a": MARK}, False),
        ({"finish": MARK}, True),
        ({"finish": {"kind": "finish", "upTo": 6}}, True),
    ],
)
def test_a_malformed_mark_stores_nothing(peer, marker, after, has_spans):
    assert mark(marker, peer, after, hasSpans=has_spans).status_code == 422
    assert not PeerAnnotation.objects.exists()


def test_a_stale_mark_is_a_conflict(peer, marker):
    mark(marker, peer, {"a": MARK})
    assert mark(marker, peer, {"a": {**MARK, "scu": "2"}}).status_code == 409
    assert PeerAnnotation.objects.get().items == {"a": MARK}


def test_marking_needs_a_frozen_pyramid_but_marks_on_their_way_are_kept(peer, marker):
    Pyramid.objects.update(stage="building")
    assert "is not frozen" in marker.get(url("marking", peer.topic)).text
    assert mark(marker, peer, {"a": MARK}).status_code == 200
    Pyramid.objects.update(numbers={})
    assert "once the pyramid is frozen" in mark(marker, peer, FINISH).json()["error"]


def test_a_withdrawn_peer_takes_no_marks(peer, marker):
    withdraw_summaries([peer], None)
    assert mark(marker, peer, {"a": MARK}).status_code == 404
