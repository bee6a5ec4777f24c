import csv
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from annotation.errors import InputError
from annotation.jobs.models import Job
from annotation.pyramids.building import move_to_stage
from annotation.pyramids.models import MarkingPlan, PeerAnnotation, Pyramid, Suggestions
from annotation.pyramids.suggesting import background
from annotation.pyramids.suggesting.wordings import worded_pyramids
from annotation.summaries.models import Summary
from annotation.text.matching import Scu
from evaluation.pyramids.scores import compute
from evaluation.scoring import pyramid_signature
from tests.annotation.pyramids.making import (
    PEER,
    annotate,
    change,
    edit,
    give,
    span,
    stored,
    suggest,
    topic_with_pyramid,
    undo,
    url,
)
from tests.factories import SummaryFactory

PLAIN = "A mayor sang. The ferry stopped. Tourists stayed away."
FINISH = {"finish": {"kind": "finish", "upTo": 5}}


@pytest.fixture
def topic(campaign, assessor, other_assessor):
    topic = topic_with_pyramid(campaign)
    give(assessor, topic, "marking")
    give(other_assessor, topic, "marking")
    suggest(campaign)
    return topic


@pytest.fixture
def queued(settings):
    """Tasks wait in the database, as they do in production, until `queued()` runs them."""
    settings.TASKS = {"default": {"BACKEND": "django_tasks_db.DatabaseBackend", "QUEUES": []}}

    def run():
        while waiting := DBTaskResult.objects.ready().first():
            waiting.task.call(*waiting.args_kwargs["args"])
            waiting.set_successful(None)

    return run


def ask(client, peer):
    return client.get(url("marking-suggestions", peer.topic), {"peer": peer.token}).json()


def offered(client, peer):
    """By SCU, the words that are proposed once the task has run. None where the peer gets no suggestions."""
    ask(client, peer)
    found = ask(client, peer)["found"].get(peer.token)
    return found and {each["scu"]: peer.text[slice(*each["parts"][0])].strip(".") for each in found}


def mark(peer, scu, phrase, *, suggested=False):
    parts = [list(span(peer.text, phrase))]
    return {"kind": "mark", "scu": scu, "parts": parts, **({"suggested": parts} if suggested else {})}


def rejection(peer, scu, phrase):
    return {"kind": "rejected", "scu": scu, "suggested": [list(span(peer.text, phrase))]}


def save(client, peer, items, **more):
    return client.save(url("marking-edit", peer.topic, peer.token), edit(items, **more))


def page_data(client, topic):
    return client.get(url("marking", topic)).context["data"]["suggestions"]


def test_a_suggestion_counts_only_once_it_is_accepted(topic, assessor, client_of):
    peer, client = SummaryFactory(topic=topic, text=PLAIN), client_of(assessor)
    assert offered(client, peer) == {"1": "The ferry stopped", "5": "Tourists stayed away"}
    assert not PeerAnnotation.objects.exists()
    assert not Summary.objects.get(pk=peer.pk).is_marked
    decided = {"a": mark(peer, "1", "The ferry stopped", suggested=True), "b": rejection(peer, "5", "Tourists")}
    assert save(client, peer, decided | FINISH).status_code == 200
    assert list(compute(topic.campaign)["pyramid-modified"].values()) == [3 / 6]


def test_nothing_is_suggested_until_the_organizer_says_so(topic, assessor, client_of):
    peer, client = SummaryFactory(topic=topic, text=PLAIN), client_of(assessor)
    assert offered(client, peer)
    MarkingPlan.objects.all().delete()
    assert (offered(client, peer), page_data(client, topic)) == (None, None)


def test_own_marks_teach_the_matcher_and_those_of_others_do_not(topic, assessor, other_assessor, client_of):
    first, second = SummaryFactory.create_batch(2, topic=topic, text=PEER)
    mine, theirs = client_of(assessor), client_of(other_assessor)
    before = offered(theirs, second)
    assert "3" not in before
    save(mine, first, {"a": mark(first, "3", "Tickets cost more")} | FINISH)
    assert offered(mine, second)["3"] == "Tickets cost more"
    assert offered(mine, first) == offered(theirs, first) == offered(theirs, second) == before
    assert page_data(theirs, topic)["found"] == {first.token: [], second.token: []}


def test_a_new_contributor_teaches_the_matcher(topic, assessor, organizer, client_of):
    peer, client = SummaryFactory(topic=topic, text="The council paid."), client_of(assessor)
    assert offered(client, peer).keys() == {"4"}
    give(assessor, topic, "pyramid")
    move_to_stage(topic, "building", organizer)
    change(client, topic, {"4-0": stored(topic).items["4-0"] | {"scu": "3"}})
    move_to_stage(topic, "frozen", organizer)
    assert [each["scu"] for each in page_data(client, topic)["found"][peer.token]] == ["3"]


