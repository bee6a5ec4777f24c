"""Building a pyramid in Chromium."""

import random

import pytest
from playwright.sync_api import expect

from annotation.pyramids.content import scus_of
from annotation.pyramids.models import Pyramid
from tests.annotation.pyramids.making import (
    PEER,
    annotate,
    drag,
    give,
    highlighted,
    press,
    stored,
    topic_with_pyramid,
    topic_with_references,
    url,
    weights,
)
from tests.browser import assert_accessible, expect_saved
from tests.factories import SummaryFactory

AWKWARD = "👩‍👩‍👧 Families 😀 love cafe\u0301s\nat R&D <b>labs</b>,\n\nwhere 5 < 6 and 𝒳 marks the spot. 渡轮停航了。"


@pytest.fixture
def bench(page_of, assessor):
    def opened(topic):
        give(assessor, topic, "pyramid")
        page = page_of(assessor)
        page.goto(url("pyramid", topic))
        return page

    return opened


def passages(topic):
    pyramid = stored(topic)
    texts = {reference.place: reference.text for reference in pyramid.used_references}
    return {
        scu.label: [[texts[each["reference"]][start:end] for start, end in each["parts"]] for each in scu.contributors]
        for scu in scus_of(pyramid)
    }


def choose(page, label):
    page.locator("#tiers").get_by_text(label).click()


def rename(page, label, new_label):
    choose(page, label)
    press(page, "r")
    page.keyboard.type(f"{new_label}\n")


def test_spans_are_right_across_awkward_text_and_existing_highlights(campaign, bench):
    topic = topic_with_references(campaign, [AWKWARD])
    page = bench(topic)
    phrases = [
        "😀 love cafe\u0301s",
        "cafe\u0301s\nat R&D <b>labs",
        "labs</b>,\n\nwhere 5 < 6",
        "👩‍👩‍👧 Families 😀",
        "渡轮停航了",
    ]
    for phrase in phrases:
        drag(page, "#text-0", phrase)
        press(page, "Enter")
    drag(page, "#text-0", "𝒳 marks")
    page.keyboard.down("Control")
    drag(page, "#text-0", "spot", inset=1)
    page.keyboard.up("Control")
    page.mouse.click(300, 200)
    assert highlighted(page, "picked") == ["𝒳 marks", "spot"]
    press(page, "Enter")
    expect_saved(page)
    assert passages(topic) == {" ".join(each.split()): [[each]] for each in phrases} | {
        "𝒳 marks spot": [["𝒳 marks", "spot"]]
    }
    page.reload()
    assert sorted(highlighted(page, "covered")) == sorted([*phrases, "𝒳 marks", "spot"])


def test_a_pyramid_is_built_by_keyboard_and_frozen(campaign, bench):
    topic = topic_with_references(campaign, ["The ferry stopped. Fares rose sharply."] * 2)
    page = bench(topic)
    press(page, ".", "Enter", ".", "Shift+ArrowLeft", "Enter", "Enter")
    page.keyboard.type("Tickets got dearer\n")
    press(page, ".")
    assert_accessible(page)
    press(page, "ArrowRight", "1", ".")
    page.keyboard.type("dear\n")
    assert highlighted(page, "lit") == ["Fares rose", "Fares rose sharply"]
    assert_accessible(page)
    page.get_by_role("button", name="Freeze").click()
    expect(page.locator("#stage .tag")).to_have_text("Frozen")
    assert passages(topic) == {
        "The ferry stopped": [["The ferry stopped"], ["ferry stopped"]],
        "Tickets got dearer": [["Fares rose"], ["Fares rose sharply"]],
    }


def test_a_passage_chooses_its_scu_and_the_scu_lights_all_its_passages(campaign, bench):
    page = bench(topic_with_pyramid(campaign, "building"))
    page.locator("#text-2").click(position={"x": 40, "y": 12})
    expect(page.locator("#tiers [aria-selected=true]")).to_contain_text("The ferry stopped")
    assert highlighted(page, "lit") == ["The ferry stopped"] * 3
    choose(page, "Fares rose")
    press(page, "x")
    assert highlighted(page, "open") == ["Fares rose"]
    for number in "91", "1990", "007":
        page.keyboard.type(f".{number}")
        expect(page.locator("#find")).to_have_value(number)
        press(page, "Escape")
        assert highlighted(page, "open") == ["Fares rose"]


def test_splitting_moving_and_merging(campaign, bench):
    topic = topic_with_pyramid(campaign, "building")
    page = bench(topic)
    choose(page, "The ferry stopped")
    press(page, "s")
    page.get_by_label("Its label").fill("It was a ferry")
    for select in page.locator("#split select").all():
        select.select_option(label="Stays")
    page.locator("#split").get_by_role("button", name="Split").click()
    expect(page.get_by_text("The new SCU needs a passage")).to_be_visible()
    for select, where in zip(page.locator("#split select").all(), ["Stays", "In both", "Moves"], strict=True):
        select.select_option(label=where)
    page.locator("#split").get_by_role("button", name="Split").click()
    expect(page.locator("#label")).to_have_value("It was a ferry")
    page.get_by_role("button", name="Move", exact=True).last.click()
    page.keyboard.type("fares\nmcouncil\n")
    expect_saved(page)
    assert weights(topic) == {
        "The council paid": 3,
        "The ferry stopped": 2,
        "Its engine failed": 2,
        "It was a ferry": 1,
        "Tourists stayed away": 1,
    }


