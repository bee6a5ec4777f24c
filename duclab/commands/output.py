"""Files that are there whole or not at all."""

import os
from pathlib import Path

from annotation.errors import InputError


def require_writable(path: Path) -> None:
    """For a check before long work."""
    if path.is_dir():
        raise InputError(f"{path} is a folder. Name a file.")
    if not (path.parent.is_dir() and os.access(path.parent, os.W_OK)):
        raise InputError(f"{path} cannot be written: {path.parent} is not a folder that you may write in.")


def write_whole(path: Path, content: bytes) -> None:
    if path.is_symlink() or (path.exists() and not path.is_file()):  # such as /dev/stdout, which must stay what it is
        path.write_bytes(content)
        return
    partial = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        partial.write_bytes(content)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
