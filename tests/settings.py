"""The real settings in a throwaway home. DUCLAB_TEST_DATABASE_URL runs the suite on PostgreSQL."""

import atexit
import os
import shutil
import tempfile

os.environ["DUCLAB_HOME"] = tempfile.mkdtemp(prefix="duclab-tests-")
atexit.register(shutil.rmtree, os.environ["DUCLAB_HOME"], ignore_errors=True)
os.environ["DATABASE_URL"] = os.environ.get("DUCLAB_TEST_DATABASE_URL", "")
os.environ["DUCLAB_URL"] = ""
# Playwright's synchronous API keeps an event loop running, which Django takes for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"

from duclab.settings import *  # noqa: F403
from duclab.settings import DATABASES, HOME

DATABASES["default"]["CONN_MAX_AGE"] = 0
if not os.environ["DATABASE_URL"]:
    # A file, so that the live server's threads each get a connection, as they do in production.
    DATABASES["default"]["TEST"] = {"NAME": str(HOME / "test.sqlite3")}
    DATABASES["default"]["OPTIONS"]["init_command"] = "PRAGMA journal_mode=WAL; PRAGMA synchronous=OFF"

SECRET_KEY = "the key of the tests"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
TASKS = {"default": {"BACKEND": "django_tasks.backends.immediate.ImmediateBackend", "QUEUES": []}}
