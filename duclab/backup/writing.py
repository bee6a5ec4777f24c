from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from annotation.errors import InputError
from annotation.history.snapshot import snapshot
from annotation.jobs.progress import Progress, no_progress
from annotation.version import __version__
from duclab.backup.archive import MANIFEST, Manifest, Table, new_archive, write_rows
from duclab.backup.databases import columns_of, data_tables, database
from duclab.schema import applied_migrations


def write_backup(path: Path, progress: Progress = no_progress) -> Manifest:
    """Copies one moment of the database, and holds up nobody who is working."""
    try:
        with new_archive(path) as archive, snapshot():
            made_at = f"{timezone.now():%Y-%m-%d %H:%M:%S} UTC"
            manifest = Manifest(duclab=__version__, made_at=made_at, migrations=sorted(applied_migrations()), tables={})
            names = data_tables()
            for done, name in enumerate(names):
                progress(f"Copying {name}", done, len(names))
                with closing(database().rows(name)) as rows:
                    count = write_rows(archive, name, rows)
                manifest.tables[name] = Table(columns=columns_of(name), rows=count, last_id=database().last_id(name))
            archive.writestr(MANIFEST, manifest.model_dump_json(indent=1))
    except OSError as error:
        raise InputError(f"the backup {path} could not be written: {error.strerror}. Nothing was changed") from error
    return manifest


def keep_copy(occasion: str) -> Path:
    """A backup in the home folder, before a step that cannot be taken back otherwise."""
    folder: Path = settings.HOME / "backups"
    folder.mkdir(mode=0o700, exist_ok=True)
    path = folder / f"{timezone.now():%Y%m%d-%H%M%S-%f}-{occasion}.zip"
    write_backup(path)
    return path
