import pytest
from django.urls import reverse

from annotation.pyramids.exporting import pyramid_files
from annotation.pyramids.models import MarkingPlan, PeerAnnotation, Pyramid
from evaluation.pyramids.scores import compute
from tests.annotation.pyramids.making import (
    PEER,
    annotate,
    give,
    references_of,
    stored,
    topic_with_pyramid,
    topic_with_references,
    url,
)
from tests.factories import SummaryFactory


@pytest.fixture
def client(client_of, organizer):
    return client_of(organizer)


@pytest.fixture
def peer(campaign, assessor, other_assessor):
    peer = SummaryFactory(topic=topic_with_pyramid(campaign), text=PEER)
    annotate(peer, (1, "The boat no longer sails"), (3, "Tickets cost more"), by=assessor)
    annotate(peer, (1, "no longer sails"), (4, "The mayor"), by=other_assessor)
    return peer


def modified(peer):
    return compute(peer.topic.campaign)["pyramid-modified"].get((peer.topic_id, peer.summarizer_id))


def adjudicate(client, peer, **choices):
    address = url("adjudication", peer.topic, peer.token)
    digest = client.get(address).context["comparison"].digest
    client.post(address, {"digest": digest} | {name.replace("_", "-"): side for name, side in choices.items()})


def test_only_organizers_get_in(peer, assessor, participant, client_of):
    topic = peer.topic
    give(assessor, topic, "pyramid", "marking")
    pages = [reverse("pyramids", args=[topic.campaign.slug]), url("adjudication", topic, peer.token)]
    looks = [url("pyramid-topic", topic), reverse("results-grid", args=[topic.campaign.slug, topic.key])]
    posts = [
        url("pyramid-people", topic),
        url("pyramid-references", topic),
        url("reopen-adjudication", topic, peer.token),
    ]
    for client in map(client_of, (assessor, participant)):
        assert {client.get(address).status_code for address in pages + looks} == {403}
        assert {client.post(address).status_code for address in pages + posts} == {403}


def test_people_are_assigned_and_unassigned(campaign, client, assessor, other_assessor, participant):
    topic = topic_with_references(campaign)
    give(assessor, topic, "quality", "marking")
    chosen = {"pyramid": assessor.pk, "review": other_assessor.pk, "marking": participant.pk}
    client.post(url("pyramid-people", topic), chosen)
    client.post(url("pyramid-people", topic), {"pyramid": assessor.pk, "review": assessor.pk})
    assert dict(topic.assignments.values_list("task", "member")) == chosen | {"quality": assessor.pk}


def test_references_are_chosen_until_the_pyramid_is_frozen(campaign, client):
    topic = topic_with_references(campaign)
    first, second, third = references_of(topic)
    for chosen in [first.pk, third.pk], [], [SummaryFactory(topic=topic).pk]:
        client.post(url("pyramid-references", topic), {"references": chosen})
    Pyramid.objects.update(stage="frozen")
    client.post(url("pyramid-references", topic), {"references": [second.pk]})
    assert {each.summary for each in stored(topic).used_references} == {first, third}


def test_a_run_that_is_left_out_has_no_score_but_keeps_its_marks(peer, client):
    address = reverse("pyramids", args=[peer.topic.campaign.slug])
    client.post(address, {"mode": "checklist", "skipped": [peer.summarizer_id]})
    assert (modified(peer), MarkingPlan.objects.get().is_checklist) == (None, True)
    client.post(address, {"mode": "spans"})
    assert modified(peer) == 4 / 6


def test_the_overview_takes_no_more_queries_for_more_topics(peer, client, assessor, django_assert_max_num_queries):
    for _ in range(5):
        give(assessor, topic_with_pyramid(peer.topic.campaign), "pyramid", "marking")
    with django_assert_max_num_queries(13):
        assert "Adjudicate 1" in client.get(reverse("pyramids", args=[peer.topic.campaign.slug])).text


def test_an_adjudication_replaces_the_mean_until_it_is_withdrawn(peer, client, organizer):
    adjudicate(client, peer, scu_3=0)
    assert modified(peer) == 4 / 6
    adjudicate(client, peer, scu_3=0, scu_4=1)
    assert modified(peer) == 5 / 6
    exported = [name for name in pyramid_files(peer.topic.campaign) if name.endswith(".pan")]
    assert exported == [f"{organizer.public_code}.{peer.topic.file_name(peer.summarizer.code)}.pan"]
    adjudicate(client, peer, scu_3=1, scu_4=0)
    assert modified(peer) == 3 / 6
    client.post(url("reopen-adjudication", peer.topic, peer.token))
    assert modified(peer) == 4 / 6


@pytest.mark.parametrize(("side", "original"), [(0, 4 / 6), (1, 3 / 6)])
@pytest.mark.parametrize("units_of", [0, 1])
def test_a_disputed_passage_counts_as_one_unit_whoever_wins(campaign, client, assessor, side, units_of, original):
    peer = SummaryFactory(topic=topic_with_pyramid(campaign), text=PEER)
    annotate(peer, (1, "The boat"), (3, "Tickets cost more"), (None, "The mayor"), by=assessor)
    annotate(peer, (1, "The boat"), (None, "Tickets cost"), (None, "The mayor"))
    adjudicate(client, peer, scu_3=side, scu_None=units_of)
    assert list(compute(campaign)["pyramid-original"].values()) == [original]


def test_marks_that_changed_meanwhile_are_not_adjudicated(peer, client):
    client.post(url("adjudication", peer.topic, peer.token), {"digest": "older", "scu-3": 0, "scu-4": 1})
    assert not PeerAnnotation.objects.filter(is_adjudication=True).exists()


def test_a_checklist_is_adjudicated_against_spans(peer, client):
    annotate(peer, (2, ""), has_spans=False)
    adjudicate(client, peer, scu_1=0, scu_2=2, scu_3=2, scu_4=2)
    assert (modified(peer), PeerAnnotation.objects.get(is_adjudication=True).has_spans) == (5 / 6, False)
