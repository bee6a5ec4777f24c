"""Accounts, people and the organizer's settings."""

from annotation.campaigns.links import setup_token
from annotation.campaigns.passwords import reset_path
from tests.access.planting import EVERYONE, MEMBERS, SIGNED_IN, TYPED
from tests.access.visiting import get, post
from tests.access.world import PASSWORD

PERSON = {"name": TYPED, "email": "someone@example.org", "team": TYPED}


def accounts(w):
    new_account = {"username": "newcomer", "password1": PASSWORD, "password2": PASSWORD}
    new_password = {"new_password1": PASSWORD, "new_password2": PASSWORD}
    reset = reset_path(w.neighbours[1].user).split("/")[3:6]
    yield get("campaigns", SIGNED_IN)
    yield get("sign-in", EVERYONE, next=TYPED)
    yield post("sign-in", EVERYONE, username=w.neighbours[1].user.username, password=PASSWORD, next=TYPED)
    yield post("sign-out", "")
    yield get("account", SIGNED_IN)
    yield post("account", SIGNED_IN, old_password=PASSWORD, **new_password)
    yield get("forgotten-password", EVERYONE)
    yield post("forgotten-password", "", email="someone@example.org")
    yield get("new-campaign", "")
    yield post("new-campaign", "", name=TYPED, slug="new", language="en", word_limit=9)
    # These are open to whoever holds the link, and to nobody who guesses.
    for admitted, setup, invitation, application, reset_token in [
        (EVERYONE, setup_token(), w.welcome.token, w.own_application.token, reset[2]),
        ("", "guess", "guess", "guess", "guess"),
    ]:
        yield get("setup", admitted, setup)
        yield post("setup", admitted, setup, **new_account)
        yield get("join", admitted, invitation)
        yield post("join", admitted and "NS", invitation, **new_account)
        yield get("application", admitted, application)
        yield get("reset-password", admitted, *reset[:2], reset_token)
        yield post("reset-password", admitted, *reset[:2], reset_token, **new_password)


def people(w):
    yield get("public-page", EVERYONE)
    yield post("public-page", EVERYONE, **PERSON, note=TYPED, nonce=TYPED)
    for name in ("campaign", "continue", "agreement"):
        yield get(name, MEMBERS)
    for name in ("people", "acceptances", "joining-settings"):
        yield get(name, "O")
    yield get("team", "PR")
    yield post("accept-agreement", "", 1)
    yield post("people", "O", **PERSON, role="participant")
    yield get("person", "O", w.rival)
    yield post("person", "O", w.rival, **PERSON)
    yield get("mail-state", "O", w.invited)
    yield post("invite", "O", w.invited)
    yield post("reset-link", "O", w.colleague)
    yield post("remove-member", "O", w.colleague)
    yield post("restore-member", "O", w.removed)
    yield post("rename-team", "O", w.rival.team, team=TYPED)
    yield post("accept-application", "O", w.application, team=TYPED)
    yield post("decline-application", "O", w.application)
    yield post("joining-settings", "O", is_shown="on", description=TYPED, text=TYPED)
    yield get("tokens", "OPR")
    yield post("tokens", "OPR", name=TYPED)
    yield post("revoke-token", "P", w.participant.api_tokens.get())


def organizing(w):
    for name in ("overview", "import", "settings", "board", "questions", "add-question"):
        yield get(name, "O")
    numbers = [
        "min_relevant",
        "cluster_min",
        "cluster_max",
        "references_per_topic",
        "judges_per_topic",
        "runs_per_team",
    ]
    yield post("settings", "O", name=TYPED, language="en", word_limit=250, **dict.fromkeys(numbers, 1))
    yield post("switch-activity", "O", "judging", state="open", deadline=w.tomorrow)
    yield post("import", "O", uploads=b'{"id": "<zqtag>", "text": "Imported."}')
    yield get("job", "O", w.job)
    yield post("plan", "O", bundles="references")
    yield post("hand-over", "O", leaver=w.assessor.pk, heir=w.idle.pk)
    yield get("topic-plan", "O", w.topic)
    yield post("assign", "O", w.topic, member=w.idle.pk, task="quality")
    yield post("unassign", "O", w.topic, w.topic.assignments.first())
    yield post("set-reference-count", "O", w.topic, count=2)
    yield get("organizer-reopen", "O", w.reference.token)
    yield post("organizer-reopen", "O", w.reference.token, voided="")
    question = {"key": "new", "text": TYPED, "guidance": TYPED, "low": 1, "high": 2, "labels": TYPED}
    yield post("add-question", "O", **question)
    yield get("edit-question", "O", w.unasked)
    yield post("edit-question", "O", w.unasked, **question)
    yield post("remove-question", "O", w.unasked)
    yield post("use-nist-form", "O", year="2005")


PARTS = [accounts, people, organizing]
