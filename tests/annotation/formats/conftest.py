import io
import tarfile
import zipfile

import pytest

from annotation.formats.folder import read_campaign_files
from annotation.formats.sources import SourceFile


def as_bytes(content):
    return content.encode() if isinstance(content, str) else content


@pytest.fixture(scope="session")
def source():
    return lambda name, content: SourceFile(name, io.BytesIO(as_bytes(content)))


@pytest.fixture(scope="session")
def read(source):
    """The records of one file, as an import recognizes it."""
    return lambda name, content: list(read_campaign_files([source(name, content)]))


@pytest.fixture(scope="session")
def zipped():
    def pack(files, method=zipfile.ZIP_DEFLATED):
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w", method) as archive:
            for name, content in files.items():
                archive.writestr(name, content)
        return packed.getvalue()

    return pack


@pytest.fixture(scope="session")
def tarred():
    def pack(files, mode="w", links=None):
        packed = io.BytesIO()
        with tarfile.open(fileobj=packed, mode=mode) as archive:
            for name, content in files.items():
                entry = tarfile.TarInfo(name)
                entry.size = len(as_bytes(content))
                archive.addfile(entry, io.BytesIO(as_bytes(content)))
            for name, target in (links or {}).items():
                entry = tarfile.TarInfo(name)
                entry.type, entry.linkname = tarfile.SYMTYPE, target
                archive.addfile(entry)
        return packed.getvalue()

    return pack
