from dataclasses import replace

import pytest
from django.conf import settings
from django.contrib.sessions.models import Session
from django.urls import reverse
from playwright.sync_api import expect

from annotation.campaigns.models import Activity
from annotation.formats.records import QuestionRecord
from annotation.judging.models import Judgment
from annotation.judging.questions import DUC_2005, DUC_2006, question_records
from annotation.topics.models import Task
from tests.browser import assert_accessible, expect_saved

PERCENT = QuestionRecord(key="truth", text="Is it true?", low=0, high=100)


@pytest.fixture
def open_page(page_of):
    def opened(work):
        page = page_of(work.member)
        page.goto(work.url)
        expect_summary(page, 1)
        return page

    return opened


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(key)


def expect_summary(page, number):
    expect(page.locator("#shown h2")).to_have_text(f"Summary {number}")
    expect(page.locator("#shown")).to_be_visible()


def expect_stored(page, work, **scores):
    expect_saved(page)
    assert {key: work.stored(key) for key in scores} == scores


def test_piles_are_sorted_and_revised_by_keyboard(work_on, open_page):
    work = work_on(DUC_2005)
    page = open_page(work)
    expect(page.get_by_text(work.topic.narrative)).to_be_visible()
    requests = []
    page.on("request", lambda request: requests.append(request.url) if request.resource_type == "fetch" else None)
    press(page, "ArrowRight ArrowRight 2")
    expect(page.locator("#shown .reading")).to_have_text(work.summaries[0].text)
    press(page, "9 5 ArrowLeft 4 c")
    expect_stored(page, work, content=[4, None, 2])
    assert len(requests) == 3
    expect(page.locator("#pinned .reading")).to_have_text(work.summaries[1].text)
    assert_accessible(page)

    press(page, "c u")
    expect_summary(page, 1)
    expect_stored(page, work, content=[5, None, 2])
    page.reload()
    expect_summary(page, 2)
    press(page, "5 1")
    expect(page.locator("[data-pile='5'] div button")).to_have_text(["1", "2"])
    expect(page.get_by_text("Every summary is graded")).to_be_visible()
    assert_accessible(page)

    press(page, "ArrowLeft ArrowLeft ArrowLeft 1 o")
    expect(page.locator("#summaries .identifier")).to_have_text(["2", "3", "1"])
    expect_stored(page, work, content=[1, 5, 2])


def test_piles_are_sorted_by_dragging(work_on, open_page):
    work = work_on(DUC_2005)
    page = open_page(work)
    page.locator("#summaries button").nth(2).drag_to(page.locator("[data-pile='4']"))
    page.get_by_role("button", name="Worst").click()
    page.get_by_role("button", name="Summary 3").drag_to(page.locator("[data-pile='2']"))
    expect_summary(page, 2)
    expect_stored(page, work, content=[1, None, 2])


def test_quality_takes_one_key_for_each_question(work_on, open_page):
    work = work_on(DUC_2006, Task.QUALITY, texts=["", "</script><b>Bold</b> &amp; 🚢"])
    page = open_page(work)
    for summary in work.summaries:
        expect(page.locator("#shown .reading")).to_have_text(summary.text)
        expect(page.locator("#shown").get_by_text("is empty")).to_be_visible(visible=not summary.text)
        press(page, "1 2 3 4 5")
    press(page, "Backspace Backspace 2 ArrowUp ArrowUp Delete")
    expect_stored(page, work, grammaticality=[1, 1], focus=[4, 2], **{"referential-clarity": [3, None]})
    assert_accessible(page)
    page.reload()
    expect(page.get_by_role("group", name="Referential clarity")).to_be_focused()


def test_long_scales_are_typed_without_enter_where_the_number_is_clear(work_on, open_page):
    work = work_on([PERCENT, DUC_2005[0], replace(PERCENT, key="tone", low=-20, high=20)])
    page = open_page(work)
    page.keyboard.type("60\n4-15" + "10020" + "10\n125")
    expect(page.get_by_text("Type a whole number from -20 to 20.")).to_be_visible()
    assert_accessible(page)
    press(page, "Backspace ArrowLeft")
    expect_stored(page, work, truth=[60, 100, 10], content=[4, 2, 1], tone=[-15, 0, 2])

    press(page, "ArrowUp ArrowUp 7 . 5 u")
    expect(page.get_by_role("textbox").first).to_have_value("100")
    page.locator("[type=range]").first.click(position={"x": 1, "y": 5})
    expect_stored(page, work, truth=[60, 0, 10])


def test_a_scale_without_digits_of_its_own_is_keyed_by_place(work_on, open_page):
    work = work_on([replace(PERCENT, low=1, high=10), replace(PERCENT, key="tone", low=-2, high=2)], count=2)
    page = open_page(work)
    page.keyboard.down("0")
    page.keyboard.down("0")
    page.keyboard.up("0")
    page.keyboard.down("1")
    page.keyboard.down("1")
    expect_stored(page, work, truth=[10, None], tone=[-2, None])


