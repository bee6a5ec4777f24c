"""Writes a campaign's findings as one HTML file that needs nothing else. Stale scores are computed afresh for it."""

from pathlib import Path

from annotation.errors import InputError
from duclab.commands.console import ConsoleProgress, Parser, campaign_named
from duclab.startup import installation


def main(argv: list[str]) -> int:
    parser = Parser("report", __doc__)
    parser.add_argument("campaign", metavar="CAMPAIGN")
    parser.add_argument("file", metavar="FILE", type=Path, help="the HTML file to write")
    options = parser.parse_args(argv)
    if options.file.is_dir() or not options.file.parent.is_dir():
        raise InputError(f"{options.file}: name a file in a folder that exists")
    with installation(), ConsoleProgress() as progress:
        from annotation.history.snapshot import snapshot
        from evaluation.findings.report import report_of
        from evaluation.results.editions import complete_edition

        campaign = campaign_named(options.campaign)
        with snapshot():
            progress("Scoring")
            edition = complete_edition(campaign)
            report = report_of(campaign, edition, progress=progress)
    options.file.write_text(report, "utf-8")
    print(f"Wrote {options.file}.")
    if edition.stale_automatic:
        print(f"Out of date, and so left out: {', '.join(edition.stale_automatic)}. `duclab score` renews them.")
    return 0
