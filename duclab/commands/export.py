"""Writes the campaign folder, with current scores and NIST's result files."""

from pathlib import Path

from duclab.commands.console import ConsoleProgress, Parser, campaign_named
from duclab.startup import installation
from duclab.transfer.copies import Names
from duclab.transfer.folder import write_folder


def main(argv: list[str]) -> int:
    parser = Parser("export", __doc__)
    parser.add_argument("campaign", metavar="CAMPAIGN")
    parser.add_argument("folder", metavar="DIR", type=Path, help="a new folder, or that of an earlier export")
    parser.add_argument("--without-names", action="store_true", help="leave out the names of teams, runs and people")
    parser.add_argument("--without-documents", action="store_true", help="leave out docs/")
    options = parser.parse_args(argv)
    with installation(), ConsoleProgress() as progress:
        from duclab.transfer.exporting import export_campaign
        from evaluation.automatic.scoring import bring_up_to_date

        campaign = campaign_named(options.campaign)
        for line in bring_up_to_date(campaign, progress):
            print(line)
        export = export_campaign(campaign, progress)
        progress("Writing the files")
        names = Names.NONE if options.without_names else Names.ALL
        files = export.files(names=names, documents=not options.without_documents)
        write_folder(options.folder, files)
    print(f"Wrote {len(files):,} files to {options.folder}.")
    return 0
