import io

import pytest

from annotation.formats.folder import read_campaign_files
from annotation.formats.sources import SourceFile
from tests import packing


@pytest.fixture(scope="session")
def source():
    return lambda name, content: SourceFile(name, io.BytesIO(packing.as_bytes(content)))


@pytest.fixture(scope="session")
def read(source):
    """The records of one file, as an import recognizes it."""
    return lambda name, content: list(read_campaign_files([source(name, content)]))


@pytest.fixture(scope="session")
def zipped():
    return packing.zipped


@pytest.fixture(scope="session")
def tarred():
    return packing.tarred
