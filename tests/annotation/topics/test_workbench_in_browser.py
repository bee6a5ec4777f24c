import pytest
from django.conf import settings
from django.contrib.sessions.models import Session
from django.urls import reverse
from playwright.sync_api import expect

from annotation.topics import actions
from annotation.topics.candidates import marks_of
from annotation.topics.models import Topic
from tests.annotation.topics.stories import ferry_topic, submitted
from tests.browser import assert_accessible, expect_saved


@pytest.fixture
def ferries(transactional_db, campaign):
    return ferry_topic(campaign)


@pytest.fixture
def topic(ferries, assessor):
    return actions.claim(ferries[0], assessor)


def visit(page, topic):
    page.goto(reverse("topic", args=[topic.campaign.slug, topic.pk]))
    expect(page.locator("#document h2")).to_be_visible()
    return page


def expect_reading(page, number):
    expect(page.locator("#document h2")).to_have_text(f"Story {number}")


def press(page, key, then_reading):
    page.keyboard.press(key)
    expect_reading(page, then_reading)


def type_in(page, key, text):
    page.keyboard.press(key)
    page.keyboard.type(text)
    page.keyboard.press("Escape")


def test_from_claim_to_submission_by_keyboard(campaign, ferries, assessor, page_of):
    page = page_of(assessor)
    page.goto(reverse("topics", args=[campaign.slug]))
    assert_accessible(page)
    for key in ("f", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect_reading(page, 0)
    press(page, "c", 1)
    expect(page.locator("#twins")).to_contain_text("F0 (in the cluster)")
    press(page, "c", 2)
    expect(page.locator("#cluster-count")).to_have_text("Cluster: 2 · room for 1 more · 2 near-duplicates")
    press(page, "u", 1)
    expect(page.locator("#cluster-count")).to_have_text("Cluster: 1 · 1 more needed")
    press(page, "n", 2)
    press(page, "r", 3)
    type_in(page, "a", "Fares <b>")
    type_in(page, "w", "Why no crossing?")
    page.keyboard.press("s")
    page.keyboard.press("Control+Enter")
    expect(page.locator(".notice.error")).to_contain_text("The cluster has 1 document and needs 2 to 3.")
    assert_accessible(page)

    expect_saved(page)
    page.reload()
    expect_reading(page, 3)
    expect(page.locator("#notes")).to_have_value("Fares <b>")
    press(page, "c", 4)
    page.keyboard.press("Control+Enter")
    expect(page.get_by_role("button", name="Withdraw to edit")).to_be_visible()
    topic = Topic.objects.get()
    assert (topic.state, topic.narrative, topic.granularity) == ("submitted", "Why no crossing?", "specific")
    assert [document.number for document in topic.documents()] == ["F0", "F3"]
    assert list(marks_of(topic).values()) == ["cluster", "irrelevant", "relevant", "cluster"]


def test_from_a_search_past_the_first_page_and_back_to_the_same_place(transactional_db, campaign, assessor, page_of):
    ferry_topic(campaign, 30)
    page = page_of(assessor)
    page.goto(reverse("topics", args=[campaign.slug]))
    page.keyboard.press("/")
    page.keyboard.type("ferry\n")
    expect(page.locator("#document mark")).to_have_text("ferry")
    assert_accessible(page)
    for read in range(22):
        expect(page.locator("#list button").nth(read)).to_have_attribute("aria-current", "true")
        expect(page.get_by_role("button", name="Not relevant n")).to_be_enabled()
        page.keyboard.press("r")
    expect_saved(page)
    headline = page.locator("#document h2").inner_text()
    page.reload()
    expect(page.locator("#document h2")).to_have_text(headline)
    expect(page.locator("#list [data-state=relevant]")).to_have_count(22)
    page.keyboard.press("/")
    page.keyboard.type("zeppelin\n")
    expect(page.locator("#list-note")).to_contain_text("No hits")
    page.keyboard.press("1")
    expect(page.locator("#list-note")).to_have_text("22 of 22 read")


def test_offline_and_an_expired_sign_in_lose_nothing(topic, assessor, page_of, client_of, live_server):
    page = visit(page_of(assessor), topic)
    page.wait_for_function(
        "() => performance.getEntriesByType('resource').filter((r) => /document=/.test(r.name)).length > 5"
    )
    page.context.set_offline(True)
    press(page, "c", 1)
    press(page, "n", 2)
    type_in(page, "a", "Offline")
    expect(page.locator("#save-status")).to_contain_text("Not saved")
    Session.objects.all().delete()
    page.context.set_offline(False)
    expect(page.locator("#sign-in-notice")).to_be_visible()
    session = client_of(assessor).cookies[settings.SESSION_COOKIE_NAME]
    page.context.add_cookies([{"name": session.key, "value": session.value, "url": live_server.url}])
    expect_saved(page)
    assert (list(marks_of(topic).values()), Topic.objects.get().notes) == (["cluster", "irrelevant"], "Offline")


def test_a_document_that_has_not_loaded_cannot_be_marked(topic, assessor, page_of):
    page = page_of(assessor)
    page.route("**/document/*", lambda route: route.abort())
    page.goto(reverse("topic", args=[topic.campaign.slug, topic.pk]))
    expect(page.locator("#document")).to_contain_text("cannot be reached")
    page.keyboard.press("c")
    page.unroute("**/document/*")
    expect_reading(page, 0)
    assert marks_of(topic) == {}


@pytest.mark.parametrize(
    ("reloads", "choice", "kept"),
    [(False, "Keep the one above", "Second"), (False, "Use the other", "First"), (True, "Use the other", "Second")],
)
def test_two_tabs_keep_both_texts(topic, assessor, page_of, reloads, choice, kept):
    first = visit(page_of(assessor), topic)
    second = visit(first.context.new_page(), topic)
    press(first, "c", 1)
    type_in(first, "w", "First")
    expect_saved(first)
    second.evaluate("dispatchEvent(new Event('focus'))")
    expect(second.locator("#cluster-count")).to_contain_text("Cluster: 1")
    type_in(second, "w", "Second")
    other = second.locator("[data-field=narrative] blockquote")
    expect(other).to_have_text("First")
    expect_saved(second)
    if reloads:
        second.reload()
        expect(other).to_have_text("Second")
        assert_accessible(second)
    second.get_by_role("button", name=choice).click()
    second.keyboard.press("End")
    second.keyboard.type("!")
    expect_saved(second)
    expect(other).to_be_hidden()
    assert (Topic.objects.get().narrative, topic.rival_texts.count()) == (f"{kept}!", 0)


def test_review_by_keyboard(topic, ferries, organizer, page_of):
    page = visit(page_of(organizer), submitted(topic, ferries[1][:3]))
    expect(page.locator("#cluster-count")).to_contain_text("2 near-duplicates")
    press(page, "d", 1)
    press(page, "j", 2)
    assert_accessible(page)
    type_in(page, "b", "Drop the repeat.")
    page.keyboard.press("Control+Enter")
    expect(page.get_by_role("row").nth(1)).to_contain_text("Sent back")
    assert_accessible(page)

    actions.submit(topic, topic.author)
    visit(page, topic).keyboard.press("e")
    expect(page.get_by_label("Title")).to_be_focused()
    assert_accessible(page)
    page.keyboard.press("End")
    page.keyboard.type(" and fares\n")
    expect_reading(page, 0)
    page.keyboard.press("Shift+A")
    expect(page.get_by_role("row").nth(1)).to_contain_text("Approved")
    assert Topic.objects.approved().get().title == "Ferries and fares"
