"""Whatever people type stays text. `test_access.py` also checks that in every answer that it gets."""

import re
from dataclasses import replace

import pytest
from django.apps import apps
from django.db import models
from django.templatetags.static import static
from django.test import Client

from evaluation.findings.pages import pages_of
from tests.access.cases.every import all_cases
from tests.access.harm import faults_in, harm_in_headers
from tests.access.planting import may_know
from tests.access.visiting import Browser, get

ODD_VALUES = ["<zqtag>\0", "9" * 300]
ODD_JSON = [[{}], 10**30]
FILE_LINK = re.compile(rb'"([\w-]+)\.(svg|csv)\?')
# Fields that duclab fills, or that hold only what a pattern allows.
NOT_TYPED = {
    *("version", "digest", "token", "sha256", "signature", "language", "email", "subject"),
    *("Revision.action", "TryCount.key", "Tally.term", "Job.function", "RivalText.field", "Summarizer.code"),
    *("Summarizer.system", "Topic.key", "Topic.selector", "Topic.kind", "ReleasedTopic.key", "ScoreSet.family"),
    *("ScoreSet.measure", "PeerAnnotation.settles", "Suggestions.basis", "Suggestions.inputs"),
    *("MarkingPlan.matcher", "assisted_by", "Extract.basis", "Analysis.family", "Analysis.basis"),
}
NEVER_SHOWN = {"HandledRequest", "FilePiece"}


def typed_fields():
    for model in apps.get_models():
        if model._meta.app_label in ("annotation", "evaluation", "summarizers") and model.__name__ not in NEVER_SHOWN:
            for field in model._meta.fields:
                is_text = type(field) in (models.CharField, models.TextField) and not field.choices
                if is_text and not {field.name, f"{model.__name__}.{field.name}"} & NOT_TYPED:
                    yield model, field.name


def test_markup_is_planted_in_every_field_that_people_fill(world):
    world.release()
    bare = [
        f"{model.__name__}.{name}"
        for model, name in typed_fields()
        if not model.objects.filter(**{f"{name}__contains": "<zqtag>"}).exists()
    ]
    assert not bare, " ".join(bare)


def oddities(case):
    for name in case.data:
        for value in ODD_VALUES + ODD_JSON * (case.method == "SAVE"):
            yield f"{name}={value!r:.20}", replace(case, data=case.data | {name: value})
    for place, argument in enumerate(case.args):
        if isinstance(argument, int):
            yield f"a huge argument {place}", replace(case, args=(*case.args[:place], 10**30, *case.args[place + 1 :]))


def faults_with_odd_values(browser, case, visitor):
    for oddity, odd_case in oddities(case):
        answer = browser.visit(odd_case, browser.world.visitors.get(visitor))
        yield from (f"{case} with {oddity}: {fault}" for fault in faults_in(answer))


def test_no_value_in_a_field_a_query_or_an_address_crashes_a_view_or_becomes_markup(world):
    browser, cases, faults = Browser(world), all_cases(world), []
    for case in cases:
        faults += faults_with_odd_values(browser, case, case.admitted[-1]) if case.admitted else []
    world.release()
    for case in cases:
        if case.once_released and not case.admitted:
            faults += faults_with_odd_values(browser, case, case.once_released[-1])
    assert not faults, "\n".join(faults)


def test_the_tables_and_pictures_of_the_findings_hold_text_as_text_and_no_secret(world):
    world.release()
    browser, faults, kinds = Browser(world), [], set()
    for visitor, name, number in [("O", "finding", None), ("R", "release-finding", 1)]:
        for page in pages_of(number):
            member, args = world.visitors[visitor], [number, page.slug] if number else [page.slug]
            answers = [browser.visit(get(name, visitor, *args), member, **{"HX-Request": "true"})]
            for key, kind in set(FILE_LINK.findall(answers[0].files[0][2])):
                kinds.add(kind)
                answers.append(browser.visit(get(f"{name}-file", visitor, *args, key.decode(), kind.decode()), member))
            for answer in answers:
                leaks = [secret for secret in answer.secrets if not may_know(visitor, secret, is_released=True)]
                faults += [f"{page.slug} for {visitor}: {each}" for each in [*leaks, *faults_in(answer)]]
                assert answer.is_page
    assert not faults, "\n".join(faults)
    assert kinds == {b"svg", b"csv"}


@pytest.mark.django_db
def test_answers_that_no_view_gives_have_the_policy_too():
    client = Client(enforce_csrf_checks=True)
    responses = [
        client.get(static("icon.svg")),
        client.get("/health/"),
        client.get("/sign-in"),
        client.get("/", headers={"Host": "another.example"}),
        client.post("/sign-in/"),
        client.get("/<zqtag>"),
        client.post("/sign-in/", CONTENT_LENGTH=str(10**10)),
    ]
    assert [each.status_code for each in responses] == [200, 200, 301, 400, 403, 404, 413]
    assert [list(harm_in_headers(each)) for each in responses] == [[]] * len(responses)
