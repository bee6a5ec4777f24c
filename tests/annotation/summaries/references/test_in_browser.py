import sys

import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from annotation.summaries.models import Summary
from tests.browser import assert_accessible, expect_saved
from tests.factories import ReferenceFactory

HEADLINE = ".reference-document:not([hidden]) h2"
NOTES = ".reference-note span"
PAINTED = "(name) => [...CSS.highlights.get(name)].map(String)"
PLACE = "[Math.round(reader.scrollTop), editor.selectionStart, document.activeElement.id]"


@pytest.fixture
def page(page_of, assessor, url):
    page = page_of(assessor)
    page.goto(url())
    return page


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(key)


def another_tab(page, url):
    tab = page.context.new_page()
    tab.goto(url())
    return tab


def write(page, text):
    page.locator("#editor").fill(text)
    press(page, "Control+s")


def stored_passages(draft):
    highlights = draft().highlights.filter(removed_at=None).order_by("document", "start")
    return [each.document.text[each.start : each.end] for each in highlights]


def test_the_whole_task_by_keyboard(page, topic, draft):
    press(page, "j j h j Shift+J h r")
    expect(page.locator(HEADLINE)).to_have_text("Council pays")
    expect(page.locator("#read-count")).to_have_text("1 of 3 read")
    press(page, "j j k h e")
    page.keyboard.type("The council paid.")
    expect(page.locator("#word-count")).to_have_text("3 of 250 words")
    assert_accessible(page)

    press(page, "Control+Enter")
    expect(page.locator("#submit-facts")).to_contain_text("2 documents are not marked as read")
    press(page, "Enter")
    expect(page.locator("#writing-title")).to_contain_text("Submitted")
    passages = [
        "The café aboard is open.",
        "Fares stay <b>the same</b>. Crews agree.",
        "The council paid for a new engine.",
    ]
    assert stored_passages(draft) == passages
    expect(page.locator(NOTES)).to_have_text(passages)
    assert Summary.objects.current().get().text == "The council paid."

    page.get_by_role("button", name="Reopen").press("Enter")
    expect(page.locator("#editor")).to_be_editable()
    ReferenceFactory(topic=topic, text="Gulls followed it.")
    page.wait_for_load_state()
    press(page, "Control+Enter Enter")
    page.get_by_role("button", name="Show them").press("Enter")
    expect(page.locator(".reference-others")).to_contain_text("Gulls followed it.")
    assert_accessible(page)


def test_a_highlight_by_mouse_lands_after_emoji_and_can_be_removed_and_brought_back(page, draft):
    box = page.evaluate("""() => {
      const text = document.querySelector(".reference-document .reading p").firstChild, range = new Range();
      range.setStart(text, text.data.indexOf("🚢"));
      range.setEnd(text, text.data.indexOf(" again"));
      return range.getBoundingClientRect().toJSON();
    }""")
    page.mouse.move(box["left"] + 1, box["bottom"] - 8)
    page.mouse.down()
    page.mouse.move(box["right"] - 1, box["bottom"] - 8)
    page.mouse.up()
    page.locator("#highlight-here").click()
    expect_saved(page)
    assert stored_passages(draft) == page.evaluate(PAINTED, "reference-highlight") == ["🚢 sailed"]

    press(page, "n")
    page.reload()
    page.locator(NOTES).click()
    expect(page.locator(HEADLINE)).to_have_text("Ferry returns")
    assert page.evaluate("String(getSelection())") == "🚢 sailed"
    for keys, left in [("h", []), ("u", ["🚢 sailed"])]:
        press(page, keys)
        expect_saved(page)
        assert stored_passages(draft) == left
    page.get_by_role("button", name="Remove this highlight").click()
    assert page.evaluate(PAINTED, "reference-highlight") == []


def test_search_narrows_the_list_and_walks_the_matches(page):
    listed = page.locator("#documents li:visible .reference-headline")
    for query, headlines in [
        ("CAFE ferry", ["Ferry returns"]),
        ("art", []),
        ('"paid  for', ["Council pays"]),
        ("(* [\\", []),
        ("<b>", ["Ferry returns"]),
        ("stay", ["Ferry returns", "A long winter"]),
    ]:
        press(page, "Escape /")
        page.keyboard.insert_text(query)
        expect(listed).to_have_text(headlines)
    press(page, "Enter Enter")
    expect(page.locator(HEADLINE)).to_have_text("A long winter")
    assert len(page.evaluate(PAINTED, "reference-match")) == 80
    press(page, "Escape m j h p")
    expect(page.locator(NOTES)).to_have_text(["On day 1 the ferry stayed in port."])
    expect(page.locator(HEADLINE)).to_have_text("Ferry returns")


