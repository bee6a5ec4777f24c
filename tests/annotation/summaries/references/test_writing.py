from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.db.models import F

from annotation.summaries.models import Summary


def words(count, start=0):
    return " ".join(f"word{number}" for number in range(start, start + count))


def choose(tab, draft, use_rival):
    rival = draft().revisions.get(awaits_choice=True)
    return tab.client.post(tab.url("choose"), {"rival_id": rival.pk, "use_rival": use_rival})


def test_text_is_kept_as_typed_with_lf_line_ends(tab, draft):
    assert tab.write("\n  One 🚢\r\ntwo ").status_code == 200
    assert draft().text == "\n  One 🚢\ntwo "


@pytest.mark.parametrize("data", [{}, {"text": None}, {"text": ["a"]}, {"text": "x" * 800_001}], ids=range(4))
def test_a_bad_text_leaves_the_draft_alone(tab, draft, url, data):
    tab.write("One")
    assert tab.client.save(url("text"), data, base=tab.version).status_code == 422
    assert draft().text == "One"


def test_steady_typing_makes_a_revision_every_ten_minutes(tab, draft, kept):
    for count in range(5, 100, 5):
        tab.write(words(count))
    assert kept() == [("earlier", words(25))]
    draft().revisions.update(kept_at=F("kept_at") - timedelta(minutes=10))
    tab.write(words(100))
    tab.write(words(105))
    assert kept() == [("earlier", words(95)), ("earlier", words(25))]


@pytest.mark.parametrize(("old", "new"), [("Short note", ""), (words(20), words(12)), (words(20), words(20, 100))])
def test_the_text_before_a_deletion_is_kept(tab, kept, old, new):
    tab.write(old)
    tab.write(new)
    assert kept() == [("before-cut", old)]


def test_holding_backspace_keeps_the_full_text_once(tab, kept):
    for count in range(60, -1, -3):
        tab.write(words(count))
    assert kept() == [("before-cut", words(60))]


def test_restoring_keeps_what_it_replaces(tab, draft, kept):
    tab.write("One two three")
    tab.write("One two", restoring=True)
    assert (draft().text, kept()) == ("One two", [("replaced", "One two three")])


@pytest.mark.parametrize(("use_rival", "chosen"), [("true", "Start second tab"), ("false", "Start first")])
def test_a_stale_tab_keeps_both_texts_until_the_writer_chooses(tab, draft, kept, use_rival, chosen):
    tab.write("Start")
    second = tab.duplicate()
    tab.write("Start first")
    assert [second.write(text).status_code for text in ("Start second", "Start second tab")] == [409, 409]
    assert (draft().text, kept()) == ("Start first", [("other-tab", "Start second tab")])
    assert "Choose between two texts" in tab.page()
    assert tab.submit("Start first").status_code == 422

    choose(tab, draft, use_rival)
    assert draft().text == chosen
    assert {draft().text} | {text for _, text in kept()} == {"Start first", "Start second tab"}
    assert "Choose between two texts" not in tab.page()
    assert tab.write("Typed on").status_code == (409 if use_rival == "true" else 200)


def test_a_stale_tab_that_empties_its_text_loses_nothing(tab, kept):
    second = tab.duplicate()
    tab.write("First")
    second.write("Second")
    second.write("")
    assert kept() == [("other-tab", ""), ("other-tab", "Second")]


def test_first_writes_at_the_same_moment_are_all_kept(transactional_db, tab_of, assessor, draft, kept):
    tabs = {f"Tab {number}": tab_of(assessor) for number in range(5)}

    def send(text):
        try:
            return tabs[text].write(text).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(len(tabs)) as pool:
        assert sorted(pool.map(send, tabs)) == [200, 409, 409, 409, 409]
    assert {draft().text} | {text for _, text in kept()} == set(tabs)


def test_text_that_arrives_after_the_close_is_kept_and_shown(tab, campaign, draft, kept, url):
    tab.write("In time")
    campaign.activities.update(is_switched_on=False)
    assert "closed" in tab.write("In time, and").json()["error"]
    assert tab.submit("In time, and late").status_code == 423
    assert (draft().text, kept()) == ("In time", [("late", "In time, and late")])
    assert "It is kept under Revisions" in tab.page()
    assert "In time, and late" in tab.client.get(url("revisions")).content.decode()


def test_text_that_arrives_after_a_submit_is_kept(tab, kept):
    second = tab.duplicate()
    tab.submit("Final")
    assert second.submit("Afterthought").status_code == 422
    assert Summary.objects.get().text == "Final"
    assert kept() == [("late", "Afterthought"), ("submitted", "Final")]
