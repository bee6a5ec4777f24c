"""The pages of findings, in the order of their tabs and of the report. Their code is imported on first use."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Page:
    slug: str
    tab: str
    title: str
    build: str  # the path of a function from an Inquiry to a Finding, which may raise TooLittleData
    # The path of a function from a Campaign to a string that changes whenever anything does that the page reads
    # beyond its edition. No release holds such data, so the page is for organizers, on the work as it stands.
    fingerprint: str = ""
    is_slow: bool = False  # its frame comes at once, and the finding when it is ready


PAGES: list[Page] = []
