"""The script's command line."""

from collections.abc import Sequence
from getopt import getopt
from typing import NamedTuple

from evaluation.rouge.measures import LCS, Measure, ngrams, skip_bigrams, weighted_lcs
from evaluation.rouge.report import Averaging


class Options(NamedTuple):
    measures: list[Measure]
    stem: bool
    best: bool
    averaging: Averaging


def parse_options(argv: Sequence[str]) -> Options:
    given = dict(getopt(list(argv), "2:ac:df:mn:p:r:t:uw:x")[0])
    measures = [ngrams(size + 1) for size in range(int(given["-n"]))]
    measures += [] if "-x" in given else [LCS]
    measures += [weighted_lcs(given["-w"])] if "-w" in given else []
    measures.append(skip_bigrams(int(given["-2"]), "-u" in given))
    return Options(measures, "-m" in given, given["-f"] == "B", Averaging())
