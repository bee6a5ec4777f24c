import os
from pathlib import Path

import pytest
from hypothesis import settings

from annotation.history.moments import watcher

pytest_plugins = ["tests.browser", "tests.cast", "tests.commands", "tests.perl", "tests.releases"]

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=60)
settings.load_profile("seeded")

SHARED_DATA = Path(os.environ.get("DUCLAB_TEST_DATA", Path(__file__).resolve().parents[2] / "shared" / "data"))


@pytest.fixture(scope="session")
def shared_data():
    if not SHARED_DATA.is_dir():
        pytest.skip("the public data sets are not here: set DUCLAB_TEST_DATA to their folder")
    return SHARED_DATA


@pytest.fixture(scope="session")
def missing_tool():
    """Call with the reason when a program is not installed. CI installs them all, so there it is a failure."""
    return pytest.fail if os.environ.get("DUCLAB_REQUIRE_TOOLS") else pytest.skip


@pytest.fixture(autouse=True)
def _closes_the_watcher():
    yield
    watcher.close()


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """What a page does in the browser does not depend on the database, unless that fails or is fought over."""
    for item in items:
        fixtures = set(item.fixturenames)
        uses_database = {"db", "transactional_db", "live_server"} & fixtures or item.get_closest_marker("django_db")
        is_repeated = "chromium" not in fixtures or item.path.parent.name in ("faults", "races")
        if uses_database and is_repeated and not item.get_closest_marker("sqlite_only"):
            item.add_marker("on_postgresql")