def test_the_matcher_is_given_what_each_peer_was_found_to_say_and_not_to(topic, assessor, client_of):
    spans, checklist, begun = (SummaryFactory(topic=topic, text=text) for text in (PEER, PLAIN, "Fares fell, alas."))
    annotate(spans, (3, "Tickets cost more"), (None, "The mayor"))
    annotate(checklist, (1, "The ferry"), has_spans=False)
    save(client_of(assessor), begun, {"a": rejection(begun, "3", "Fares fell")})
    worded = worded_pyramids(Pyramid.objects.all())[topic.pk]
    taught = dict(zip(worded.ids, worded.taught_by(PeerAnnotation.objects.order_by("pk")), strict=True))
    assert worded.weights == [3, 2, 1, 1, 1]
    assert taught["1"] == Scu("The ferry stopped", ["The ferry stopped"] * 3, [PLAIN], [PEER])
    assert taught["3"] == Scu("Fares rose", ["Fares rose"], ["Tickets cost more"], [PLAIN, "Fares fell"])


def test_the_page_gets_what_there_is_and_asking_again_queues_nothing_more(topic, assessor, client_of, queued):
    first, second = SummaryFactory.create_batch(2, topic=topic, text=PLAIN)
    client = client_of(assessor)
    for _ in range(3):
        answer = ask(client, second)
    assert (answer["found"], answer["isPending"], DBTaskResult.objects.count()) == ({}, True, 1)
    queued()
    assert not ask(client, second)["isPending"]

    save(client, first, {"a": mark(first, "1", "The ferry stopped")})
    assert not DBTaskResult.objects.ready().exists()
    answer = ask(client, second)
    assert answer["isPending"]
    assert len(answer["found"][second.token]) == 2

    DBTaskResult.objects.ready().delete()  # its worker died
    Suggestions.objects.update(asked_at=timezone.now() - timedelta(minutes=2))
    ask(client, second)
    queued()
    assert not ask(client, second)["isPending"]
    assert (DBTaskResult.objects.count(), Job.objects.count()) == (1, 0)


@pytest.mark.parametrize("earlier", [FINISH, None])
def test_a_task_that_finds_nothing_to_do_does_not_hold_up_the_next(topic, assessor, client_of, queued, earlier):
    first, second = SummaryFactory.create_batch(2, topic=topic, text=PLAIN)
    client, marking = client_of(assessor), url("marking-edit", topic, first.token)
    if earlier:
        save(client, first, earlier)
    ask(client, second)
    queued()
    marked = edit({"a": mark(first, "1", "ferry")})
    client.save(marking, marked)
    ask(client, second)
    client.save(marking, undo(marked))
    queued()
    save(client, first, {"b": mark(first, "3", "sang")})
    ask(client, second)
    assert DBTaskResult.objects.ready().count() == 1


def test_switching_on_prepares_every_peer_a_stretch_at_a_time(topic, organizer, assessor, client_of, monkeypatch):
    monkeypatch.setattr(background, "SECONDS_AT_A_STRETCH", 0)
    peers = SummaryFactory.create_batch(6, topic=topic, text=PLAIN)
    settings = {"suggests": "on", "matcher": "lexical", "unassisted_percent": 0}
    client_of(organizer).post(reverse("suggestions", args=[topic.campaign.slug]), settings)
    data = page_data(client_of(assessor), topic)
    # In the order of their rows they would be in that of their writers.
    assert data["keys"] == list(data["found"]) == sorted(peer.token for peer in peers)


def test_spans_in_a_text_that_has_since_been_cut_are_not_shown(topic, assessor, client_of):
    peer, client = SummaryFactory(topic=topic, text=PLAIN), client_of(assessor)
    assert "5" in offered(client, peer)
    topic.campaign.word_limit = 6
    topic.campaign.save()
    assert page_data(client, topic)["found"] == {}
    assert offered(client, peer).keys() == {"1"}


def test_a_failing_matcher_is_reported_to_the_organizer(topic, assessor, organizer, client_of, monkeypatch):
    def fail(*_):
        raise InputError("The model could not be downloaded.")

    peer, client = SummaryFactory(topic=topic, text=PLAIN), client_of(assessor)
    with monkeypatch.context() as patch:
        patch.setattr(background, "load_matcher", fail)
        assert offered(client, peer) is None
    assert ask(client, peer)["hasFailed"]
    assert (
        "could not be downloaded" in client_of(organizer).get(reverse("suggestions", args=[topic.campaign.slug])).text
    )
    Suggestions.objects.update(asked_at=None)
    assert offered(client, peer)
    assert not ask(client, peer)["hasFailed"]


def test_a_share_of_peers_is_held_back_and_a_begun_peer_stays_as_it_was(topic, assessor, client_of):
    plan = MarkingPlan(suggests=True, unassisted_percent=20)
    assert 170 < sum(plan.holds_back(Summary(token=f"{number:020x}")) for number in range(1000)) < 230
    held, helped = SummaryFactory.create_batch(2, topic=topic, text=PLAIN)
    client = client_of(assessor)
    assert offered(client, held)
    suggest(topic.campaign, unassisted_percent=100)
    assert (offered(client, held), page_data(client, topic)["found"]) == (None, {})
    save(client, held, {"a": mark(held, "1", "ferry")})
    save(client, helped, {"a": mark(helped, "1", "ferry")}, isAssisted=True)  # its page had shown them already
    for percent in (0, 100):
        suggest(topic.campaign, unassisted_percent=percent)
        assert page_data(client, topic)["keys"] == [helped.token]
    kept = PeerAnnotation.objects.order_by("pk").values_list("is_held_back", "assisted_by")
    assert list(kept) == [(True, ""), (False, "lexical")]