def test_grading_goes_on_offline_and_survives_a_closed_tab(work_on, open_page):
    work = work_on(DUC_2006)
    page = open_page(work)
    page.context.set_offline(True)
    press(page, "1 2 3 u 4")
    expect(page.locator("#shown .reading")).to_have_text(work.summaries[1].text)
    expect(page.locator("#save-status")).to_contain_text("Not saved")
    page.close()
    assert not Judgment.objects.exists()

    page.context.set_offline(False)
    page = page.context.new_page()
    page.goto(work.url)
    expect_summary(page, 2)
    expect_stored(page, work, content=[1, 4, None], overall=[2, None, None])


def test_grades_wait_for_a_new_sign_in(work_on, open_page, client_of, live_server):
    work = work_on(DUC_2005)
    page = open_page(work)
    Session.objects.all().delete()
    press(page, "3 4")
    expect(page.get_by_text("Your sign-in has expired")).to_be_visible()
    session = client_of(work.member).cookies[settings.SESSION_COOKIE_NAME]
    page.context.add_cookies([{"name": session.key, "value": session.value, "url": live_server.url}])
    expect_stored(page, work, content=[3, 4, None])


def test_a_second_tab_shows_both_grades_and_lets_the_assessor_choose(work_on, open_page):
    work = work_on(DUC_2005)
    first = open_page(work)
    second = first.context.new_page()
    second.goto(work.url)
    expect_summary(second, 1)
    press(first, "1 2")
    expect_saved(first)
    press(second, "5 4")
    expect(second.locator("#conflict")).to_contain_text("you gave 5 here, but another tab saved 1. 1 more")
    assert work.stored() == [1, 2, None]
    assert_accessible(second)
    second.reload()
    expect_summary(second, 3)
    press(second, "m t")
    expect(second.locator("#conflict")).to_be_hidden()
    expect(second.locator(".judging-grades")).to_have_text(["5", "2", ""])
    expect_stored(second, work, content=[5, 2, None])


def test_leaving_waits_until_the_last_grade_is_saved(work_on, open_page):
    work = work_on(DUC_2005, count=1)
    page = open_page(work)
    page.context.set_offline(True)
    press(page, "3 n")
    expect(page.get_by_text("Waiting for your grades to be saved")).to_be_visible()
    with page.expect_request(f"**{reverse('continue', args=[work.topic.campaign.slug])}"):
        page.context.set_offline(False)
    page.wait_for_url(lambda url: work.url not in url)
    assert work.stored() == [3]


def test_a_refused_grade_is_not_shown_as_given(work_on, open_page):
    work = work_on(DUC_2005, count=1)
    page = open_page(work)
    Activity.objects.update(is_switched_on=False)
    press(page, "3")
    expect(page.get_by_text("Not saved. Judging is closed")).to_be_visible()
    expect(page.get_by_text("0 of 1 graded")).to_be_visible()
    expect_summary(page, 1)


def test_time_counts_only_while_the_page_is_watched_and_used(work_on, page_of):
    work = work_on(DUC_2005)
    page = page_of(work.member)
    page.add_init_script(
        "window.skipped = 0; const now = performance.now.bind(performance);performance.now = () => now() + skipped"
    )
    page.goto(work.url)
    expect_summary(page, 1)

    def set_hidden(hidden):
        page.evaluate("value => Object.defineProperty(document, 'hidden', {value, configurable: true})", hidden)
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")

    page.evaluate("skipped += 40_000")
    page.reload()
    expect_summary(page, 1)
    press(page, "3 u 4")
    expect_saved(page)
    page.evaluate("skipped += 3_600_000")
    press(page, "3")
    expect_saved(page)
    set_hidden(True)
    page.evaluate("skipped += 100_000")
    set_hidden(False)
    page.evaluate("skipped += 20_000")
    press(page, "3")
    expect_saved(page)
    for seconds, least in zip(work.stored(field="seconds"), [40, 120, 20], strict=True):
        assert least <= seconds < least + 30


def test_an_organizer_sets_the_questions(campaign, organizer, page_of):
    page = page_of(organizer)
    page.goto(reverse("questions", args=[campaign.slug]))
    page.get_by_role("button", name="Use the 2006 form").click()
    expect(page.get_by_text("In use")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("link", name="Add a question").click()
    for label, value in [
        ("Question", "Is it true?"),
        ("Key", "truth"),
        ("Lowest grade", "0"),
        ("Highest grade", "100"),
    ]:
        page.get_by_label(label, exact=True).fill(value)
    assert_accessible(page)
    press(page, "Enter")
    expect(page.get_by_role("cell", name="0 to 100")).to_be_visible()
    assert question_records(campaign) == (*DUC_2006, PERCENT)
