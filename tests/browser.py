"""Chromium, driven by Playwright. Any script error or blocked resource fails the test."""

import shutil
import sys
import time

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.conf import settings
from playwright.sync_api import expect, sync_playwright

# The shell opens a page in a third of the time, as it draws no toolbars.
BROWSERS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
QUIET_FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]

expect.set_options(timeout=15_000)


@pytest.fixture(scope="session")
def chromium(missing_tool):
    found = next(filter(None, map(shutil.which, BROWSERS)), None)
    if not found:
        missing_tool("Chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=found, args=QUIET_FLAGS)


@pytest.fixture
def new_page(request, chromium):
    """`new_page(address)` gives a page in a browser profile of its own."""
    contexts, errors = [], []
    if "live_server" in request.fixturenames:
        request.getfixturevalue("transactional_db")  # so that it is emptied only after the pages have closed

    def note_blocked(message):
        if "Content Security Policy" in message.text:
            errors.append(message.text)

    def opened(address):
        context = chromium.new_context(base_url=address, viewport={"width": 1280, "height": 800})
        context.on("weberror", lambda error: errors.append(str(error.error)))
        context.on("console", note_blocked)
        contexts.append(context)
        return context.new_page()

    yield opened
    for context in contexts:
        context.close()
    wait_for_idle_server()
    assert errors == []


def wait_for_idle_server():
    """A closing page may send one last save, which would run into the emptying of the database."""

    def is_serving(frame):
        return frame is not None and (frame.f_code.co_name == "get_response" or is_serving(frame.f_back))

    for _ in range(200):
        time.sleep(0.05)
        if not any(map(is_serving, sys._current_frames().values())):
            return


@pytest.fixture
def page_of(live_server, transactional_db, new_page, client_of):
    """`page_of(member)` gives a signed-in page on the live server."""

    def signed_in(member):
        page = new_page(live_server.url)
        session = client_of(member).cookies[settings.SESSION_COOKIE_NAME]
        page.context.add_cookies([{"name": session.key, "value": session.value, "url": live_server.url}])
        return page

    return signed_in


def expect_saved(page):
    expect(page.locator("#save-status")).to_have_text("Saved")


def assert_accessible(page):
    for scheme, rules in {"dark": {"runOnly": ["color-contrast", "link-in-text-block"]}, "light": {}}.items():
        page.emulate_media(color_scheme=scheme)
        results = Axe().run(page, options={"resultTypes": ["violations"], "preload": False, **rules})
        assert results.violations_count == 0, f"{page.url} in {scheme}:\n{results.generate_report()}"
