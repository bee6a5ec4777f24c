import pytest


@pytest.fixture(autouse=True)
def tasks_wait_for_a_worker(settings):
    """Run at once, a job would lie inside the transaction that queued it."""
    settings.TASKS = {"default": {"BACKEND": "django_tasks_db.DatabaseBackend", "QUEUES": []}}