def random_edit(page, chance):
    rows = page.locator("#tiers [data-id]")
    action = chance.choice(["new", "add", "rename", "comment", "merge", "split", "move", "remove", "delete"])
    if action in ("new", "add") or rows.count() < 3:
        press(page, *["Shift+ArrowDown"] * chance.randint(1, 3), "1" if action == "add" else "0")
        return
    rows.nth(chance.randrange(rows.count())).dispatch_event("click")
    if action in ("move", "remove"):
        page.locator(f"#passages [data-do={action}]").first.dispatch_event("click")
    word = f"w{chance.randrange(10**6)}"
    keys = {"rename": f"r{word}\n", "comment": f"c{word}\n", "merge": "m2", "split": "s\n", "delete": "x"}
    page.keyboard.type(chance.choice("012") if action == "move" else keys.get(action, ""))
    if action == "split":
        expect(page.locator("#news")).to_contain_text("Split")


@pytest.mark.parametrize("seed", [1, 2])
def test_any_edits_then_as_many_undos_restore_the_pyramid_also_after_a_reload(campaign, bench, seed):
    topic = topic_with_pyramid(campaign, "building")
    page, chance, edits = bench(topic), random.Random(seed), 25
    original = stored(topic).items
    for _ in range(edits):
        random_edit(page, chance)
    expect_saved(page)
    edited = stored(topic).items
    assert edited != original
    for key, expected in ("Control+z", original), ("Control+Shift+z", edited):
        page.reload()
        press(page, *[key] * edits)
        expect_saved(page)
        assert stored(topic).items == expected


def test_neither_scroll_position_nor_focus_jumps(campaign, bench):
    topic = topic_with_references(campaign, [" ".join(f"Fact {n} came next.\n" for n in range(50))])
    page = bench(topic)
    page.keyboard.type(".\n" * 30)
    scrolled = "['texts', 'tiers'].map((id) => document.getElementById(id).scrollTop)"
    page.locator("#tiers").evaluate("(list) => { list.scrollTop = 200; }")
    before = page.evaluate(scrolled)
    assert min(before) > 0
    drag(page, "#text-0", "Fact 28")
    press(page, "3", "z", "Shift+z")
    expect_saved(page)
    assert page.evaluate(scrolled) == before
    expect(page.locator("#texts")).to_be_focused()


def test_work_done_offline_meets_a_colleagues_and_nothing_is_lost(campaign, bench, page_of, other_assessor):
    topic = topic_with_pyramid(campaign, "review")
    give(other_assessor, topic, "review")
    builder, reviewer = bench(topic), page_of(other_assessor)
    reviewer.goto(url("review", topic))
    builder.context.set_offline(True)
    rename(builder, "Fares rose", "Tickets got dearer")
    rename(builder, "The council paid", "Public money was spent")
    expect(builder.locator("#save-status")).to_contain_text("Not saved")
    rename(reviewer, "Fares rose", "Prices went up")
    expect_saved(reviewer)
    builder.context.set_offline(False)
    for page in builder, reviewer:
        expect(page.locator("#tiers")).to_contain_text("Public money was spent")
        expect(page.locator("#tiers")).to_contain_text("Prices went up")
    press(reviewer, "o")
    expect(reviewer.locator("#comments")).to_contain_text("Rename “Fares rose” to “Tickets got dearer”")
    reviewer.get_by_role("button", name="Settle").click()
    reviewer.get_by_role("button", name="Approve and freeze").click()
    expect(builder.locator("#stage .tag")).to_have_text("Frozen")


def test_a_label_that_is_being_typed_survives_leaving_the_page(campaign, bench):
    page = bench(topic_with_pyramid(campaign, "building"))
    choose(page, "Fares rose")
    page.keyboard.type("rTickets got dearer")
    page.reload()
    expect(page.locator("#tiers")).to_contain_text("Tickets got dearer")


def test_a_later_change_shows_the_marks_that_it_touches(campaign, bench):
    topic = topic_with_pyramid(campaign)
    annotate(SummaryFactory(topic=topic, text=PEER), (3, "Tickets cost more"))
    Pyramid.objects.update(stage="building")
    page = bench(topic)
    choose(page, "Fares rose")
    press(page, "x")
    expect(page.get_by_text("They will match no SCU")).to_be_visible()
    expect(page.locator("#touched-marks")).to_have_text("Tickets cost more")
    assert_accessible(page)
    press(page, "Escape")
    expect(page.locator("#touched")).to_be_hidden()
    page.keyboard.type("mcouncil\n")
    expect(page.get_by_text("They will count for the SCU")).to_be_visible()
    press(page, "Enter")
    expect(page.locator("#weight")).to_have_text("Weight 2, 1 mark in 1 peer")
    page.keyboard.type("rMoney changed hands\n")
    expect(page.locator("#news")).to_contain_text("1 mark in 1 peer now under the new label")
    expect(page.locator("#peer-marks")).to_have_text("Tickets cost more")
    drag(page, "#text-2", "Tourists")
    page.keyboard.type("money\n")
    expect(page.locator("#news")).to_contain_text("1 mark in 1 peer now with weight 3")
    expect_saved(page)
