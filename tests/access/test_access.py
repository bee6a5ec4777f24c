"""Every address, for every kind of visitor. A new address fails here until `cases/` says whom it admits."""

from dataclasses import replace

import pytest

from duclab.organizing.releasing import set_sharing
from tests.access.cases.every import all_cases
from tests.access.harm import faults_in
from tests.access.planting import EVERYONE, KNOWN_TO, may_know
from tests.access.visiting import UNUSED_METHODS, Browser, is_in_campaign, routes

WITHOUT_OBJECTS = ("switch-activity", "add-built-in-run")  # their argument names a kind


def is_admitted(case, answer):
    return answer.is_page if case.method == "GET" else bool(answer.changed)


@pytest.mark.parametrize("is_released", [False, True], ids=["before the release", "after the release"])
def test_each_visitor_gets_what_is_theirs_and_nothing_else(world, is_released):
    if is_released:
        world.release()
    browser, faults, seen = Browser(world), [], set()
    for case in all_cases(world):
        admitted = ""
        for visitor in EVERYONE:
            answer = browser.visit(case, world.visitors.get(visitor))
            admitted += visitor * is_admitted(case, answer)
            seen |= answer.secrets
            leaks = [f"the secret {each!r}" for each in answer.secrets if not may_know(visitor, each, is_released)]
            faults += [f"{case} gives {visitor} {fault}" for fault in [*leaks, *faults_in(answer)]]
        expected = case.once_released if is_released and case.once_released is not None else case.admitted
        if set(admitted) != set(expected):
            faults.append(f"{case} admits {admitted or 'nobody'}, not {expected or 'nobody'}")
    assert not faults, "\n".join(faults)
    assert KNOWN_TO.keys() - seen <= {"anothersdraft"} | ({"release"} if not is_released else set())


def test_a_participant_who_annotates_before_the_release_learns_only_what_their_topic_shows(world):
    world.campaign.activities.filter(kind="submissions").update(is_switched_on=False)
    browser = Browser(world)
    seen = set().union(*(browser.visit(case, world.participant).secrets for case in all_cases(world)))
    assert {secret for secret in seen if not may_know("P", secret, is_released=False)} == {
        "reference",
        "scu",
        "rivalrun",
    }


def test_publishing_the_teams_names_publishes_no_assessors(world):
    world.release()
    set_sharing(world.campaign, world.organizer, publishes_names=True, shares_documents=True)
    browser, cases = Browser(world), [case for case in all_cases(world) if "R" in (case.once_released or "")]
    seen = set().union(*(browser.visit(case, world.rival).secrets for case in cases))
    assert {secret for secret in seen if not may_know("R", secret, is_released=True)} == {"team", "runname"}


def test_another_campaigns_address_does_not_lead_to_this_ones_objects(world):
    world.release()
    browser, faults = Browser(world), []
    for case in all_cases(world):
        if is_in_campaign(case) and case.args and case.name not in WITHOUT_OBJECTS:
            for letters, neighbour in zip(("O", "AI", "PR"), world.neighbours, strict=True):
                if set(letters) & set(case.admitted + (case.once_released or "")):
                    answer = browser.visit(case, neighbour, neighbour.campaign)
                    found = [*answer.secrets - {"typed"}, *answer.changed, *faults_in(answer)]
                    faults += [f"{case} as {neighbour.role}: {fault}" for fault in found]
    assert not faults, "\n".join(faults)


def test_every_address_and_method_has_a_case(world):
    cases, browser = all_cases(world), Browser(world)
    assert not " ".join(routes().keys() - {case.name for case in cases})
    listed = {(case.name, case.method.replace("SAVE", "POST")) for case in cases}
    unlisted = [
        replace(case, method=method, data={})
        for case in {case.name: case for case in cases}.values()
        for method in ("GET", "POST", *UNUSED_METHODS)
        if (case.name, method) not in listed and not case.name.startswith(("api:api-", "api:openapi-"))
    ]
    for case in unlisted:
        assert browser.visit(case, world.visitors.get((case.admitted or "A")[0])).status == 405, f"{case} has no case"


def test_only_the_api_does_without_a_csrf_token():
    exempt = [name for name, (_, view) in routes().items() if getattr(view, "csrf_exempt", False)]
    assert {name.partition(":")[0] for name in exempt} == {"api"}
