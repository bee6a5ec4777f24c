"""Copies the whole installation into one file, while people go on working."""

import signal
from pathlib import Path

from annotation.errors import InputError
from duclab.commands.console import ConsoleProgress, Parser
from duclab.schema import applied_migrations, schema_lock
from duclab.startup import database_as_it_is, database_in_use


def main(argv: list[str]) -> int:
    parser = Parser("backup", __doc__)
    parser.add_argument("file", metavar="FILE", type=Path, help="a new file, such as duclab.zip")
    path: Path = parser.parse_args(argv).file
    if path.exists():
        raise InputError(f"{path} exists already. Give the backup a new name")
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the unfinished file is removed
    with database_as_it_is(), schema_lock(), ConsoleProgress() as progress:
        from django.contrib.auth.models import User

        from annotation.campaigns.models import Campaign
        from duclab.backup.writing import write_backup

        # Any command makes the tables, so they alone do not show that this is the server's database.
        if not (applied_migrations() and (User.objects.exists() or Campaign.objects.exists())):
            advice = "Set DUCLAB_HOME and DATABASE_URL as the server has"
            raise InputError(f"{database_in_use()} holds no account and no campaign. {advice}")
        manifest = write_backup(path, progress)
    print(f"Backed up {manifest.contents} from {database_in_use()} to {path}.")
    print("It holds every reference and account: keep it private.")
    return 0
