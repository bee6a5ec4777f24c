"""A team, from its invitation to its released results: on a phone, and with a script."""

import pytest
from playwright.sync_api import expect

from annotation.campaigns.actions import add_member
from annotation.campaigns.agreement import set_agreement
from duclab.demo.staging import SHIPPED_CAMPAIGN
from tests.browser import assert_accessible
from tests.folders import imported, scores_in
from tests.releases import TOPICS, release, run_file, unzipped

# The same texts as run 2, so that the same scores must come out.
RUN = b"".join(
    run_file(next(SHIPPED_CAMPAIGN.glob(f"peers/{topic[:4]}.*.2")).read_text(), [topic]) for topic in TOPICS[:2]
)


@pytest.fixture
def member_page(live_server, transactional_db, new_page, campaign, organizer):
    """An invited participant who has joined and accepted the agreement."""
    imported(campaign.slug, SHIPPED_CAMPAIGN)
    campaign.refresh_from_db()
    set_agreement(campaign, organizer, "For research only.")
    invited = add_member(campaign, organizer, name="Team contact", role="participant", team="North team")
    page = new_page(live_server.url)
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto(f"/join/{invited.invitation.token}/")
    page.get_by_label("Username").fill("contact")
    for field in page.locator("[type=password]").all():
        field.fill("tide-and-timber")
    page.get_by_role("button", name="Create account").click()
    assert page.request.get(f"/c/{campaign.slug}/submission/test-set.zip").status == 403
    page.get_by_role("link", name="Read the agreement").click()
    page.get_by_role("button", name="Accept the agreement").click()
    expect(page.get_by_role("link", name="Download the test set")).to_be_visible()
    return page


def assert_usable(page):
    page.wait_for_load_state()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url
    assert_accessible(page)


def send_run(page, button):
    page.get_by_label("Run file").set_input_files({"name": "run.jsonl", "mimeType": "text/plain", "buffer": RUN})
    page.get_by_role("button", name=button).click()


def test_in_the_browser(member_page, page_of, campaign, organizer):
    page, chair = member_page, page_of(organizer)
    send_run(page, "Check and submit")
    expect(page.get_by_text("Missing: counts as an empty summary")).to_be_visible()
    assert_usable(page)
    page.get_by_role("button", name="Submit as it is").click()
    expect(page.get_by_text("This is your team's run")).to_be_visible()

    chair.goto(f"/c/{campaign.slug}/results/releases/")
    expect(chair.get_by_text("Run 6 has no text for 1 topic.")).to_be_visible()
    assert_accessible(chair)
    chair.get_by_role("button", name="Release version 1").click()
    expect(chair.get_by_text("Version 1 is released.")).to_be_visible()

    page.reload()
    page.get_by_role("link", name="Results").click()
    assert_usable(page)
    run_two = page.locator("[data-summarizer='2'] a").get_attribute("href")
    page.get_by_role("link", name="Yours").click()
    assert_usable(page)
    ours = page.locator("tbody td:nth-of-type(1)").all_inner_texts()
    page.goto(run_two)
    assert ours == [*page.locator("tbody td:nth-of-type(1)").all_inner_texts()[:2], "0.00000"]
    page.get_by_role("link", name="D101A").click()
    expect(page.locator("#missed li")).to_have_count(15)
    assert_usable(page)
    page.get_by_role("link", name="SCUs by systems").click()
    assert_usable(page)

    page.get_by_role("link", name="Score a run").click()
    send_run(page, "Score")
    expect(page.locator("tbody td:nth-of-type(1)")).to_have_text(ours)
    assert_usable(page)


def test_through_the_api(member_page, live_server, organizer):
    page = member_page
    page.get_by_role("link", name="API token").click()
    page.get_by_role("button", name="Create a token").click()
    headers = {"Authorization": f"Bearer {page.get_by_label('Your new token').input_value()}"}
    assert_usable(page)
    page.get_by_role("link", name="documentation").click()
    expect(page.get_by_role("heading", name="POST /api/runs")).to_be_visible()
    assert_usable(page)
    page.context.clear_cookies()

    def get(path):
        return page.request.get(f"/api/{path}", headers=headers)

    assert [topic["topic"] for topic in get("topics").json()] == list(TOPICS)
    assert "sample-run.xml" in unzipped(get("test-set").body())
    form = {"file": {"name": "run.jsonl", "mimeType": "text/plain", "buffer": RUN}, "confirm": "true"}
    assert page.request.post("/api/runs", headers=headers, multipart=form).status == 201

    release(organizer)
    [receipt] = get("status").json()["uploads"]
    assert [row["summarizer"] for row in get("results").json()["rows"] if row["is_yours"]] == [receipt["peer"]]
    official = scores_in(unzipped(get("results/files").body())["scores.csv"].decode())
    ours = [summary["scores"]["rouge-2-r"] for summary in get(f"results/summaries/{receipt['peer']}").json()]
    assert ours == pytest.approx([official["D101A", "2", "rouge-2-r"], official["D102B", "2", "rouge-2-r"], 0])
    assert len(get("results/summaries/2").json()[0]["scus_missed"]) == 15
