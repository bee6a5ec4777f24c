"""Puts an export on disk."""

from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from annotation.errors import InputError
from annotation.formats.decoding import decode
from annotation.formats.manifest import read_manifest

# An export's own entries, which the next export to the same folder replaces. Anything else there is left alone.
OWN_ENTRIES = {
    *("manifest.json", "README.txt", "campaign.toml", "topics.sgml", "summarizers.csv", "judgments.csv", "scores.csv"),
    *("results.xlsx", "results.tex", "docs", "models", "peers", "pyramids", "rouge", "sacrerouge", "tables"),
}


def write_folder(target: Path, files: Mapping[str, str | bytes]) -> None:
    """Writes beside the old entries and then swaps them, so a full disk leaves the earlier export whole."""
    if target.is_file():
        raise InputError(f"{target} is a file. An export is a folder")
    target.mkdir(parents=True, exist_ok=True)
    old = [entry for entry in target.iterdir() if entry.name in OWN_ENTRIES]
    require_only_exported(target, old)
    with TemporaryDirectory(dir=target, prefix=".export-") as scratch:
        new, retired = Path(scratch, "new"), Path(scratch, "old")
        for folder in {retired, *((new / path).parent for path in files)}:
            folder.mkdir(parents=True, exist_ok=True)
        for path, content in files.items():
            (new / path).write_bytes(content.encode() if isinstance(content, str) else content)
        for entry in old:
            entry.rename(retired / entry.name)
        for entry in new.iterdir():
            entry.rename(target / entry.name)


def require_only_exported(target: Path, entries: list[Path]) -> None:
    file = target / "manifest.json"
    manifest = read_manifest(file.name, decode(file.read_bytes())) if file.is_file() else None
    found = [path for entry in entries for path in (entry.rglob("*") if entry.is_dir() else [entry]) if path.is_file()]
    for path in sorted(found):
        name = path.relative_to(target).as_posix()
        is_exported = manifest and (path == file or name in manifest.imported or manifest.marks_derived(name))
        if not is_exported and not path.name.startswith("."):
            raise InputError(f"{path} is not from an earlier export, and would be lost. Export to a new folder")
