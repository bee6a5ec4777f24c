"""Brings an installation back from a backup of this release or an earlier one, made on either database."""

from pathlib import Path

from django.db import DatabaseError

from annotation.errors import InputError
from duclab.backup.archive import checked_manifest
from duclab.backup.databases import database
from duclab.commands.console import ConsoleProgress, Parser
from duclab.schema import of_later_release, schema_lock
from duclab.startup import database_as_it_is, database_in_use


def main(argv: list[str]) -> int:
    parser = Parser("restore", __doc__)
    parser.add_argument("file", metavar="FILE", type=Path)
    parser.add_argument("--overwrite", action="store_true", help="replace the present data, after backing it up")
    options = parser.parse_args(argv)
    manifest = checked_manifest(options.file)
    with database_as_it_is(), schema_lock(), ConsoleProgress() as progress:
        from duclab.backup.restoring import restore

        if unknown := of_later_release(set(manifest.migrations)):
            raise InputError(f"{options.file} needs a later release: duclab {manifest.duclab} (migration {unknown})")
        try:
            make_way(options.overwrite)
        except DatabaseError as error:
            advice = "Restore into a new DUCLAB_HOME or an empty database"
            raise InputError(f"the present database cannot be read: {error}. {advice}") from error
        restore(options.file, manifest, progress)
    print(f"Restored {manifest.contents} as of {manifest.made_at} into {database_in_use()}.")
    return 0


def make_way(may_overwrite: bool) -> None:
    from duclab.backup.restoring import holds_data
    from duclab.backup.writing import keep_copy

    if holds_data() and not may_overwrite:
        raise InputError(f"{database_in_use()} holds data already. Add --overwrite to replace all of it")
    if database().is_used_by_others():
        raise InputError("duclab is running on this database. Stop its servers and workers first, on every host")
    if holds_data():
        print(f"The present data is kept in {keep_copy('before-restore')}")
