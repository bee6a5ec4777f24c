"""The folder that holds an installation's database and secret key."""

import os
import secrets
from pathlib import Path

from django.core.files import locks
from platformdirs import user_data_path


def home_path() -> Path:
    return Path(os.environ.get("DUCLAB_HOME") or user_data_path("duclab")).expanduser().resolve()


def create_private_file(path: Path) -> None:
    """Other accounts on the machine must not read references and sign-ins, whatever the folder allows."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not path.exists():
        path.touch(mode=0o600)


def stored_secret_key(home: Path) -> str:
    path = home / "secret-key"
    create_private_file(path)
    with path.open("r+") as file:
        locks.lock(file, locks.LOCK_EX)
        key = file.read().strip()
        if not key:
            key = secrets.token_urlsafe(50)
            file.write(key)
        return key
