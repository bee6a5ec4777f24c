"""A finding's parts as the templates take them."""

from collections.abc import Callable
from typing import Any

from evaluation.findings.parts import Finding, Plot, Table
from evaluation.findings.tables import html_rows

PIXELS_PER_INCH = 120
MOST_UNSCROLLED = 60  # rows


def shown_parts(finding: Finding, source_of: Callable[[Plot], str], *, with_links: bool) -> list[dict[str, Any]]:
    shown: list[dict[str, Any]] = []
    for part in finding.parts:
        shown.append({"part": part})
        if isinstance(part, Table):
            shown[-1] |= {"rows": html_rows(part, with_links=with_links), "is_long": len(part.rows) > MOST_UNSCROLLED}
        elif isinstance(part, Plot):
            width, height = (round(side * PIXELS_PER_INCH) for side in part.inches)
            shown[-1] |= {"source": source_of(part), "width": width, "height": height}
    return shown
