"""However an input is damaged, its parser gives something that a database can hold, or refuses it with a reason."""

import pytest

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
