import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from annotation.campaigns.actions import set_removed
from annotation.campaigns.tokens import create_token, revoke_token
from duclab.api.site import api
from tests.folders import scores_in
from tests.releases import OWN_TEXT, RIVAL_NAME, TOPICS, release, run_file, unzipped


def api_of(member):
    return Client(headers={"Authorization": f"Bearer {create_token(member, 'test')}"}, enforce_csrf_checks=True)


def upload(client, content, path="/api/runs", **fields):
    return client.post(path, {"file": SimpleUploadedFile("run.jsonl", content), **fields})


def operations():
    paths = api.get_openapi_schema()["paths"]
    return [
        (method, path.format(summarizer="2", job=1), each["tags"][0])
        for path in paths
        for method, each in paths[path].items()
    ]


def test_every_operation_needs_a_token_and_a_session_is_not_one(client_of, organizer):
    for client in (client_of(organizer), Client(headers={"Authorization": "Bearer duclab_guess"})):
        assert {getattr(client, method)(path).status_code for method, path, _ in operations()} == {401}


def test_a_participant_cannot_organize(participant):
    client = api_of(participant)
    assert {getattr(client, method)(path).status_code for method, path, tag in operations() if tag == "Organizing"} == {
        403
    }


def test_a_token_ends_when_it_is_revoked_or_its_member_is_removed(organizer, participant):
    first, second = api_of(participant), api_of(participant)
    revoke_token(participant, participant.api_tokens.earliest("pk").pk)
    assert [client.get("/api/status").status_code for client in (first, second)] == [401, 200]
    set_removed(participant, organizer, removed=True)
    assert second.get("/api/status").status_code == 401


def test_errors_refuse_and_warnings_need_confirming(contest, participant):
    client, run = api_of(participant), participant.team.runs.get()
    partial = run_file("New text.", TOPICS[:2])

    refused = upload(client, run_file("Text.", ["D999"]))
    assert (refused.status_code, refused.json()["detail"][:45]) == (
        422,
        "run.jsonl, line 1: there is no topic D999. Us",
    )
    warned = upload(client, partial)
    assert (warned.status_code, [each["topic"] for each in warned.json()["warnings"]]) == (409, ["D103C"])
    assert {summary.text for summary in run.summaries.current()} == {OWN_TEXT}
    assert upload(client, partial, confirm="true").status_code == 201
    assert {summary.text for summary in run.summaries.current()} == {"New text.", ""}
    assert [(each["state"], each["peer"]) for each in client.get("/api/status").json()["uploads"]] == [
        ("current", None),
        ("replaced", None),
    ]


@pytest.mark.parametrize("path", ["results", "results/summaries/A", "results/files"])
def test_results_wait_for_the_release_and_hide_other_teams(contest, organizer, participant, path):
    client = api_of(participant)
    assert client.get(f"/api/{path}").json() == {"detail": "The organizer has not released the results yet."}
    release(organizer)
    response = client.get(f"/api/{path}")
    assert (response.status_code, RIVAL_NAME.encode() in response.getvalue()) == (200, False)
    assert client.get(f"/api/{path}?version=2").status_code == 404


def test_an_organizer_watches_scores_and_exports(contest, organizer, outsider):
    client = api_of(organizer)
    assert client.get("/api/progress").json()["counts"]["runs"] == 6
    job = f"/api/jobs/{client.post('/api/scoring').json()['id']}"
    assert (client.get(job).json()["state"], api_of(outsider).get(job).status_code) == ("done", 404)
    best = client.get("/api/scores").json()["rows"][0]
    exported = scores_in(unzipped(client.get("/api/export").getvalue())["scores.csv"].decode())
    assert best["means"]["rouge-2-r"] == pytest.approx(
        sum(exported[topic, best["summarizer"], "rouge-2-r"] for topic in TOPICS) / 3
    )