def test_the_signature_records_the_switch_and_the_help_that_was_given(topic, assessor, client_of):
    peer = SummaryFactory(topic=topic, text=PLAIN)
    suggest(topic.campaign, suggests=False)
    assert "|suggestions:off|duclab" in pyramid_signature(topic.campaign)
    suggest(topic.campaign, unassisted_percent=10)
    save(client_of(assessor), peer, FINISH, isAssisted=True)
    assert "|suggestions:lexical|unassisted:10%|duclab" in pyramid_signature(topic.campaign)
    suggest(topic.campaign, suggests=False)
    assert "|suggestions:off|suggested-earlier:lexical|" in pyramid_signature(topic.campaign)


def test_the_organizer_sees_what_became_of_the_suggestions(topic, assessor, organizer, client_of):
    peer, unfinished = SummaryFactory.create_batch(2, topic=topic, text=PLAIN)
    items = {
        "a": mark(peer, "1", "The ferry stopped", suggested=True),
        "b": rejection(peer, "5", "Tourists"),
        "c": mark(peer, "4", "mayor"),
        "d": mark(peer, "3", "sang"),
        "e": mark(peer, None, "stayed away"),
    }
    save(client_of(assessor), peer, items | FINISH)
    save(client_of(assessor), unfinished, items)
    client, slug = client_of(organizer), topic.campaign.slug
    (rate,) = client.get(reverse("suggestions", args=[slug])).context["by_assessor"]
    assert (rate.name, rate.boards, rate.acceptance, rate.coverage) == (assessor.name, 1, "50%", "33%")
    rows = csv.DictReader(client.get(reverse("suggestion-decisions", args=[slug])).text.splitlines())
    assert {row["scu"]: (row["outcome"], row["suggested_words"]) for row in rows} == {
        "1": ("accepted", "The ferry stopped"),
        "3": ("added", ""),
        "4": ("added", ""),
        "5": ("rejected", "Tourists"),
    }


@pytest.mark.parametrize(
    "bad", [{"matcher": "magic"}, {"matcher": "nli:some/model"}, {"unassisted_percent": 101}, {"matcher": "nli"}]
)
def test_settings_that_cannot_work_are_refused(campaign, organizer, client_of, bad):
    campaign.language = "pt"
    campaign.save()
    settings = {"suggests": "on", "matcher": "lexical", "unassisted_percent": 0, "model": "some/model"}
    response = client_of(organizer).post(reverse("suggestions", args=[campaign.slug]), settings | bad)
    assert response.context["form"].errors.keys() == bad.keys()
    assert not MarkingPlan.objects.exists()


@pytest.mark.parametrize(
    "item",
    [
        {"kind": "rejected", "scu": "1"},
        {"kind": "rejected", "scu": "9", "suggested": [[0, 1]]},
        {"kind": "mark", "scu": "1", "parts": [[0, 1]], "suggested": [[0, 999]]},
    ],
)
def test_a_malformed_decision_is_refused(topic, assessor, client_of, item):
    assert save(client_of(assessor), SummaryFactory(topic=topic, text=PLAIN), {"a": item}).status_code == 422


def test_suggestions_are_for_those_who_do_the_work(topic, assessor, participant, organizer, client_of):
    peer = SummaryFactory(topic=topic, text=PLAIN)
    elsewhere = SummaryFactory(topic=topic_with_pyramid(topic.campaign), text=PLAIN)
    assert offered(client_of(assessor), peer)
    for member in (participant, organizer):
        assert client_of(member).get(url("marking-suggestions", topic), {"peer": peer.token}).status_code in (403, 404)
    assert client_of(assessor).get(url("marking-suggestions", topic), {"peer": elsewhere.token}).json()["found"] == {}
    assert client_of(assessor).get(url("pyramid-suggestions", topic)).status_code == 404
    for name in ("suggestions", "suggestion-decisions", "suggestion-bias"):
        assert client_of(assessor).get(reverse(name, args=[topic.campaign.slug])).status_code == 403


def test_more_peers_take_no_more_queries(topic, assessor, client_of):
    client, counts = client_of(assessor), []
    page_data(client, topic)  # the first visit notes that the references were shown
    for _ in range(2):
        for peer in SummaryFactory.create_batch(3, topic=topic, text=PLAIN):
            save(client, peer, FINISH)
        offered(client, peer)
        with CaptureQueriesContext(connection) as queries:
            page_data(client, topic)
            ask(client, peer)
        counts.append(len(queries))
    assert counts[0] == counts[1]
