from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from annotation.errors import InputError
from annotation.history.actions import revisions_of
from annotation.topics import actions
from annotation.topics.candidates import marks_of
from annotation.topics.models import Topic
from tests.annotation.topics.stories import ferry_topic, finish, submitted
from tests.factories import CampaignFactory, DocumentFactory, MemberFactory, TopicFactory


@pytest.fixture
def ferries(campaign):
    return ferry_topic(campaign)


@pytest.fixture
def documents(ferries):
    return ferries[1]


@pytest.fixture
def topic(ferries, assessor):
    return actions.claim(ferries[0], assessor)


@pytest.fixture
def author(client_of, assessor):
    return client_of(assessor)


def url(name, topic):
    return reverse(name, args=[topic.campaign.slug, topic.pk])


def fresh(topic):
    return Topic.objects.get(pk=topic.pk)


def write(client, topic, text, field="narrative", base="", **more):
    return client.save(url("topic-text", topic), {"field": field, "text": text, **more}, base=base)


def test_identifiers_take_the_next_free_number_and_the_authors_letter(campaign, ferries, assessor, other_assessor):
    TopicFactory(campaign=campaign, identifier="d101c")
    TopicFactory(campaign=campaign, identifier="D0103-A")
    first, second = actions.claim(ferries[0], other_assessor), actions.start_topic(assessor)
    assert (first.identifier, first.key, first.selector, second.identifier) == ("D102B", "D102", "B", "D104A")


def test_starting_twice_leaves_no_blank_draft(campaign, author):
    start = reverse("start-topic", args=[campaign.slug])
    assert author.post(start, {"q": "ferry"}).url == author.post(start, {"q": "a&b"}).url
    topic = campaign.topics.get()
    assert topic.place["search"] == "q=a%26b"
    write(author, topic, "Fares", "notes")
    author.post(start, {"q": "bus"})
    assert campaign.topics.count() == 2


def test_only_unclaimed_topics_with_enough_documents_are_offered(campaign, ferries, assessor, author):
    def offered(**query):
        return [each.key for each in author.get(reverse("topics", args=[campaign.slug]), query).context["offered"]]

    assert (offered(), offered(about="ferr"), offered(about="bridges")) == (["401"], ["401"], [])
    with pytest.raises(InputError, match="fewer than 4"):
        actions.claim(campaign.trec_topics.get(key="402"), assessor)
    actions.claim(ferries[0], assessor)
    assert offered() == []


def test_a_claim_is_exclusive_until_it_is_given_up(topic, documents, assessor, other_assessor):
    finish(topic, documents[:2])
    assert actions.claim(topic.trec_topic, assessor) == topic
    with pytest.raises(InputError, match="Another assessor"):
        actions.claim(topic.trec_topic, other_assessor)
    actions.give_up(topic, assessor)
    second = actions.claim(topic.trec_topic, other_assessor)
    with pytest.raises(InputError, match="Another assessor"):
        actions.take_up(topic, assessor)
    actions.give_up(second, other_assessor)
    back = actions.claim(topic.trec_topic, assessor)
    assert (back, back.state, back.narrative, back.cluster.count()) == (topic, "draft", "Why did it stop?", 2)


def test_of_simultaneous_claims_one_wins(transactional_db, campaign, ferries):
    members = MemberFactory.create_batch(4, campaign=campaign)
    together = Barrier(len(members))

    def try_claim(member):
        together.wait()
        try:
            return actions.claim(ferries[0], member).identifier[:4]
        except InputError:
            return "refused"
        finally:
            connection.close()

    with ThreadPoolExecutor(len(members)) as pool:
        assert sorted(pool.map(try_claim, members)) == ["D101", "refused", "refused", "refused"]


def test_marks_fill_and_empty_the_cluster(topic, documents, author):
    for mark in ("cluster", "relevant", "cluster", "irrelevant", ""):
        assert author.save(url("topic-mark", topic), {"document": documents[0].pk, "mark": mark}).status_code == 200
        assert marks_of(topic) == ({documents[0].pk: mark} if mark else {})
        assert topic.cluster.count() == (mark == "cluster")


def test_documents_of_other_campaigns_and_unfinished_imports_are_out_of_reach(campaign, topic, author):
    for hidden in DocumentFactory(), DocumentFactory(campaign=campaign, batch=campaign.batches.create()):
        assert author.save(url("topic-mark", topic), {"document": hidden.pk, "mark": "cluster"}).status_code == 404
        assert author.get(url("topic-document", topic), {"document": hidden.pk}).status_code == 404


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("topic-mark", {"document": 10**30, "mark": "cluster"}),
        ("topic-mark", {"document": 1, "mark": "maybe"}),
        ("topic-text", {"field": "state", "text": "approved"}),
        ("topic-text", {"field": "granularity", "text": "medium"}),
        ("topic-text", {"field": "title", "text": "x" * 501}),
        ("topic-place", {"list": "other"}),
    ],
)
def test_bad_writes_are_refused(topic, author, name, data):
    assert author.save(url(name, topic), data).status_code == 422


def test_a_stale_write_keeps_both_texts_until_the_author_chooses(topic, documents, author):
    finish(topic, documents[:2])
    first = write(author, topic, "One")
    assert write(author, topic, "Fares", "notes").status_code == 200
    stale = write(author, topic, "Two")
    stale = write(author, topic, "Two more", base=stale.version)
    assert (stale.status_code, stale.json()["text"], stale.json()["version"]) == (409, "One", first.version)
    assert (fresh(topic).narrative, topic.rival_texts.get().text) == ("One", "Two more")
    assert "different texts" in author.save(url("submit-topic", topic)).json()["error"]
    assert write(author, topic, "Two more", base=first.version, settles=stale.json()["rival"]).status_code == 200
    assert (fresh(topic).narrative, topic.rival_texts.count()) == ("Two more", 0)
    assert "One" in [revision.data.get("text") for revision in revisions_of(topic)]


