"""Basic Elements in the script's SIMPLE format: `head|modifier|relation`, one a line."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import count

from annotation.formats.errors import FormatError, Origin
from evaluation.rouge.inputs import split_fields
from evaluation.rouge.porter import LONGEST_UNSTEMMED, stem_words
from evaluation.rouge.wordlists import irregular_forms

Element = tuple[bytes, bytes, bytes]
NIL = b"nil"
# For each mode, how many fields make a unit, and which elements count.
MODES: dict[str, tuple[int, Callable[[bytes, bytes], bool]]] = {
    "H": (1, lambda modifier, relation: modifier == NIL),
    "HM": (2, lambda modifier, relation: modifier != NIL),
    "HMR": (3, lambda modifier, relation: relation != NIL),
    "HM1": (2, lambda modifier, relation: True),
    "HMR1": (3, lambda modifier, relation: modifier != NIL),
    "HMR2": (3, lambda modifier, relation: True),
}


def unit_texts(files: Iterable[tuple[str, bytes]], mode: str, stem: bool) -> list[bytes]:
    """For each path and content, a text with one token for each unit that the mode counts."""
    summaries = [read_elements(path, content) for path, content in files]
    if stem:
        stems = stem_fields({field for elements in summaries for element in elements for field in element[:2]})
        summaries = [[(stems[h], stems[m], relation) for h, m, relation in elements] for elements in summaries]
    fields, counts = MODES[mode]
    numbers: defaultdict[tuple[bytes, ...], int] = defaultdict(count().__next__)
    return [
        b" ".join(b"%d" % numbers[element[:fields]] for element in elements if counts(*element[1:]))
        for elements in summaries
    ]


def read_elements(path: str, content: bytes) -> list[Element]:
    elements = []
    for number, line in enumerate(content.lower().split(b"\n"), 1):
        if not line.strip():
            continue
        fields = line.rstrip(b"|").split(b"|")
        if len(fields) != 3:
            raise FormatError(Origin(path, number), "a Basic Element needs three fields, as in poverty|extreme|mod.")
        elements.append((fields[0], fields[1], fields[2]))
    return elements


def stem_fields(fields: set[bytes]) -> dict[bytes, bytes]:
    """The script leaves short fields alone, but not the short words of a longer field. A leading blank stays."""
    words = list({word for field in fields for word in field.split()})
    stems = dict(zip(words, stem_words(words, longest_unstemmed=2), strict=True))
    stems |= {word: irregular_forms().get(word, word) for word in words if len(word) <= 2}
    return {
        field: b" ".join(stems.get(word, word) for word in split_fields(field))
        if len(field) > LONGEST_UNSTEMMED
        else field
        for field in fields
    }
