"""Two people on one pyramid."""

import uuid
from functools import partial

import pytest

from annotation.history.actions import revisions_of
from annotation.pyramids.models import PeerAnnotation
from tests.annotation.pyramids import making
from tests.annotation.pyramids.making import edit, give, stored, url
from tests.factories import SummaryFactory
from tests.races.interleaving import in_every_order

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def clients(client_of, assessor, other_assessor):
    return client_of(assessor), client_of(other_assessor)


@pytest.fixture
def shared(assessor, other_assessor):
    def topic_of_both(topic):
        give(assessor, topic, "pyramid", "marking")
        give(other_assessor, topic, "review", "marking")
        return topic

    return topic_of_both


def relabelling(client, topic, labels):
    after = {scu: {"kind": "scu", "label": label} for scu, label in labels.items()}
    return partial(client.save, url("pyramid-edit", topic), edit(after, stored(topic).items, says=str(labels)))


def statuses(responses):
    return tuple(response.status_code for response in responses)


def comments(topic):
    return [item["text"] for item in stored(topic).items.values() if item["kind"] == "comment"]


def test_changes_to_different_scus_are_both_kept(campaign, clients, shared):
    def race():
        topic = shared(making.topic_with_pyramid(campaign, "building"))
        answers = yield relabelling(clients[0], topic, {"1": "Mine"}), relabelling(clients[1], topic, {"2": "Yours"})
        yield statuses(answers), *(stored(topic).items[scu]["label"] for scu in "12")

    assert in_every_order(race) == {((200, 200), "Mine", "Yours")}


def test_of_two_changes_to_one_scu_the_later_is_kept_as_a_comment(campaign, clients, shared):
    def race():
        topic = shared(making.topic_with_pyramid(campaign, "building"))
        answers = yield relabelling(clients[0], topic, {"1": "Mine"}), relabelling(clients[1], topic, {"1": "Yours"})
        [comment] = comments(topic)
        yield statuses(answers), stored(topic).items["1"]["label"], "Mine" if "Mine" in comment else "Yours"

    assert in_every_order(race) - {((200, 409), "Mine", "Yours")} == {((409, 200), "Yours", "Mine")}


def test_a_change_that_is_sent_again_while_it_is_being_stored_counts_once(campaign, assessor, client_of, shared):
    def race():
        topic = shared(making.topic_with_pyramid(campaign, "building"))
        change, request_id = edit({"new": {"kind": "scu", "label": "Mine"}}), str(uuid.uuid4())
        address = url("pyramid-edit", topic)
        answers = yield [partial(client_of(assessor).save, address, change, request_id=request_id) for _ in range(2)]
        yield statuses(answers), revisions_of(stored(topic)).filter(action="edit").count(), len(comments(topic))

    assert in_every_order(race) == {((200, 200), 1, 0)}


def test_a_change_during_the_freezing_counts_or_is_kept_as_a_comment(campaign, clients, shared):
    def race():
        topic = shared(making.topic_with_pyramid(campaign, "review"))
        freezing = partial(clients[1].post, url("pyramid-stage", topic), {"stage": "frozen"})
        answers = yield freezing, relabelling(clients[0], topic, {"1": "Mine"})
        yield statuses(answers), stored(topic).stage, stored(topic).items["1"]["label"] == "Mine", len(comments(topic))

    assert in_every_order(race) - {((302, 409), "frozen", False, 1)} == {((302, 200), "frozen", True, 0)}


def test_two_who_open_a_new_pyramid_begin_it_once(campaign, clients, shared):
    def race():
        topic = shared(making.topic_with_references(campaign))
        answers = yield partial(clients[0].get, url("pyramid", topic)), partial(clients[1].get, url("review", topic))
        yield statuses(answers), stored(topic).references.count()

    assert in_every_order(race) == {((200, 200), 3)}


def test_two_who_mark_one_peer_keep_their_own_marks(campaign, clients, shared):
    def race():
        topic = shared(making.topic_with_pyramid(campaign))
        peer = SummaryFactory(topic=topic, text=making.PEER)
        answers = yield [
            partial(client.save, url("marking-edit", topic, peer.token), edit({"m": mark}))
            for client, mark in zip(
                clients, [{"kind": "mark", "scu": scu, "parts": [[0, 8]]} for scu in "12"], strict=True
            )
        ]
        annotations = PeerAnnotation.objects.filter(summary=peer).order_by("annotator")
        yield statuses(answers), *(each.items["m"]["scu"] for each in annotations)

    assert in_every_order(race) == {((200, 200), "1", "2")}
