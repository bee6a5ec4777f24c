"""Accepting, rejecting and undoing suggestions in Chromium."""

from django.urls import reverse
from playwright.sync_api import expect

from annotation.pyramids.models import PeerAnnotation, Pyramid
from annotation.pyramids.suggesting.actions import set_suggestions
from evaluation.pyramids.scores import compute
from tests.annotation.pyramids.making import (
    drag,
    give,
    highlighted,
    press,
    stored,
    suggest,
    topic_with_pyramid,
    topic_with_references,
    url,
    weights,
)
from tests.browser import assert_accessible, expect_saved
from tests.factories import SummaryFactory

TEXT = "The ferry stopped. Its engine failed. Tickets cost more. The council paid. Tourists stayed away."


def tallies(board):
    return board.accepted_count, board.rejected_count, board.unsuggested_count


def expect_suggested(page, label):
    expect(page.locator("#card-rows > :first-child")).to_contain_text(label)


def test_suggestions_are_accepted_rejected_changed_and_undone(campaign, organizer, assessor, page_of):
    topic = topic_with_pyramid(campaign)
    give(assessor, topic, "marking")
    SummaryFactory.create_batch(2, topic=topic, text=TEXT)
    overseer = page_of(organizer)
    overseer.goto(reverse("pyramids", args=[campaign.slug]))
    overseer.get_by_role("link", name="Suggestions: off").click()
    overseer.get_by_label("Suggest SCUs").check()
    overseer.get_by_role("button", name="Save the settings").click()
    expect(overseer.get_by_text("Suggestions are on.")).to_be_visible()

    page = page_of(assessor)
    page.goto(url("marking", topic))
    expect(page.locator("#card-left")).to_have_text("4 left")
    assert_accessible(page)
    for _ in range(3):
        page.keyboard.down("y")  # held down, it accepts only one
    page.keyboard.up("y")
    page.get_by_role("button", name="Reject n").dblclick()  # and a double click rejects only one
    expect_suggested(page, "The council paid")
    assert [words.strip(".") for words in highlighted(page, "found")] == ["The ferry stopped"]
    press(page, "z")
    expect_suggested(page, "Its engine failed")
    expect_saved(page)
    page.reload()
    press(page, "z")
    expect_suggested(page, "The ferry stopped")
    assert highlighted(page, "found") == []
    expect_saved(page)
    assert PeerAnnotation.objects.get().items == {}

    press(page, "y", "e", "ArrowRight", "Enter", "n")
    assert highlighted(page, "found")[1] == "engine failed"
    drag(page, "#text", "Tickets cost more")
    page.keyboard.type("fares\n")
    with page.expect_response(lambda r: "suggestions" in r.url and not r.json()["isPending"]):
        press(page, "f", "f")  # reject the last one, and mark the rest as non-matching
    press(page, "f")
    expect(page.locator("#peer-title")).to_have_text("Summary 2 of 2")
    expect(page.locator("#tiers [data-id='3']")).to_contain_text("Suggested")  # learnt from the first summary
    expect_saved(page)
    assert tallies(PeerAnnotation.objects.get()) == (2, 2, 1)
    assert list(compute(campaign)["pyramid-modified"].values()) == [6 / 6]

    overseer.reload()
    expect(overseer.get_by_role("row", name=assessor.name)).to_contain_text("50%")
    expect(overseer.locator("#bias")).to_contain_text("Too few peers")
    assert_accessible(overseer)


def test_a_checklist_begins_with_its_suggestions(campaign, organizer, assessor, page_of):
    topic = topic_with_pyramid(campaign)
    items = {
        scu: {"kind": "scu", "label": item["label"], "weight": 1}
        for scu, item in stored(topic).items.items()
        if "label" in item
    }
    Pyramid.objects.update(items=items, has_spans=False)
    stored(topic).references.all().delete()
    give(assessor, topic, "marking")
    SummaryFactory(topic=topic, text="Tourists stayed away. Its engine failed. The council paid. No boat sails.")
    set_suggestions(organizer, suggests=True, matcher="lexical", unassisted_percent=0)
    page = page_of(assessor)
    page.goto(url("marking", topic))
    expect_suggested(page, "Tourists stayed away")
    press(page, "y", "y", "z")
    expect_suggested(page, "Its engine failed")
    press(page, "n", "ArrowUp", "ArrowUp", "ArrowUp")
    expect(page.locator("#card")).to_have_attribute("data-kind", "aside")
    for _ in range(3):
        page.keyboard.down("y")
    page.keyboard.up("y")
    press(page, "f")
    expect(page.locator("#progress")).to_have_text("1 of 1 finished")
    expect_saved(page)
    kinds = {
        item.get("scu"): (item["kind"], "suggested" in item) for item in PeerAnnotation.objects.get().items.values()
    }
    assert kinds == {
        "1": ("mark", False),
        "2": ("rejected", True),
        "4": ("rejected", True),
        "5": ("mark", True),
        None: ("finish", False),
    }


def test_a_pyramid_is_built_from_its_draft(campaign, assessor, page_of):
    text = "The island ferry stopped sailing. Angry tourists stayed away. The mayor likes singing songs."
    topic = topic_with_references(campaign, [text, text])
    give(assessor, topic, "pyramid")
    suggest(campaign)
    page = page_of(assessor)
    page.goto(url("pyramid", topic))
    expect(page.locator("#card-left")).to_have_text("3 left")
    assert weights(topic) == {}
    press(page, "y")
    assert_accessible(page)
    for key, left in ("t", "3 left"), ("z", "2 left"):
        press(page, key)
        expect(page.locator("#card-left")).to_have_text(left)
    press(page, "t", "y", "1", "n")
    expect_saved(page)
    assert list(weights(topic).values()) == [2, 2]
    assert tallies(stored(topic)) == (4, 2, 0)

    press(page, "z", "t", "y", "y")
    expect(page.locator("#tiers").get_by_text("Duplicate?")).to_have_count(2)
    press(page, "n")
    expect(page.locator("#card")).to_be_hidden()
    press(page, "z", "y")
    expect(page.locator("#size")).to_have_text("3 SCUs")
    expect_saved(page)
    assert (list(weights(topic).values()), stored(topic).assisted_by) == ([2, 2, 2], "lexical")
