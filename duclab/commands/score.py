"""Computes every score that the stored annotations allow, says what it left out, and prints the systems' means."""

from typing import TYPE_CHECKING

from annotation.text.matching import check_matcher
from duclab.commands.console import ConsoleProgress, Parser, campaign_named
from duclab.startup import installation

if TYPE_CHECKING:
    from evaluation.table import Column, Row


def main(argv: list[str]) -> int:
    parser = Parser("score", __doc__)
    parser.add_argument("campaign", metavar="CAMPAIGN")
    parser.add_argument(
        "--measures", metavar="LIST", help="some of rouge, pyramid, judgments, pyramid-auto and be, parted by commas"
    )
    parser.add_argument(
        "--matcher",
        metavar="NAME",
        default="",
        help="for pyramid-auto: lexical, nli or nli:MODEL. Default: the last one used, at first lexical",
    )
    options = parser.parse_args(argv)
    with installation(), ConsoleProgress() as progress:
        from evaluation import scoring, table

        campaign = campaign_named(options.campaign)
        names = (options.measures or "").replace(",", " ").split()
        families = scoring.families_named(campaign, names) if names else scoring.EVERY_FAMILY
        if options.matcher:
            check_matcher(options.matcher, campaign.language)
        report, scores = scoring.score_campaign(campaign, families, progress, options.matcher)
        columns = [column for column in (*table.columns_of(campaign), *table.AUTOMATIC) if scores.get(column.measure)]
        rows = table.rows_of(campaign, columns, scores)
    print("\n".join(report))
    official, automatic = table.automatic_apart(columns)
    for heading, part in (("", official), ("Automatic scores, with no assessor:\n", automatic)):
        if scored := table.narrowed(rows, part):
            print(f"\n{heading}{as_text(part, scored)}")
    return 0


def as_text(columns: list["Column"], rows: list["Row"]) -> str:
    lines = [["summarizer", *(column.measure for column in columns)]]
    for row in sorted(rows, key=lambda row: row.summarizer.is_human):
        lines.append(
            [row.summarizer.code, *(cell.shown.replace("–", "-") + "*" * cell.is_partial for cell in row.cells)]
        )
    widths = [max(map(len, cells)) for cells in zip(*lines, strict=True)]
    text = "\n".join("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines)
    return f"{text}\n* on fewer topics than others" if "*" in text else text
