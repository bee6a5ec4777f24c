import pytest

from tests.access.world import World


@pytest.fixture
def world(db, monkeypatch, settings):
    settings.TASKS = {"default": {"BACKEND": "django_tasks_db.DatabaseBackend", "QUEUES": []}}  # jobs only queue
    # Drawing takes long, and the report's pictures are those that have addresses of their own.
    monkeypatch.setattr("evaluation.findings.report.picture", lambda plot, extension: b"")
    return World()
