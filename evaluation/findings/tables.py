"""A table as HTML rows and as CSV."""

import math
from html import escape

from django.utils.safestring import SafeString

from annotation.formats.delimited import write_csv
from evaluation.findings.parts import P_VALUE, Heading, Interval, Link, Table, Value

SMALLEST_P = 0.0001


def is_missing(value: Value) -> bool:
    if isinstance(value, Interval):
        return any(map(is_missing, value))
    return value is None or (not isinstance(value, str | Link) and not math.isfinite(value))


def shown(value: Value, spec: str) -> str:
    if value is None or is_missing(value):
        return "–"
    if isinstance(value, Interval):
        return f"{shown(value.low, spec)} to {shown(value.high, spec)}"
    if isinstance(value, Link | str):
        return value if isinstance(value, str) else value.text
    if spec == P_VALUE:
        return f"< {SMALLEST_P}" if value < SMALLEST_P else f"{value:.4f}"
    text = format(value, spec)
    return (text if text.strip("-0.%") else text.lstrip("-")).replace("-", "−")


def p_phrase(p: float) -> str:
    return f"p {'' if p < SMALLEST_P else '= '}{shown(p, P_VALUE)}"


def html_rows(table: Table, *, with_links: bool) -> SafeString:
    """Templates take ten times as long over a cell, and a table may have thousands."""

    def cell(place: int, value: Value, heading: Heading) -> str:
        text = escape(shown(value, heading.spec))
        if with_links and isinstance(value, Link):
            text = f'<a href="{escape(value.url)}">{text}</a>'
        if place == 0:
            return f'<th scope="row"><bdi>{text}</bdi></th>'
        kind = "number muted" if heading.is_interval else "number"
        return f'<td class="{kind}">{text}</td>' if heading.spec else f"<td><bdi>{text}</bdi></td>"

    places = range(len(table.headings))
    return SafeString("\n".join(f"<tr>{''.join(map(cell, places, row, table.headings))}</tr>" for row in table.rows))


def as_csv(table: Table) -> str:
    header = [
        label
        for each in table.headings
        for label in ([f"{each.label}, low", f"{each.label}, high"] if each.is_interval else [each.label])
    ]
    rows = (
        [field for value, heading in zip(row, table.headings, strict=True) for field in fields(value, heading)]
        for row in table.rows
    )
    return write_csv(header, rows)


def fields(value: Value, heading: Heading) -> list[str | float | None]:
    if value is None or is_missing(value):
        return [None] * (1 + heading.is_interval)
    if isinstance(value, Link | str):
        return [shown(value, "")]
    numbers = value if isinstance(value, Interval) else [value]
    return [int(each) if heading.spec.endswith("d") else float(f"{each:.10g}") for each in numbers]
