from dataclasses import replace

import pytest
from django.urls import reverse

from annotation.formats.records import PyramidRecord
from annotation.pyramids.importing import store_pyramid
from annotation.pyramids.models import Pyramid
from annotation.summaries.actions import withdraw_summaries
from evaluation.pyramids.scores import compute, fingerprint
from tests.annotation.pyramids.making import (
    PEER,
    annotate,
    pyramid_record,
    references_of,
    stored,
    topic_with_pyramid,
    topic_with_references,
)
from tests.factories import ReferenceFactory, SummaryFactory

BOAT, TICKETS, MAYOR = "The boat no longer sails", "Tickets cost more", "The mayor likes to sing songs"


@pytest.fixture
def topic(campaign):
    return topic_with_pyramid(campaign)


@pytest.fixture
def peer(topic):
    return SummaryFactory(topic=topic, text=PEER)


def scores_of(summary):
    key = summary.topic_id, summary.summarizer_id
    scores = compute(summary.topic.campaign).items()
    return {measure.removeprefix("pyramid-"): values[key] for measure, values in scores if key in values}


def set_items(topic, changes):
    pyramid = stored(topic)
    pyramid.set_items({key: item for key, item in (pyramid.items | changes).items() if item})
    pyramid.save()


def test_the_three_scores_of_a_peer(peer):
    annotate(peer, (1, "boat"), (1, "sails"), (3, TICKETS), (None, MAYOR))
    # Without each reference in turn: weights 2 1 0 1 1, 2 1 1 0 1 and 2 2 1 1 0, each with three SCUs on average.
    jackknifed = (2 / 4 + 3 / 4 + 3 / 5) / 3
    assert scores_of(peer) == pytest.approx({"modified": 4 / 6, "original": 4 / 7, "jackknifed": jackknifed})


def test_the_pyramids_own_writers_get_only_the_jackknifed_score(topic):
    assert list(map(scores_of, references_of(topic))) == [{"jackknifed": each} for each in (3 / 4, 3 / 4, 2 / 5)]
    withdraw_summaries(references_of(topic)[:1], None, voiding=True)
    assert list(map(scores_of, references_of(topic)))[:2] == [{}, {"jackknifed": 3 / 4}]


def test_there_is_no_original_score_where_non_matching_units_were_skipped(topic, peer):
    covered, empty = SummaryFactory(topic=topic, text=f"{BOAT}, and so on."), SummaryFactory(topic=topic, text="")
    annotate(covered, (1, BOAT))
    assert [scores_of(each)["original"] for each in (covered, empty)] == [1, 0]
    annotate(peer, (1, BOAT))
    assert compute(topic.campaign)["pyramid-original"] == {}


def test_a_checklist_has_no_original_score_and_a_list_of_scus_no_jackknifed_one(campaign, peer):
    annotate(peer, (1, ""), has_spans=False)
    assert scores_of(peer).keys() == {"modified", "jackknifed"}
    topic = topic_with_references(campaign, ["Only one."])
    scus = tuple(replace(scu, contributors=()) for scu in pyramid_record(topic).scus)
    store_pyramid(topic, PyramidRecord(topic=topic.key, scus=scus), [])
    listed = SummaryFactory(topic=topic, text=PEER)
    annotate(listed, (1, ""), has_spans=False)
    assert scores_of(listed) == {"modified": 3 / 6}  # the top weight stands for the number of references
    ReferenceFactory.create_batch(3, topic=topic)
    assert scores_of(listed) == {"modified": 3 / 5}


def test_an_empty_summary_scores_zero_and_an_unmarked_one_nothing(topic, peer):
    left_out = SummaryFactory(topic=topic, text="", is_left_out=True)
    assert (scores_of(left_out), scores_of(peer)) == ({"modified": 0, "original": 0, "jackknifed": 0}, {})


def test_a_run_that_imported_files_pass_over_is_not_ranked_by_its_zeros(campaign, peer):
    empty = SummaryFactory(topic=topic_with_pyramid(campaign), summarizer=peer.summarizer, text="")
    Pyramid.objects.update(is_imported=True)
    assert scores_of(empty) == {}
    annotate(peer, (1, BOAT))
    assert scores_of(empty)["modified"] == 0


def test_two_annotations_count_as_their_mean_until_the_text_is_withdrawn(peer, assessor, other_assessor):
    annotate(peer, (1, BOAT), by=assessor)
    annotate(peer, (1, BOAT), (3, TICKETS), by=other_assessor)
    assert scores_of(peer)["modified"] == pytest.approx(3.5 / 6)
    withdraw_summaries([peer], None, voiding=True)
    assert scores_of(peer) == {}


def test_marks_follow_a_merge_and_lapse_with_a_deletion(topic, peer):
    annotate(peer, (1, BOAT), (3, TICKETS), (None, MAYOR))
    set_items(topic, {"3": {"kind": "scu", "label": "", "into": "4"}})
    assert scores_of(peer)["modified"] == 5 / 7
    set_items(topic, {"3-0": None, "4-0": None})
    assert (scores_of(peer)["modified"], scores_of(peer)["original"]) == (3 / 5, 3 / 6)


def test_the_fingerprint_changes_with_everything_that_scores_depend_on(campaign):
    seen = [fingerprint(campaign)]
    topic = topic_with_pyramid(campaign)
    peer = SummaryFactory(topic=topic, text=PEER)
    for step in (
        lambda: None,
        lambda: annotate(peer, (1, BOAT)),
        lambda: SummaryFactory(topic=topic, text=""),
        lambda: set_items(topic, {"5-0": None}),
        lambda: withdraw_summaries(references_of(topic)[:1], None, voiding=True),
        lambda: withdraw_summaries([peer], None, voiding=True),
    ):
        step()
        seen.append(fingerprint(campaign))
    assert (seen[0], len(set(seen)), fingerprint(campaign)) == ("", len(seen), seen[-1])


def test_the_pages_show_what_was_found_and_missed(topic, peer, organizer, assessor, other_assessor, client_of):
    client = client_of(organizer)
    address = reverse("results-summary", args=[topic.campaign.slug, topic.key, peer.summarizer.code])
    assert "no finished pyramid annotation" in client.get(address).text
    annotate(peer, (1, BOAT), by=assessor)
    annotate(peer, (1, BOAT), (3, TICKETS), by=other_assessor)
    page = client.get(address).context
    assert [[row["scu"].uid for row in page[name]] for name in ("matched", "missed")] == [[1, 3], [2, 4, 5]]
    rows = client.get(reverse("results-grid", args=[topic.campaign.slug, topic.key])).context["rows"]
    assert [cells for _, cells in rows] == ["●●●●", "●●··", "●··◐", "·●··", "··●·"]


def test_a_deleted_scus_mark_stays_a_unit_in_a_peer_that_was_all_matched(topic):
    peer = SummaryFactory(topic=topic, text=f"{BOAT}. {TICKETS}.")
    annotate(peer, (1, BOAT), (3, TICKETS))
    set_items(topic, {"3-0": None})
    assert scores_of(peer)["original"] == 3 / 5
