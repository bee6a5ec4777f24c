import pytest

from annotation.campaigns.activities import set_activity
from annotation.campaigns.models import Role
from annotation.pyramids.building import choose_references
from annotation.pyramids.content import open_comment_count, scus_of
from annotation.pyramids.headway import headway
from annotation.pyramids.models import Pyramid
from annotation.pyramids.voiding import marks_on
from annotation.summaries.actions import withdraw_summaries
from annotation.topics.assignments import Headway
from tests.annotation.pyramids.making import (
    PEER,
    annotate,
    change,
    edit,
    give,
    references_of,
    stored,
    topic_with_pyramid,
    topic_with_references,
    undo,
    url,
    weights,
)
from tests.factories import MemberFactory, RunFactory, SummaryFactory

RENAME = {"3": {"kind": "scu", "label": "Tickets got dearer"}}


@pytest.fixture
def topic(campaign, assessor):
    topic = topic_with_pyramid(campaign, "building")
    give(assessor, topic, "pyramid")
    return topic


@pytest.fixture
def builder(client_of, assessor):
    return client_of(assessor)


@pytest.fixture
def reviewer(client_of, other_assessor, topic):
    give(other_assessor, topic, "review")
    return client_of(other_assessor)


def contributor(scu, reference=0, parts=((0, 3),)):
    return {"kind": "contributor", "scu": scu, "reference": reference, "parts": [list(part) for part in parts]}


def comment(author, **fields):
    return {"kind": "comment", "scu": "3", "text": "Why?", "author": author, "at": 1, "settled": False, **fields}


def move_to(client, topic, stage):
    client.post(url("pyramid-stage", topic), {"stage": stage})
    return stored(topic).stage


def test_it_begins_on_the_cut_references_once_all_are_in(campaign, assessor, other_assessor, builder):
    topic = topic_with_references(campaign, ["one two three four", "five\nsix"])
    campaign.topics.update(own_word_limit=3)
    give(assessor, topic, "pyramid")
    give(other_assessor, topic, "reference")
    assert "references have been submitted" in builder.get(url("pyramid", topic)).text
    assert not Pyramid.objects.exists()

    other_assessor.assignments.all().delete()
    shown = builder.get(url("pyramid", topic)).context["data"]["references"]
    assert {each["text"] for each in shown} == {"one two three", "five\nsix"}
    assert all(reference.is_marked for reference in references_of(topic))


def test_only_those_assigned_may_see_or_edit(topic, other_assessor, participant, organizer, outsider, client_of):
    for member, looking, editing in (
        (other_assessor, 404, 423),
        (participant, 404, 423),
        (outsider, 404, 404),
        (organizer, 200, 403),
    ):
        client = client_of(member)
        assert [client.get(url(name, topic)).status_code for name in ("pyramid", "pyramid-state")] == [looking] * 2
        assert change(client, topic, RENAME).status_code == editing
    assert "Fares rose" in weights(topic)


def test_a_participant_builds_only_after_submissions_close(topic, participant, client_of):
    give(participant, topic, "pyramid")
    client = client_of(participant)
    assert (client.get(url("pyramid", topic)).status_code, change(client, topic, RENAME).status_code) == (403, 423)
    submissions = topic.campaign.activities.get(kind="submissions")
    for switched_on in (True, False):
        set_activity(submissions, None, switched_on=switched_on, deadline=None)
    assert client.get(url("pyramid", topic)).status_code == 403  # without a run, it was opened by mistake
    SummaryFactory(topic=topic)
    assert (client.get(url("pyramid", topic)).status_code, change(client, topic, RENAME).status_code) == (200, 200)


def test_before_submission_opens_only_its_own_run_lets_a_team_read_references(topic, participant, client_of):
    give(participant, topic, "pyramid")
    topic.campaign.activities.filter(kind="submissions").update(is_switched_on=False)
    client = client_of(participant)
    SummaryFactory(topic=topic)
    assert client.get(url("pyramid", topic)).status_code == 403
    SummaryFactory(topic=topic, summarizer=RunFactory(campaign=topic.campaign, team=participant.team))
    assert client.get(url("pyramid", topic)).status_code == 200


def test_it_is_shut_while_the_activity_is_closed_or_a_reference_is_owed(topic, assessor, builder):
    topic.campaign.activities.update(is_switched_on=False)
    assert "is closed" in change(builder, topic, RENAME).json()["error"]
    topic.campaign.activities.update(is_switched_on=True)
    give(assessor, topic, "reference")
    for name in ("pyramid", "pyramid-state"):
        page = builder.get(url(name, topic))
        assert (page.status_code, "engine" in page.text) == (403, False)


