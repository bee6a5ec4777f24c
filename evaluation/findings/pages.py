"""The pages of findings, in the order of their tabs and of the report. Their code is imported on first use."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Page:
    slug: str
    tab: str  # empty for a page that is reached from another, and is not in the report
    title: str
    build: str  # the path of a function from an Inquiry to a Finding, which may raise TooLittleData
    # The path of a function from a Campaign to a string that changes whenever anything does that the page reads
    # beyond its edition. No release holds such data, so the page is for organizers, on the work as it stands.
    fingerprint: str = ""
    is_slow: bool = False  # its frame comes at once, and the finding when it is ready
    sections: str = (
        ""  # the path of a function from an Inquiry to the queries that the report shows, if not the default
    )
    parent: str = ""  # the slug of the tab that a page without one belongs to


PAGES = [
    Page(
        "leaderboard",
        "Leaderboard",
        "Leaderboard",
        "evaluation.findings.leaderboard.build",
        sections="evaluation.findings.leaderboard.every_measure",
    ),
    Page("comparison", "Two systems", "Two systems compared", "evaluation.findings.comparison.build"),
    Page("topics", "Topics and systems", "Topics and systems", "evaluation.findings.topics.build"),
    Page("topic", "", "Topic", "evaluation.findings.profiles.topic", parent="topics"),
    Page("system", "", "Summarizer", "evaluation.findings.profiles.system", parent="topics"),
    Page(
        "measures",
        "Measures",
        "How far the measures agree",
        "evaluation.findings.measures.build",
        sections="evaluation.findings.measures.every_interval",
    ),
    Page(
        "assessors",
        "Assessors",
        "How far the assessors agree",
        "evaluation.findings.assessors.page.build",
        fingerprint="evaluation.findings.assessors.inputs.fingerprint",
        is_slow=True,
    ),
    Page(
        "references",
        "References",
        "The reference study",
        "evaluation.findings.references.page.build",
        fingerprint="evaluation.findings.references.inputs.fingerprint",
        is_slow=True,
    ),
]


def pages_of(number: int | None) -> list[Page]:
    """Of the release with that number, or of the work as it stands."""
    return [page for page in PAGES if number is None or not page.fingerprint]
