from playwright.sync_api import expect

from tests.browser import assert_accessible

ORGANIZER_PAGES = ["overview/", "assignments/", "assignments/1/", "runs/", "results/", "settings/", "nowhere/", "desk/"]


def test_the_demo_has_scores_and_work_at_every_step_in_a_database_of_its_own(duclab, new_page):
    duclab.environment |= {
        "DUCLAB_URL": "https://duc.example.org",
        "DUCLAB_MAIL_URL": "smtp://duc@example.org@localhost",
    }
    address, _ = duclab.start("demo")
    page = new_page(address)
    page.goto("/")
    expect(page.get_by_role("heading")).to_contain_text("fictional, model-written")
    assert_accessible(page)

    page.get_by_role("button", name="Sign in as assessor").click()
    expect(page.get_by_text("6 tasks left")).to_be_visible()
    expect(page.locator("a.desk-link")).to_have_count(5)  # the sixth waits for the visitor's own pyramid
    assert_accessible(page)

    page.get_by_role("button", name="Sign out").click()
    page.get_by_role("button", name="Sign in as organizer").click()
    for path in ORGANIZER_PAGES:
        page.goto(f"/c/demo/{path}")
        assert_accessible(page)
    page.goto("/c/demo/results/")
    expect(page.locator("[data-summarizer='2'] [data-measure='pyramid-modified']")).to_have_text("0.8596")
    assert not (duclab.home / "duclab.sqlite3").exists()