@pytest.mark.parametrize(("size", "status"), [(1, 422), (2, 200), (3, 200), (4, 422)])
def test_the_cluster_size_is_checked_on_submit(topic, documents, author, size, status):
    finish(topic, documents[:size])
    assert author.save(url("submit-topic", topic)).status_code == status


def test_submitting_names_all_that_is_missing(topic, author):
    assert author.save(url("submit-topic", topic)).json()["error"] == (
        "Write the narrative. Choose the granularity. The cluster has 0 documents and needs 2 to 3."
    )


def test_sending_back_and_approving_what_was_read(topic, documents, assessor, author, organizer, client_of):
    read = submitted(topic, documents[:2]).version
    assert write(author, topic, "Late").status_code == 423
    assert client_of(organizer).post(url("send-back-topic", topic), {"comment": " "}).context["form"].errors
    client_of(organizer).post(url("send-back-topic", topic), {"comment": "Ask about <b>fares</b>."})
    assert "Ask about &lt;b&gt;fares" in author.get(url("topic", topic)).text
    with pytest.raises(InputError, match="it is sent back"):
        actions.approve(topic, organizer, version=read)
    submitted(topic, documents[2:3])
    with pytest.raises(InputError, match="has changed since"):
        actions.approve(topic, organizer, version=read)
    for _ in range(2):
        actions.approve(topic, organizer, version=topic.version)
    assert (fresh(topic).state, revisions_of(topic).filter(action="approve").count()) == ("approved", 1)


def test_an_approved_topic_changes_only_by_a_recorded_correction(topic, documents, author, organizer, client_of):
    actions.approve(submitted(topic, documents[:2]), organizer)
    boss = client_of(organizer)
    assert write(author, topic, "Late").status_code == 423
    assert author.save(url("topic-mark", topic), {"document": documents[0].pk}).status_code == 423
    for client, name in (author, "withdraw-topic"), (author, "give-up-topic"), (boss, "send-back-topic"):
        client.post(url(name, topic), {"comment": "No"})
    assert (fresh(topic).state, topic.cluster.count()) == ("approved", 2)

    wording = {"title": "Boats", "narrative": topic.narrative, "granularity": "general", "version": topic.version}
    boss.post(url("correct-topic", topic), wording)
    assert "The title was: Ferries" in boss.get(url("topic", topic)).text
    stale = boss.post(url("correct-topic", topic), wording | {"title": "Ships"})
    assert all(text in stale.text for text in ("Boats", 'value="Ships"', "has changed since"))
    assert fresh(topic).title == "Boats"
    boss.post(url("correct-topic", topic), stale.context["form"].data)
    assert fresh(topic).title == "Ships"


def test_work_needs_the_activity_open(campaign, topic, documents, assessor, author):
    finish(topic, documents[:2])
    campaign.activities.update(is_switched_on=False)
    for refused in write(author, topic, "Late"), author.save(url("submit-topic", topic)):
        assert "closed" in refused.json()["error"]
    with pytest.raises(InputError, match="closed"):
        actions.start_topic(assessor)
    assert "Topic creation is closed" in author.get(url("topic", topic)).text


def test_only_the_author_works_on_a_topic(topic, author, organizer, other_assessor, participant, outsider, client_of):
    reads = ["topic", "topic-candidates", "topic-hits", "topic-duplicates", "topic-document"]
    writes = ["topic-mark", "topic-text", "topic-place", "submit-topic", "withdraw-topic", "take-up-topic"]
    for member, status in (other_assessor, 404), (participant, 403), (outsider, 404):
        client = client_of(member)
        assert {client.get(url(name, topic)).status_code for name in reads} == {status}
        assert {client.save(url(name, topic)).status_code for name in [*writes, "give-up-topic"]} == {status}
    assert {client_of(organizer).save(url(name, topic)).status_code for name in writes} == {403}
    assert {author.post(url(name, topic)).status_code for name in ("send-back-topic", "correct-topic")} == {403}
    assert topic.identifier not in client_of(other_assessor).get(reverse("topics", args=[topic.campaign.slug])).text


def test_the_organizer_sees_waiting_topics_first(campaign, topic, documents, organizer, client_of):
    imported = TopicFactory(campaign=campaign, cluster=documents)
    waiting = TopicFactory(campaign=campaign, state="submitted")
    rows = client_of(organizer).get(reverse("topics", args=[campaign.slug])).context["topics"]
    assert [(row["pk"], row["cluster_size"]) for row in rows] == [(waiting.pk, 0), (topic.pk, 0), (imported.pk, 6)]
    assert len(client_of(organizer).get(url("topic", imported)).context["state"]["documents"]) == 6


def test_query_counts_do_not_grow(db, client_of):
    def counts(size):
        campaign = CampaignFactory()
        trec_topic, documents = ferry_topic(campaign, size)
        author, organizer = MemberFactory(campaign=campaign), MemberFactory(campaign=campaign, role="organizer")
        topic = actions.claim(trec_topic, author)
        finish(topic, documents)
        TopicFactory.create_batch(size, campaign=campaign, author=author)
        found = []
        for client in client_of(author), client_of(organizer):
            for address in url("topic", topic), url("topic-duplicates", topic), reverse("topics", args=[campaign.slug]):
                with CaptureQueriesContext(connection) as queries:
                    assert client.get(address).status_code == 200
                found.append(len(queries))
        return found

    assert counts(4) == counts(50)
