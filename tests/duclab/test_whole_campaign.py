"""From an empty installation to the official files, through `duclab serve` and a browser.

The texts are tiny, so that every expected number below can be worked out on paper.
"""

import re
import zipfile

import pytest
from playwright.sync_api import expect

from tests.browser import assert_accessible, expect_saved
from tests.folders import scores_in, write_files

PASSWORD = "tide-and-timber"
CORPUS = {
    "news.sgml": "<DOC><DOCNO>N-1</DOCNO><DATE>2021-05-02</DATE><TEXT>Red ferry left port.</TEXT></DOC>\n"
    "<DOC><DOCNO>N-2</DOCNO><DATE>2021-05-01</DATE><TEXT>A storm hit the ferry.</TEXT></DOC>",
    "mill.txt": "The mill reopened.",
}
REFERENCES = {"A": "Red ferry sank, crew swam home.", "B": "Red ferry sank, divers came."}
LEAD, RUN = "Red ferry left port.", "Ferry sank, crew swam."
RUN_FILE = f'<RUN SYSID="ours"><MULTI DOCSET="D101A">{RUN}</MULTI></RUN>'
GRADES = {LEAD: "2" + "51213", RUN: "4" + "35434", REFERENCES["A"]: "5" + "55545", REFERENCES["B"]: "3" + "45555"}
QUESTIONS = ["content", "grammaticality", "non-redundancy", "referential-clarity", "focus", "coherence"]

# A has 5 bigrams and 20 SU4 units (15 pairs, and each word but the last); B has 4 and 14.
EXPECTED = {
    ("1", "rouge-2-r"): (1 / 5 + 1 / 4) / 2,
    ("2", "rouge-2-r"): (3 / 5 + 1 / 4) / 2,
    ("A", "rouge-2-r"): 2 / 4,
    ("B", "rouge-2-r"): 2 / 5,
    ("1", "rouge-su4-r"): (3 / 20 + 3 / 14) / 2,
    ("2", "rouge-su4-r"): (9 / 20 + 3 / 14) / 2,
    ("A", "rouge-su4-r"): 6 / 14,
    ("B", "rouge-su4-r"): 6 / 20,
    # The weights are 2, 1 and 1, so a reference has 2 SCUs on average, and the best 2 weigh 3.
    ("1", "pyramid-modified"): 0,
    ("2", "pyramid-modified"): (2 + 1) / 3,
    ("2", "pyramid-jackknifed"): (2 / 2 + 1 / 2) / 2,
    ("A", "pyramid-jackknifed"): 1 / 2,
}

SELECT = """([phrase, index]) => {
  const text = document.querySelectorAll("#texts .reading")[index];
  const walker = document.createTreeWalker(text, NodeFilter.SHOW_TEXT);
  while (!walker.nextNode().data.includes(phrase));
  const range = document.createRange(), start = walker.currentNode.data.indexOf(phrase);
  range.setStart(walker.currentNode, start);
  range.setEnd(walker.currentNode, start + phrase.length);
  const { left, right, top, bottom } = range.getBoundingClientRect();
  return [left + 1, right - 1, (top + bottom) / 2];
}"""


def click(page, name, role="button"):
    page.get_by_role(role, name=name).first.click()


def go_to(page, section):
    page.get_by_role("navigation", name="Campaign").get_by_role("link", name=section).click()
    page.wait_for_load_state()


def create_account(page, link, username):
    page.goto(link)
    assert_accessible(page)
    page.get_by_label("Username").fill(username)
    for field in page.get_by_label("Password").all():
        field.fill(PASSWORD)
    click(page, "Create account")
    return page


def switch(organizer, activity, state):
    go_to(organizer, "Overview")
    organizer.get_by_role("form", name=activity).get_by_role("button", name=state).click()
    expect(organizer.get_by_role("form", name=activity).locator(".tag")).to_contain_text(state)


def set_up_campaign(organizer, files):
    click(organizer, "New campaign", "link")
    assert_accessible(organizer)
    organizer.get_by_label("Name", exact=True).fill("Ferry trial")
    click(organizer, "Create campaign")
    go_to(organizer, "Settings")
    organizer.get_by_label("Fewest documents").fill("2")
    organizer.get_by_label("References per topic").fill("2")
    click(organizer, "Change the settings")
    go_to(organizer, "Overview")
    click(organizer, "Import files", "link")
    assert_accessible(organizer)
    organizer.get_by_label("Files").set_input_files(files)
    click(organizer, "Import")
    expect(organizer.get_by_text("Added 3 documents.")).to_be_visible()
    assert_accessible(organizer)


def invite(organizer, name, role):
    go_to(organizer, "People")
    organizer.get_by_label("Name").fill(name)
    organizer.get_by_label("Role").select_option(role)
    click(organizer, "Add person")
    return organizer.get_by_label(f"Link for {name}").input_value()


def create_topic(author):
    go_to(author, "Topics")
    author.get_by_label("A subject that interests you").fill("ferry")
    click(author, "Start a topic")
    seen = ""
    for _ in range(2):
        expect(author.locator("#document .reading")).to_contain_text("ferry")
        expect(author.locator("#document .reading")).not_to_have_text(seen)
        seen = author.locator("#document .reading").inner_text()
        author.keyboard.press("c")
    author.locator("#title").fill("The ferry")
    author.locator("#narrative").fill("What became of the ferry and its crew?")
    author.get_by_label("Specific").check()
    click(author, "Submit for approval")
    expect(author.get_by_text("Waiting for approval").first).to_be_visible()