def test_a_reference_counts_once_and_merges_carry_contributors(topic, builder):
    change(builder, topic, {"again": contributor("3", 0), "other": contributor("3", 2, [(0, 3), (10, 17)])})
    assert weights(topic)["Fares rose"] == 2
    change(builder, topic, {"3": {"kind": "scu", "label": "Fares rose", "into": "4"}, "5-0": None})
    assert weights(topic) == {"The ferry stopped": 3, "The council paid": 3, "Its engine failed": 2}


@pytest.mark.parametrize(
    "after",
    [
        {"x": contributor("3", parts=[(0, 999)])},
        {"x": contributor("3", parts=[(3, 3)])},
        {"x": contributor("3", parts=[(-1, 3)])},
        {"x": contributor("3", parts=[(0.5, 3)])},
        {"x": contributor("3", reference=7)},
        {"x": contributor("3", reference=[0])},
        {"x": {"kind": "scu", "label": 5}},
        {"x": {"kind": "scu", "label": "x" * 5001}},
        {"x": {"kind": "scu", "label": "Heavy", "weight": 9}},
        {"x": {"kind": ["scu"]}},
        {"x": comment("Someone else")},
        {"x": "text"},
        {"no spaces": None},
        {"3": contributor("4")},
    ],
)
def test_a_malformed_edit_is_refused_whole(topic, builder, after):
    before = stored(topic).items
    assert change(builder, topic, {"5-0": None, **after}).status_code == 422
    assert stored(topic).items == before


def test_two_people_on_different_things_both_succeed(topic, builder, reviewer):
    items, version = stored(topic).items, stored(topic).version
    merge, addition = {"3": {**items["3"], "into": "4"}}, {"new": contributor("3", 2)}
    answers = [
        client.save(url("pyramid-edit", topic), edit(after, items), base=version).json()
        for client, after in [(builder, merge), (reviewer, addition)]
    ]
    assert answers == [{"isBehind": False}, {"isBehind": True}]
    assert weights(topic)["The council paid"] == 3


def test_a_stale_edit_is_kept_as_a_comment(topic, builder, reviewer):
    late = edit({"3": {"kind": "scu", "label": "Prices"}}, stored(topic).items, says="Rename to “Prices”")
    change(builder, topic, RENAME)
    assert reviewer.save(url("pyramid-edit", topic), late).status_code == 409
    assert "Tickets got dearer" in weights(topic)
    (kept,) = [item for item in stored(topic).items.values() if item["kind"] == "comment"]
    assert ("Rename to “Prices”" in kept["text"], kept["settled"]) == (True, False)


def test_merging_in_a_circle_and_undoing_what_others_built_on_are_conflicts(topic, builder, reviewer):
    change(builder, topic, {"3": {**RENAME["3"], "into": "4"}})
    assert change(reviewer, topic, {"4": {"kind": "scu", "label": "", "into": "3"}}).status_code == 409
    created = edit({"new": {"kind": "scu", "label": "New"}, "first": contributor("new")})
    builder.save(url("pyramid-edit", topic), created)
    change(reviewer, topic, {"second": contributor("new", 1)})
    assert builder.save(url("pyramid-edit", topic), undo(created)).status_code == 409
    assert weights(topic)["New"] == 2


def test_each_person_has_their_own_undo_history(topic, builder, reviewer):
    first, second = edit(RENAME, stored(topic).items), edit({"5-0": None}, stored(topic).items)
    for write in (first, second, undo(second)):
        builder.save(url("pyramid-edit", topic), write)

    def history(client, page):
        board = client.get(url(page, topic)).context["data"]["pyramid"]
        return [[each["id"] for each in board[stack]] for stack in ("done", "undone")]

    assert history(builder, "pyramid") == [[first["id"]], [second["id"]]]
    assert history(reviewer, "review") == [[], []]
    change(builder, topic, {"4-0": None})
    assert history(builder, "pyramid")[1] == []


def test_polling_answers_only_when_something_changed(topic, builder):
    version = change(builder, topic, RENAME).version
    assert builder.get(url("pyramid-state", topic), {"known": version}).status_code == 204
    assert builder.get(url("pyramid-state", topic), {"known": "older"}).json()["items"] == stored(topic).items


def test_without_a_reviewer_the_builder_freezes_and_late_edits_become_comments(topic, builder):
    assert move_to(builder, topic, "frozen") == "frozen"
    assert change(builder, topic, RENAME).status_code == 409
    assert ("Fares rose" in weights(topic), open_comment_count(stored(topic))) == (True, 1)


