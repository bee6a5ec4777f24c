"""`duclab pyramid`: scores DUCView peer annotations without a database."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from annotation.errors import InputError
from annotation.formats.decoding import read_text
from annotation.formats.delimited import write_csv
from annotation.formats.ducview import read_peer_marks
from annotation.formats.limits import LARGEST_DUCVIEW_FILE
from annotation.formats.sources import SourceFile, files_at, unpack
from evaluation.measures.pyramid import score_peer

HEADER = ("file", "modified", "original", "scus", "repeats")


def main(argv: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(prog="duclab pyramid", description="Print the pyramid scores of peers as CSV.")
    parser.add_argument("paths", nargs="+", metavar="FILE.pan", help="a DUCView file, or a folder or archive of them")
    rows = [row for path in parser.parse_args(argv).paths for row in _rows(path)]
    sys.stdout.write(write_csv(HEADER, rows))
    return 0


def _rows(path: str) -> list[tuple[object, ...]]:
    """A file that is named is read whatever its suffix; of a folder or an archive, only the .pan files."""
    rows = [
        _row(file)
        for file in unpack(files_at([path]))
        if file.suffix == ".pan" or (not file.in_archive and Path(path).is_file())
    ]
    if not rows:
        raise InputError(f"{path}: there is no .pan file in it")
    return rows


def _row(file: SourceFile) -> tuple[object, ...]:
    peer, notices = read_peer_marks(file.name, read_text(file, LARGEST_DUCVIEW_FILE))
    for notice in notices:
        print(f"{notice.origin}: {notice.message}", file=sys.stderr)
    assert peer.pyramid is not None  # a .pan file carries its own
    weights = {scu.uid: scu.weight for scu in peer.pyramid.scus}
    score = score_peer(weights, len(peer.pyramid.references), [mark.scu for mark in peer.marks])
    return file.name, f"{score.modified:.4f}", f"{score.original:.4f}", score.scus, score.repeats
