"""The folder that holds an installation's SQLite database and the backups made before upgrades."""

import os
from pathlib import Path

from platformdirs import user_data_path


def home_path() -> Path:
    return Path(os.environ.get("DUCLAB_HOME") or user_data_path("duclab")).expanduser().resolve()


def create_private_file(path: Path) -> None:
    """Other accounts on the machine must not read references and sign-ins, whatever the folder allows."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not path.exists():
        path.touch(mode=0o600)