def test_the_reviewer_freezes_once_the_comments_are_settled(topic, builder, reviewer, other_assessor):
    assert [move_to(client, topic, "frozen") for client in (builder, reviewer)] == ["building"] * 2
    assert move_to(builder, topic, "review") == "review"
    change(reviewer, topic, {"c": comment(f"Assessor {other_assessor.code}")})
    assert move_to(reviewer, topic, "frozen") == "review"
    change(builder, topic, {"c": comment(f"Assessor {other_assessor.code}", settled=True)})
    assert [move_to(client, topic, "frozen") for client in (builder, reviewer)] == ["review", "frozen"]


def test_an_empty_pyramid_cannot_be_frozen(campaign, assessor, builder):
    topic = topic_with_references(campaign)
    give(assessor, topic, "pyramid")
    builder.get(url("pyramid", topic))
    assert move_to(builder, topic, "frozen") == "building"


def test_once_peers_are_marked_only_an_organizer_unfreezes(topic, builder, organizer, client_of):
    move_to(builder, topic, "frozen")
    annotate(SummaryFactory(topic=topic, text=PEER), (3, "Tickets cost more"))
    assert move_to(builder, topic, "building") == "frozen"
    assert move_to(client_of(organizer), topic, "building") == "building"
    change(builder, topic, {"5-0": None, "new": {"kind": "scu", "label": "New"}, "first": contributor("new")})
    move_to(builder, topic, "frozen")
    assert stored(topic).numbers["new"] == 6


def test_a_builder_who_also_marks_is_not_shown_the_passages_of_others(campaign, assessor, builder):
    topic = topic_with_pyramid(campaign)
    annotate(SummaryFactory(topic=topic, text=PEER), (3, "Tickets cost more"))
    Pyramid.objects.update(stage="building")
    give(assessor, topic, "pyramid")
    assert "Tickets cost more" in builder.get(url("pyramid", topic)).text
    give(assessor, topic, "marking")
    assert builder.get(url("pyramid", topic)).context["data"]["peerMarks"] == [{"scu": "3", "passage": "", "peers": 1}]


def test_a_reference_that_is_set_aside_comes_back_with_its_passages(topic, organizer):
    before = weights(topic)
    choose_references(topic, references_of(topic)[1:], organizer)
    assert [scu.weight for scu in scus_of(stored(topic))] == [2, 1, 1, 1]
    choose_references(topic, references_of(topic), organizer)
    assert weights(topic) == before


def test_a_withdrawn_reference_leaves_the_pyramid_standing(topic, builder):
    before, reference = weights(topic), references_of(topic)[0]
    assert marks_on([reference]) == ["1 jackknifed pyramid score (a pyramid keeps its own copy of the text)"]
    withdraw_summaries([reference], None, voiding=True)
    assert weights(topic) == before
    assert "Withdrawn: the pyramid keeps this copy" in builder.get(url("pyramid", topic)).text


def test_headway_follows_the_stages_in_a_fixed_number_of_queries(campaign, django_assert_num_queries):
    member = MemberFactory(campaign=campaign, role=Role.ASSESSOR)
    topics = [topic_with_references(campaign, []), *(topic_with_pyramid(campaign, s) for s in ("review", "frozen"))]
    for topic in topics:
        give(member, topic, "pyramid", "review", "marking")
        peers = [SummaryFactory(topic=topic, text=text) for text in (PEER, PEER, " \n")]
    annotate(peers[0], by=member)
    assignments = list(member.assignments.all())
    with django_assert_num_queries(5):
        found = headway(assignments)
    assert [found[each.pk] for each in assignments] == [
        *(Headway(0, 1, "the references"), Headway(0, 1, "the pyramid"), Headway(0, 2, "the frozen pyramid")),
        Headway(1, 1, note="In review, 5 SCUs"),
        *(Headway(0, 1, note="5 SCUs to review"), Headway(0, 2, "the frozen pyramid")),
        *(Headway(1, 1, note="Frozen, 5 SCUs"), Headway(1, 1, note="Frozen"), Headway(1, 2)),
    ]


def test_comments_do_not_name_the_assessor_behind_a_letter(campaign, topic, assessor, builder, reviewer):
    campaign.members.filter(pk=assessor.pk).update(name="Quillwriter")
    signature = builder.get(url("pyramid", topic)).context["data"]["author"]
    change(builder, topic, {"c": comment(signature)})
    builder.save(url("pyramid-edit", topic), edit(RENAME))  # stale, so it becomes a comment too
    authors = [item["author"] for item in stored(topic).items.values() if item["kind"] == "comment"]
    assert authors == [f"Assessor {assessor.code}"] * 2
    assert "Quillwriter" not in reviewer.get(url("review", topic)).text
