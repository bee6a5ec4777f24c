import pytest


@pytest.mark.parametrize(("path", "status"), [("/api/runs", 413), ("/c/any/overview/import/", 302)])
def test_only_an_import_may_be_very_large(client, db, path, status):
    assert client.post(path, CONTENT_LENGTH=str(100 << 20), content_type="text/plain").status_code == status


def test_pages_allow_nothing_inline_and_are_not_cached(client, db):
    response = client.get("/sign-in/")
    assert response["Content-Security-Policy"].startswith("default-src 'self';")
    assert "no-store" in response["Cache-Control"]


def test_a_save_that_the_gate_refuses_is_answered_in_json(assessor, participant, outsider, client_of):
    url = f"/c/{assessor.campaign.slug}/desk/reference/1/text/"
    answers = [client_of(member).save(url) for member in (participant, outsider)]
    assert [answer.status_code for answer in answers] == [403, 404]
    assert all("no longer open to you" in answer.json()["error"] for answer in answers)


def test_static_files_are_protected_and_stay_cached(client, settings):
    first = client.get(f"{settings.STATIC_URL}icon.svg")
    again = client.get(f"{settings.STATIC_URL}icon.svg", headers={"If-None-Match": first["ETag"]})
    assert "Content-Security-Policy" in first
    assert (again.status_code, again["Cache-Control"]) == (304, first["Cache-Control"])
    assert "no-store" not in first["Cache-Control"]
