import random

import numpy as np
import pytest
from django.urls import reverse
from scipy import stats

from annotation.pyramids.models import PeerAnnotation, PyramidReference
from evaluation.pyramids import bias_sample
from evaluation.pyramids.bias import suggestion_effect
from evaluation.pyramids.bias_sample import MarkedPeer, sample_of
from tests.annotation.pyramids.making import PEER, annotate, topic_with_pyramid
from tests.factories import SummaryFactory


def simulated(bias, topics=12, systems=10):
    """The better systems happen to be assisted more often, which plain means would take for a bias."""
    rng = random.Random(1)
    cells = [(t, s, rng.random() < 0.2 + 0.07 * s) for t in range(topics) for s in range(systems)]
    return [MarkedPeer(t, s, a, 0.03 * t + 0.05 * s + bias * a + rng.gauss(0, 0.03), 1) for t, s, a in cells]


@pytest.mark.parametrize(("bias", "verdict"), [(0, "Any bias is small."), (-0.05, "Suggestions lower the scores.")])
def test_the_effect_is_that_of_least_squares_with_a_column_for_each_topic_and_system(bias, verdict):
    peers = simulated(bias)
    design = np.array([[p.is_assisted, *np.eye(12)[p.topic], *np.eye(10)[p.summarizer][1:]] for p in peers])
    terms, (squares,), rank, _ = np.linalg.lstsq(design, [peer.score for peer in peers])
    error = np.sqrt(squares / (len(peers) - rank) * np.linalg.inv(design.T @ design)[0, 0])
    effect = suggestion_effect(peers)
    assert effect == pytest.approx((terms[0], *stats.t.interval(0.95, len(peers) - rank, terms[0], error)))
    assert effect.low < bias < effect.high < effect.low + 0.03
    assert effect.verdict == verdict


def test_there_is_no_verdict_from_few_peers_or_from_topics_that_were_each_marked_in_one_way():
    assert suggestion_effect(simulated(0)[:8]) is None
    assert suggestion_effect(simulated(0, topics=3)).verdict == "It is too early to tell."
    assert suggestion_effect([peer._replace(is_assisted=peer.topic < 6) for peer in simulated(0)]) is None


def test_there_is_no_verdict_from_scores_that_never_vary():
    assert suggestion_effect([peer._replace(score=0.2) for peer in simulated(0)]) is None


def test_the_page_compares_only_the_peers_that_took_part(campaign, organizer, client_of):
    topic = topic_with_pyramid(campaign)
    ways = [({"assisted_by": "lexical"}, 1)] * 5 + [({"is_held_back": True}, 2), ({"is_held_back": True}, 3)] * 3
    for way, scu in [*ways, ({}, 1)]:
        peer = SummaryFactory(topic=topic, text=PEER)
        annotate(peer, (scu, "The boat"))
        PeerAnnotation.objects.filter(summary=peer).update(**way)
    response = client_of(organizer).get(reverse("suggestion-bias", args=[campaign.slug]))
    assert response.context["arms"] == [("Assisted", 5, 0.5, 1), ("Unassisted", 6, pytest.approx(0.25), 1)]
    assert "Suggestions raise the scores." in response.text
    assert "+0.250" in response.text


def test_topics_are_scored_a_stretch_at_a_time_and_again_only_when_they_change(
    campaign, organizer, client_of, monkeypatch
):
    monkeypatch.setattr(bias_sample, "TOPICS_AT_A_STRETCH", 1)
    for _ in range(2):
        annotate(SummaryFactory(topic=topic_with_pyramid(campaign), text=PEER), (1, "The boat"))
    PeerAnnotation.objects.update(assisted_by="lexical")
    unfinished = client_of(organizer).get(reverse("suggestion-bias", args=[campaign.slug])).text
    assert "1 topic to go" in unfinished
    assert "hx-get" in unfinished

    def scores():
        return [peer.score for peer in sample_of(campaign).peers]

    assert scores() == [3 / 6, 3 / 6]
    first, second = PeerAnnotation.objects.order_by("pyramid__topic__key")
    first.set_items(first.items | {"0": first.items["0"] | {"scu": "2"}})
    first.save()
    assert scores() == [2 / 6, 3 / 6]
    PyramidReference.objects.filter(pyramid=second.pyramid, place=2).update(is_used=False)
    assert scores() == [2 / 6, 2 / 5]
    second.delete()
    assert scores() == [2 / 6]