def test_the_count_and_the_cut_agree_with_python(page, topic):
    breaking = page.evaluate("""async () => {
      const { wordsOf } = await import(new URL("words.js", document.querySelector("[src$='reference.js']").src));
      return [...Array(0x110000).keys()].filter((code) => !wordsOf(String.fromCodePoint(code)).length);
    }""")
    assert breaking == [code for code in range(sys.maxunicode + 1) if not chr(code).split()]

    topic.own_word_limit = 3
    topic.save()
    write(page, "\nOne\u00a0t\ufeffwo\x85🚢 four\nfive")
    expect_saved(page)
    page.reload()
    expect(page.locator("#editor")).to_have_value("\nOne\u00a0t\ufeffwo\x85🚢 four\nfive")
    expect(page.locator("#word-count")).to_have_text("5 of 3 words: 2 cut off")
    assert page.locator(".reference-excess").text_content() == "four\nfive"


def test_a_revision_is_previewed_and_restored(page, draft, kept):
    whole = "The ferry sailed again. The council paid for the engine, which came from a yard on the mainland."
    page.locator("#editor").fill(whole)
    page.locator("#editor").fill("The ferry sailed again. Oops")
    press(page, "Escape v")
    expect(page.locator("#revisions summary")).to_be_focused()
    expect(page.locator("#revisions mark")).to_have_text(whole.removeprefix("The ferry sailed again. "))
    assert_accessible(page)
    press(page, "Tab Enter Control+s")
    expect(page.locator("#editor")).to_have_value(whole)
    expect_saved(page)
    assert (draft().text, kept()[0]) == (whole, ("replaced", "The ferry sailed again. Oops"))


def test_it_reopens_where_the_writer_stopped_in_any_browser(page, page_of, assessor, url):
    with page.expect_response(
        lambda response: response.url.endswith("/place/") and response.request.post_data_json["caret"] == 4
    ):
        press(page, "n n")
        page.evaluate("reader.scrollTop = 900")
        write(page, "One two")
        press(page, "ArrowLeft ArrowLeft ArrowLeft")
    for tab in (another_tab(page, url), another_tab(page_of(assessor), url)):
        expect(tab.locator(HEADLINE)).to_have_text("A long winter")
        assert tab.evaluate(PLACE) == [900, 4, "editor"]


def test_work_done_offline_in_a_tab_since_closed_is_there_on_return(page, url, draft):
    page.context.set_offline(True)
    press(page, "n j h r")
    write(page, "Written on a train")
    expect(page.locator("#save-status")).to_contain_text("Not saved")
    page.close()
    page.context.set_offline(False)
    again = page.context.new_page()
    again.goto(url(), wait_until="commit")
    expect(again.locator("#editor")).to_have_value("Written on a train")
    expect(again.locator(NOTES)).to_have_text(["The council paid for a new engine."])
    assert draft().read_documents.get().headline == "Council pays"


def test_two_tabs_lead_to_a_choice(page, url, draft, kept):
    second = another_tab(page, url)
    write(page, "From the first tab")
    expect_saved(page)
    second.locator("#editor").fill("From the second tab")
    expect(second.locator("#choice .reference-text")).to_have_text(["From the first tab", "From the second tab"])
    expect(second.locator("#choice-title")).to_be_focused()
    assert_accessible(second)
    press(second, "Space Enter Tab Tab Enter")
    expect(second.locator("#editor")).to_have_value("From the second tab")
    assert ("replaced", "From the first tab") in kept()


def test_the_choice_outlives_the_stale_tab(page, tab, url):
    page.context.set_offline(True)
    write(page, "On the laptop")
    expect(page.locator("#save-status")).to_contain_text("Not saved")
    page.close()
    tab.write("At the office")
    page.context.set_offline(False)
    again = page.context.new_page()
    again.goto(url(), wait_until="commit")
    expect(again.locator("#choice .reference-text")).to_have_text(["At the office", "On the laptop"])


def test_a_submit_waits_out_an_expired_sign_in(page, assessor):
    assessor.user.set_password("a long password")
    assessor.user.save()
    Session.objects.all().delete()
    write(page, "Typed while signed out")
    press(page, "Control+Enter Enter")
    with page.expect_popup() as opened:
        page.get_by_role("link", name="sign in again").click()
    opened.value.get_by_label("Username").fill(assessor.user.username)
    opened.value.get_by_label("Password").fill("a long password")
    opened.value.keyboard.press("Enter")
    expect(page.locator("#writing-title")).to_contain_text("Submitted")
    assert Summary.objects.get().text == "Typed while signed out"


def test_what_is_typed_before_the_scripts_arrive_is_saved(page_of, assessor, url, draft):
    page, held = page_of(assessor), []
    page.route("**/reference.js", lambda route: held.append(route))
    with page.expect_request("**/reference.js"):
        page.goto(url(), wait_until="commit")
    page.locator("#editor").fill("Early words")
    with page.expect_response("**/text/"):
        held[0].continue_()
    expect(page.locator("#editor")).to_be_focused()
    assert draft().text == "Early words"


def test_a_topic_without_documents_can_still_be_written(page, topic, draft):
    topic.cluster.all().delete()
    page.reload()
    press(page, "j h n r m / a Enter Escape e o k Control+s")
    expect_saved(page)
    assert draft().text == "ok"
