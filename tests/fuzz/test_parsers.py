"""However an input is damaged, its parser gives something that a database can hold, or refuses it with a reason."""

import zipfile

import pytest

from annotation.errors import InputError
from tests.fuzz.damage import damaged_copies
from tests.fuzz.targets import REFUSAL, TARGETS


@pytest.mark.parametrize("name", TARGETS)
def test_damaged_input_is_read_or_refused(name):
    parse, sound = TARGETS[name]
    parse(sound)
    for data in damaged_copies(sound, 30 if name.startswith("workbook") else 150):
        try:
            parse(data)
        except REFUSAL:
            pass
        except Exception as error:
            raise AssertionError(f"{name} broke on {data!r}") from error


@pytest.mark.parametrize("name", ["zip", "weights", "backup"])
@pytest.mark.parametrize("method", [zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA])
def test_a_zip_that_names_the_wrong_method_is_refused(name, method):
    parse, sound = TARGETS[name]
    data = bytearray(sound)
    data[sound.index(b"PK\x01\x02") + 10] = method
    start = 30 + int.from_bytes(sound[26:28], "little")
    data[start + 2 : start + 4] = b"\x05\0"  # where LZMA states the size of its settings
    with pytest.raises(InputError):
        parse(bytes(data))
