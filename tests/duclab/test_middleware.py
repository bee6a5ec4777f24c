import pytest


@pytest.mark.parametrize(("path", "status"), [("/api/runs", 413), ("/c/any/overview/import/", 302)])
def test_only_an_import_may_be_very_large(client, db, path, status):
    assert client.post(path, CONTENT_LENGTH=str(100 << 20), content_type="text/plain").status_code == status


def test_pages_allow_nothing_inline_and_are_not_cached(client, db):
    response = client.get("/sign-in/")
    assert response["Content-Security-Policy"].startswith("default-src 'self';")
    assert "no-store" in response["Cache-Control"]
