"""Loads a campaign folder, or single files of any known format. Creates the campaign if it is new."""

from pathlib import Path

from duclab.commands.console import ConsoleProgress, Parser
from duclab.startup import installation


def main(argv: list[str]) -> int:
    parser = Parser("import", __doc__)
    parser.add_argument("campaign", metavar="CAMPAIGN", help="its short name: letters, digits, hyphens, underscores")
    parser.add_argument("paths", metavar="PATH", nargs="+", type=Path, help="a folder, a file or an archive")
    options = parser.parse_args(argv)
    with installation(), ConsoleProgress() as progress:
        from duclab.transfer.importing import import_paths

        report = import_paths(options.campaign, options.paths, progress)
    print("\n".join(report))
    return 0
