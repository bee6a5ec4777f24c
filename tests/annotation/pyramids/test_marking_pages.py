"""Marking, adjudicating and reading scores in Chromium."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from annotation.pyramids.models import MarkingPlan, PeerAnnotation, Pyramid
from evaluation.pyramids.scores import compute
from tests.annotation.pyramids.making import (
    PEER,
    annotate,
    drag,
    give,
    highlighted,
    press,
    stored,
    topic_with_pyramid,
    url,
)
from tests.browser import assert_accessible, expect_saved
from tests.factories import SummaryFactory


@pytest.fixture
def topic(campaign, assessor):
    topic = topic_with_pyramid(campaign)
    give(assessor, topic, "marking")
    return topic


def scores(topic, measure):
    return sorted(compute(topic.campaign)[f"pyramid-{measure}"].values())


def test_a_selection_and_one_key_mark_an_scu(topic, assessor, page_of):
    SummaryFactory.create_batch(
        2, topic=topic, text="😀 Ferries stop. Fares rise & rise. No ferry sails. A mayor sang."
    )
    page = page_of(assessor)
    page.goto(url("marking", topic))
    for phrase in ("Ferries stop", "Fares rise & rise", "No ferry"):
        drag(page, "#text", phrase)
        press(page, "Enter")
    drag(page, "#text", "No ferry sails")
    assert_accessible(page)
    press(page, "1", "f")
    assert highlighted(page, "found") == ["Ferries stop", "Fares rise & rise", "No ferry sails"]
    assert highlighted(page, "unmatched") == ["A mayor sang"]
    expect(page.locator("#tiers [data-id='1']")).to_contain_text("×2")
    assert_accessible(page)
    press(page, "f")
    expect(page.locator("#peer-title")).to_have_text("Summary 2 of 2")
    expect_saved(page)
    assert (scores(topic, "modified"), scores(topic, "original")) == ([4 / 6], [4 / 7])

    press(page, "z")
    expect(page.locator("#peer-title")).to_have_text("Summary 1 of 2")
    expect_saved(page)
    assert scores(topic, "modified") == []
    page.reload()
    press(page, "z")
    assert highlighted(page, "unmatched") == []
    expect_saved(page)


def test_a_campaign_may_skip_non_matching_units_and_work_goes_on_offline(topic, assessor, page_of):
    topic.campaign.marks_non_matching = False
    topic.campaign.save()
    SummaryFactory.create_batch(2, topic=topic, text=PEER)
    page = page_of(assessor)
    page.goto(url("marking", topic))
    page.context.set_offline(True)
    page.keyboard.type(".0ferry\nf..fares\nf")
    expect(page.locator("#progress")).to_have_text("2 of 2 finished")
    page.context.set_offline(False)
    expect_saved(page)
    assert (scores(topic, "modified"), scores(topic, "original")) == ([1 / 6, 3 / 6], [])


def test_a_checklist_takes_one_key_an_scu_and_asks_again_for_new_ones(topic, assessor, page_of):
    MarkingPlan.objects.create(campaign=topic.campaign, is_checklist=True)
    SummaryFactory(topic=topic, text=PEER)
    page = page_of(assessor)
    page.goto(url("marking", topic))
    press(page, "y", "y", "ArrowUp", "n", "y", "n")
    assert_accessible(page)
    assert scores(topic, "modified") == []
    press(page, "n")
    expect(page.locator("#progress")).to_have_text("1 of 1 finished")
    expect_saved(page)
    assert scores(topic, "modified") == [4 / 6]

    Pyramid.objects.update(numbers={"1": 1, "2": 2, "3": 3, "4": 6, "5": 5})
    annotation = PeerAnnotation.objects.get()
    annotation.set_items({key: item for key, item in annotation.items.items() if item.get("scu") != "4"})
    annotation.save()
    page.reload()
    expect(page.locator("#recheck")).to_be_visible()
    expect(page.locator("#tiers [aria-selected=true]")).to_contain_text("New")
    press(page, "y")
    expect(page.locator("#recheck")).to_be_hidden()
    expect_saved(page)
    assert scores(topic, "modified") == [5 / 6]


def test_the_organizer_adjudicates_and_opens_the_score(topic, organizer, assessor, other_assessor, page_of):
    peer = SummaryFactory(topic=topic, text=PEER)
    annotate(peer, (1, "The boat no longer sails"), (3, "Tickets cost more"), by=assessor)
    annotate(peer, (1, "no longer sails"), (4, "The mayor"), by=other_assessor)
    page = page_of(organizer)
    page.goto(reverse("pyramids", args=[topic.campaign.slug]))
    assert_accessible(page)
    page.get_by_role("link", name="Adjudicate 1").click()
    expect(page.locator("input[name=scu-3]").first).to_be_focused()
    assert highlighted(page, "lit") == ["Tickets cost more"]
    assert_accessible(page)
    press(page, "1")
    page.reload()
    expect(page.locator("input[name=scu-3]").first).to_be_checked()
    press(page, "2", "Enter")
    expect(page.get_by_role("button", name="Withdraw")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("link", name="SCUs by systems").click()
    assert_accessible(page)
    page.get_by_role("link", name=peer.summarizer.code, exact=True).click()
    expect(page.locator("dd").first).to_have_text("0.8333")
    expect(page.locator("#missed li")).to_have_text(["2 Its engine failed", "1 Tourists stayed away"])
    assert_accessible(page)


def test_slips_of_the_hand_neither_mark_nor_finish(topic, assessor, page_of):
    topic.campaign.marks_non_matching = False
    topic.campaign.save()
    pyramid = stored(topic)
    pyramid.set_items(pyramid.items | {"4": {"kind": "scu", "label": "The council paid in 1990"}})
    pyramid.save()
    SummaryFactory.create_batch(2, topic=topic, text=PEER)
    page = page_of(assessor)
    page.goto(url("marking", topic))
    page.keyboard.type(".1990")
    expect(page.locator("#find")).to_have_value("1990")
    assert (highlighted(page, "found"), highlighted(page, "picked")) == ([], ["The boat no longer sails"])
    page.keyboard.type("\n./1990\n")
    expect(page.locator("#marks strong")).to_have_text(["The council paid in 1990"] * 2)
    drag(page, "#text", "Tickets cost more")
    page.keyboard.type("fares\n")
    expect(page.locator("#notices")).to_contain_text("also count for “The council paid in 1990”")
    page.locator("#finish").dblclick()
    expect(page.locator("#peer-title")).to_have_text("Summary 2 of 2")
    expect_saved(page)
    assert scores(topic, "modified") == [2 / 6]