def open_task(assessor, task):
    go_to(assessor, "Desk")
    assessor.locator("section", has_text=task).get_by_role("link").click()
    assessor.wait_for_load_state()


def write_reference(writer, text):
    go_to(writer, "Desk")
    click(writer, "Continue", "link")
    writer.wait_for_load_state()
    writer.locator("#editor").fill(text)
    expect(writer.locator("#word-count")).to_contain_text(f"{len(text.split())} of 250 words")
    writer.locator("#ask-to-submit").click()
    writer.locator("#confirm-submit").click()
    expect(writer.locator("#writing-title")).to_contain_text("Submitted")


def submit_run(participant, file):
    participant.reload()
    assert_accessible(participant)
    with participant.expect_download() as download:
        click(participant, "Download the test set", "link")
    test_set = zipfile.ZipFile(download.value.path())
    assert "What became of the ferry" in test_set.read("ferry-trial-test-set/topics.sgml").decode()
    assert LEAD in test_set.read("ferry-trial-test-set/docs/D101.sgml").decode()
    participant.get_by_label("Run file").set_input_files(file)
    click(participant, "Check and submit")
    expect(participant.get_by_text("This is your team's run")).to_be_visible()
    assert_accessible(participant)


def grade_all(judge, task, which):
    open_task(judge, task)
    for _ in GRADES:
        judge.keyboard.type(GRADES[judge.locator("#shown .reading").inner_text()][which])
    expect(judge.get_by_text("Every summary is graded")).to_be_visible()
    expect_saved(judge)


def select(page, phrase, within):
    index = page.locator("#texts .reading").all_inner_texts().index(within)
    left, right, middle = page.evaluate(SELECT, [phrase, index])
    page.mouse.move(left, middle)
    page.mouse.down()
    page.mouse.move(right, middle, steps=3)
    page.mouse.up()


def build_pyramid(builder):
    open_task(builder, "Build the pyramid")
    for phrase, author, key in [
        ("Red ferry sank", "A", "Enter"),
        ("Red ferry sank", "B", "1"),
        ("crew swam home", "A", "Enter"),
        ("divers came", "B", "Enter"),
    ]:
        select(builder, phrase, REFERENCES[author])
        builder.keyboard.press(key)
    expect(builder.locator("#size")).to_have_text("3 SCUs")
    click(builder, "Freeze")
    expect(builder.locator("#stage")).to_contain_text("Frozen")


def mark_peers(marker):
    open_task(marker, "Mark peers")
    for finished in (1, 2):
        if marker.locator("#text").inner_text() == RUN:
            for phrase in ("Ferry sank", "crew swam"):
                select(marker, phrase, RUN)
                marker.keyboard.press("Enter")
        else:
            select(marker, "Red ferry left port", LEAD)
            marker.keyboard.press("0")
        marker.keyboard.press("f")
        expect(marker.locator("#progress")).to_have_text(f"{finished} of 2 finished")
    expect_saved(marker)


def test_a_campaign_goes_from_nothing_to_official_scores(duclab, new_page, tmp_path):
    write_files(tmp_path, CORPUS | {"run.xml": RUN_FILE})
    address, greeting = duclab.start("serve")
    organizer = create_account(new_page(address), re.search(r"\S+/setup/\S+", greeting)[0], "organizer")
    assert_accessible(organizer)
    set_up_campaign(organizer, [tmp_path / name for name in CORPUS])
    first, second, participant = (
        create_account(new_page(address), invite(organizer, name, role), name)
        for name, role in [("first", "assessor"), ("second", "assessor"), ("team", "participant")]
    )

    switch(organizer, "Topic creation", "Open")
    create_topic(first)
    go_to(organizer, "Topics")
    click(organizer, "The ferry", "link")
    click(organizer, "Approve")
    go_to(organizer, "Assignments")
    click(organizer, "Plan the work")
    switch(organizer, "Topic creation", "Close")

    switch(organizer, "Reference writing", "Open")
    write_reference(first, REFERENCES["A"])
    write_reference(second, REFERENCES["B"])

    switch(organizer, "Run submission", "Open")
    submit_run(participant, tmp_path / "run.xml")
    switch(organizer, "Run submission", "Close")

    switch(organizer, "Judging", "Open")
    grade_all(first, "Judge responsiveness", slice(1))
    grade_all(first, "Judge linguistic quality", slice(1, None))

    switch(organizer, "Pyramid annotation", "Open")
    build_pyramid(second)
    mark_peers(second)

    go_to(organizer, "Results")
    shown = organizer.locator("[data-summarizer='2'] td")
    expect(shown).to_have_text(["0.42500", "0.33215", "1.0000", "0.7500", *(f"{grade}.00" for grade in GRADES[RUN])])
    with organizer.expect_download() as download:
        click(organizer, "Download the official files", "link")
    exported = zipfile.ZipFile(download.value.path())
    scores = {key[1:]: value for key, value in scores_in(exported.read("ferry-trial/scores.csv").decode()).items()}

    assert {key: scores[key] for key in EXPECTED} == pytest.approx(EXPECTED, abs=5e-6)
    for code, text in {"1": LEAD, "2": RUN, **REFERENCES}.items():
        assert [scores[code, question] for question in QUESTIONS] == [int(grade) for grade in GRADES[text]]
    ranking = exported.read("ferry-trial/rouge/rouge2.jk.m.avg").decode().splitlines()
    assert [line.split()[0] for line in ranking] == ["A", "2", "B", "1"]
