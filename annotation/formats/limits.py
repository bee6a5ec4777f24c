"""How much the readers accept. docs/formats.md lists the same figures."""

from dataclasses import dataclass

MIB = 1 << 20


@dataclass(frozen=True, slots=True)
class Limits:
    """What one file may unpack to."""

    size: int
    files: int
    depth: int  # layers of zip, tar and gzip, so that a tar.gz has two


CORPUS = Limits(size=16_384 * MIB, files=1_000_000, depth=5)
RUN = Limits(size=32 * MIB, files=10_000, depth=4)
WORKBOOK = Limits(size=32 * MIB, files=1_000, depth=1)

# Prose packs to a third or so, and a bomb to a thousandth. Small archives are free, as tar's padding packs well too.
LARGEST_RATIO = 200
FREE_OF_RATIO = 32 * MIB

LARGEST_WHOLE_FILE = 64 * MIB  # for the formats that are not streamed
LARGEST_DUCVIEW_FILE = 8 * MIB
LONGEST_DOCUMENT = 16 * MIB
LONGEST_SUMMARY = 100_000
MOST_XML_ELEMENTS = 100_000
MOST_WORKBOOK_ELEMENTS = 2_000_000  # in an import; a run's workbook has an XML file's limit
MOST_JSON_BRACKETS = 500_000
MOST_REFERENCES = 1_000

LONGEST_IDENTIFIER = 200
LONGEST_CODE = 40
LONGEST_ASSESSOR = 100
LARGEST_WORD_LIMIT = 100_000
LARGEST_NUMBER = 2**31 - 1
