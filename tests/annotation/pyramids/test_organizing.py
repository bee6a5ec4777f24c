import pytest
from django.urls import reverse

from annotation.pyramids.exporting import frozen_work, pyramid_files
from annotation.pyramids.models import MarkingPlan, PeerAnnotation, Pyramid
from annotation.pyramids.page_data import peer_marks
from evaluation.pyramids.scores import compute
from evaluation.releases.gaps import marking_gaps
from tests.annotation.pyramids.making import (
    PEER,
    annotate,
    edit,
    give,
    references_of,
    stored,
    topic_with_pyramid,
    topic_with_references,
    undo,
    url,
)
from tests.factories import ReferenceFactory, SummaryFactory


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
    exported = [name for name in pyramid_files(frozen_work(peer.topic.campaign)) if name.endswith(".pan")]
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


def test_an_adjudication_counts_only_while_its_marks_stand(peer, client, client_of, assessor):
    topic, marker = peer.topic, client_of(assessor)
    give(assessor, topic, "marking")
    adjudicate(client, peer, scu_3=1, scu_4=0)
    added = edit({"new": {"kind": "mark", "scu": "2", "parts": [[0, 3]]}})
    marker.save(url("marking-edit", topic, peer.token), added)
    assert modified(peer) == pytest.approx(5 / 6)
    assert "Adjudicate again" in client.get(url("pyramid-topic", topic)).text
    assert ["changed after adjudication" in gap.missing for gap in marking_gaps(topic.campaign)] == [True]
    marker.save(url("marking-edit", topic, peer.token), undo(added))
    assert modified(peer) == 3 / 6
    annotate(peer, (1, "The boat"), (3, "Tickets"))
    assert modified(peer) == pytest.approx(4 / 6)
    adjudicate(client, peer, scu_3=0, scu_4=1)
    assert (modified(peer), list(marking_gaps(topic.campaign))) == (5 / 6, [])


@pytest.mark.parametrize("first_marks", [[(3, "Nobody was hurt")], []])
def test_a_rejected_mark_is_a_unit_though_nobody_marked_a_non_matching_one(campaign, client, assessor, first_marks):
    peer = SummaryFactory(topic=topic_with_pyramid(campaign), text="The mayor resigned. Nobody was hurt.")
    annotate(peer, (1, "The mayor resigned"), *first_marks, by=assessor)
    annotate(peer, (1, "The mayor resigned"), (4, "Nobody was hurt"))
    adjudicate(client, peer, scu_3=1, scu_4=0)
    assert list(compute(campaign)["pyramid-original"].values()) == [3 / 5]


def test_a_dispute_over_non_matching_units_shows_their_words(peer, client):
    annotate(peer, (None, "likes to sing"))
    assert "likes to sing</q>" in client.get(url("adjudication", peer.topic, peer.token)).text


def test_peers_that_await_a_recheck_are_not_shown_as_finished(peer, client):
    Pyramid.objects.update(numbers={"1": 1, "2": 2, "3": 3, "4": 4, "5": 6})
    assert "0 of 1 marked, 1 to check for new SCUs" in client.get(url("pyramid-topic", peer.topic)).text
    (gap,) = marking_gaps(peer.topic.campaign)
    assert f"new SCUs: {peer.summarizer.code} in {peer.topic.identifier}" in gap.missing


def test_touched_marks_count_an_adjudication_in_place_of_its_annotations(peer, client, assessor):
    topic = peer.topic
    assert [(mark["scu"], mark["peers"]) for mark in peer_marks(stored(topic), assessor)] == [(n, 1) for n in "1134"]
    adjudicate(client, peer, scu_3=0, scu_4=0)
    assert [mark["scu"] for mark in peer_marks(stored(topic), assessor)] == ["1", "3"]
    Pyramid.objects.update(stage="building")
    chosen = {"references": [each.pk for each in references_of(topic)[:2]]}
    client.post(url("pyramid-references", topic), chosen)
    assert "changes the weight of 1 mark in 1 peer" in client.get(url("pyramid-topic", topic)).text


def test_a_reference_without_contributors_keeps_the_pyramid_from_freezing(campaign, client):
    topic = topic_with_pyramid(campaign, "building")
    chosen = [*references_of(topic)[1:], ReferenceFactory(topic=topic)]
    client.post(url("pyramid-references", topic), {"references": [each.pk for each in chosen]})
    answer = client.post(url("pyramid-stage", topic), {"stage": "frozen"}, follow=True)
    assert "No SCU has a passage from reference 3." in answer.text
    assert not stored(topic).is_frozen
