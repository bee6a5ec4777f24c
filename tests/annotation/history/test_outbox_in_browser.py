import re

import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from tests.browser import expect_saved

LOAD_OUTBOX = """async (url) => {
  const frame = document.querySelector("script[src$='core/frame.js']").src;
  Object.assign(window, await import(new URL("outbox.js", frame)));
  window.note = (text, options) => save(url, { text }, options);
}"""
LATER = "{merge: 'text', delay: 60000}"


@pytest.fixture
def visit(note_url):
    def opened(page, name="first"):
        page.goto(note_url.replace("/note/", f"/{name}/"))
        page.evaluate(LOAD_OUTBOX, note_url)
        return page

    return opened


@pytest.fixture
def page(page_of, assessor, visit):
    return visit(page_of(assessor))


def expect_retrying(page):
    expect(page.locator("#save-status")).to_have_text("Not saved: retrying")


def waiting_writes(page):
    return page.evaluate("Object.keys(localStorage).filter((key) => key.startsWith('duclab.outbox.')).length")


def close_while_offline(page, *texts):
    page.context.set_offline(True)
    page.evaluate("(texts) => texts.forEach((text) => note(text))", texts)
    expect_retrying(page)
    page.close()
    page.context.set_offline(False)
    return page.context.new_page()


def reopen_and_redraw(page, note_url):
    page.goto(note_url.replace("/note/", "/first/"), wait_until="commit")
    page.wait_for_function("() => performance.getEntriesByType('navigation')[0]?.type === 'reload'")
    page.wait_for_load_state()


def sign_in(page, client):
    page.context.add_cookies(
        [{"name": "sessionid", "value": client.cookies["sessionid"].value, "url": page.url.split("/t/")[0]}]
    )


def test_writes_arrive_in_order_each_on_its_base(page, notes):
    page.evaluate("() => { let base = ''; for (let n = 0; n < 20; n++) base = note(`${n}`, { base }).version }")
    expect_saved(page)
    assert notes() == [str(n) for n in range(20)]
    assert notes("base") == ["", *notes("version")[:-1]]
    assert waiting_writes(page) == 0


def test_merged_writes_keep_the_first_base_and_share_the_answer(page, notes):
    answers = page.evaluate("""async () => {
      const first = note("a", { base: "start", merge: "text", delay: 60000 });
      const second = note("ab", { base: first.version, merge: "text", delay: 60000 });
      await flush();
      return Promise.all([first.answer, second.answer]);
    }""")
    assert (notes(), notes("base")) == (["ab"], ["start"])
    assert answers[0] == answers[1]


def test_a_write_that_another_tab_has_sent_is_not_merged_away(page, visit, notes):
    first = page.evaluate(f"note('a', {LATER}).version")
    expect_saved(visit(page.context.new_page(), "second"))
    page.evaluate("(base) => { note('ab', { base, merge: 'text' }) }", first)
    expect_saved(page)
    assert (notes(), notes("base")) == (["a", "ab"], ["", first])


def test_a_lost_answer_is_asked_for_again_and_stored_once(page, note_url, notes):
    page.route(f"**{note_url}", lambda route: (route.fetch(), route.abort()), times=1)
    assert page.evaluate("note('one').answer")["ok"]
    assert notes() == ["one"]


@pytest.mark.parametrize(
    "status", [404, 500, 429, 200], ids=["a proxy without its site", "crash", "busy", "captive portal"]
)
def test_a_failure_is_retried_and_nothing_overtakes_it(page, note_url, notes, status):
    page.route(f"**{note_url}", lambda route: route.fulfill(status=status, content_type="text/html", body="Hello"))
    page.evaluate("() => { note('one'); note('two') }")
    expect_retrying(page)
    page.unroute(f"**{note_url}")
    expect_saved(page)
    assert notes() == ["one", "two"]


def test_a_refusal_is_shown_unless_the_page_handles_it(page, notes):
    assert page.evaluate("note('refuse', { handles: [422] }).answer")["body"] == {"error": "Too short."}
    expect(page.locator(".notice.error")).to_have_count(0)
    page.evaluate("note('refuse').answer")
    expect(page.locator("#save-status")).to_have_text("Not saved")
    expect(page.locator(".notice.error")).to_contain_text("Not saved. Too short.")
    page.get_by_role("button", name="Dismiss").click()
    expect(page.locator(".notice.error")).to_have_count(0)
    page.evaluate("note('next').answer")
    assert notes() == ["next"]


def test_what_a_closed_tab_left_is_sent_from_any_page(page, visit, notes):
    elsewhere = visit(close_while_offline(page, "one", "two", "three"), "second")
    expect_saved(elsewhere)
    assert (notes(), waiting_writes(elsewhere)) == (["one", "two", "three"], 0)


def test_a_page_drawn_without_its_leftovers_is_redrawn_and_tells_of_a_refusal(page, note_url, notes):
    again = close_while_offline(page, "one", "refuse")
    reopen_and_redraw(again, note_url)
    expect(again.locator(".notice.error")).to_contain_text("Too short.")
    assert notes() == ["one"]


def test_a_page_that_a_write_overtook_is_redrawn(page, note_url):
    def overtake(route):
        drawn = route.fetch()
        page.evaluate("note('one').answer")
        route.fulfill(response=drawn)

    second = page.context.new_page()
    second.route("**/first/", overtake, times=1)
    reopen_and_redraw(second, note_url)
    assert second.evaluate("document.querySelector('main').inert") is False


def test_a_delayed_write_goes_out_as_its_page_is_left(page, notes):
    page.evaluate(f"() => {{ note('last words', {LATER}) }}")
    page.goto("about:blank")
    for _ in range(100):
        if notes():
            break
        page.wait_for_timeout(100)
    assert notes() == ["last words"]


def test_work_waits_through_an_expired_sign_in_and_a_stranger(page, visit, client_of, assessor, other_assessor, notes):
    Session.objects.all().delete()
    page.evaluate("() => { note('one') }")
    expect(page.locator("#sign-in-notice")).to_be_visible()

    sign_in(page, client_of(other_assessor))
    stranger = visit(page.context.new_page())
    with page.expect_response(re.compile("/note/")) as retried:
        page.evaluate("dispatchEvent(new Event('online'))")
    assert (retried.value.status, notes(), waiting_writes(stranger)) == (401, [], 1)

    sign_in(page, client_of(assessor))
    expect_saved(page)
    expect(page.locator("#sign-in-notice")).to_be_hidden()
    assert notes() == ["one"]


def test_a_full_browser_store_and_broken_characters_do_not_stop_a_write(page, notes):
    page.evaluate("""() => {
      for (let size = 2 ** 22; size >= 1; size /= 2) try { localStorage.setItem(size, "x".repeat(size)) } catch {}
      note("half \\ud83d and \\0");
    }""")
    expect_saved(page)
    assert notes() == ["half \ufffd and \ufffd"]
