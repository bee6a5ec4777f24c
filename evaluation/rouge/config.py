"""The script's two kinds of configuration: XML, and the list of files that `-z` takes.

IDs and paths are kept as bytes read as Latin-1, so that they sort and print as the script's do.
"""

from typing import NamedTuple


class Eval(NamedTuple):
    """Some peers, by ID, against the same models. Files are given by their paths."""

    format: str
    peers: dict[str, str]
    models: list[str]
