import re

from django.urls import reverse
from playwright.sync_api import expect

from tests.browser import assert_accessible

PHONE = {"width": 360, "height": 700}


def check(page):
    assert_accessible(page)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def fill(page, fields):
    for label, text in fields.items():
        page.get_by_label(label, exact=True).fill(text)


def test_a_team_applies_on_a_phone_joins_and_agrees(page_of, new_page, live_server, campaign, organizer):
    campaign.activities.filter(kind="submissions").update(deadline="2099-05-04T12:00Z")
    desk = page_of(organizer)
    desk.goto(reverse("settings", args=[campaign.slug]))
    desk.get_by_role("link", name="Joining").click()
    desk.get_by_label("Show the page").check()
    fill(desk, {"Description": f"Summarize news for a question.\n\nSee https://example.org/{'guidelines' * 8}"})
    fill(desk, {"Text of the agreement": "The documents are for research only.\n\nDo not pass them on."})
    press(desk, "Change the settings")
    check(desk)

    phone = new_page(live_server.url)
    phone.set_viewport_size(PHONE)
    phone.goto(desk.get_by_label("The address of the public page").input_value())
    check(phone)
    fill(phone, {"Team name": "North Lab", "Your name": "Team lead", "E-mail address": "lead@example.org"})
    fill(phone, {"About your team": "An extractive system with a learned ranker."})
    press(phone, "Apply")
    check(phone)

    desk.get_by_role("link", name="People").click()
    check(desk)
    press(desk, "Accept")
    expect(desk.get_by_label("Link for Team lead")).to_be_visible()
    phone.reload()
    phone.get_by_role("link", name="Join the campaign").click()
    fill(phone, {"Username": "north", "Password": "tide-and-timber", "Password confirmation": "tide-and-timber"})
    press(phone, "Create account and join")
    phone.get_by_role("link", name="Read the agreement").click()
    check(phone)
    press(phone, "Accept the agreement")
    expect(phone.get_by_text("You have accepted")).to_be_visible()
    phone.goto(reverse("team", args=[campaign.slug]))
    check(phone)

    desk.get_by_role("link", name="Team lead").click()
    check(desk)
    desk.get_by_role("link", name="Back to People").click()
    desk.get_by_role("link", name="Who accepted").click()
    expect(desk.get_by_role("row", name=re.compile("Team lead north North Lab"))).to_be_visible()
    check(desk)


def test_a_password_is_reset_and_changed_on_a_phone(page_of, new_page, live_server, organizer, participant, mail):
    phone = new_page(live_server.url)
    phone.set_viewport_size(PHONE)
    phone.goto(reverse("sign-in"))
    phone.get_by_role("link", name="Forgot your password?").click()
    check(phone)

    desk = page_of(organizer)
    desk.goto(reverse("people", args=[organizer.campaign.slug]))
    press(desk, "Reset link")
    check(desk)
    phone.goto(desk.get_by_label("Reset link").input_value().removeprefix("https://duc.example.org"))
    check(phone)
    fill(phone, {"New password": "tide-and-timber", "New password confirmation": "tide-and-timber"})
    press(phone, "Set password and sign in")

    phone.get_by_role("link", name="Account").click()
    check(phone)
    new = {"New password": "salt-and-cedar", "New password confirmation": "salt-and-cedar"}
    fill(phone.get_by_role("form", name="Password"), {"Current password": "tide-and-timber", **new})
    press(phone, "Change password")
    expect(phone.get_by_text("your other browsers are signed out")).to_be_visible()
