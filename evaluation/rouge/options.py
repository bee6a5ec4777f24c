"""The script's command line."""

import re
from collections.abc import Collection, Sequence
from getopt import GetoptError, gnu_getopt
from typing import Literal, NamedTuple

from annotation.errors import InputError
from evaluation.rouge.elements import MODES
from evaluation.rouge.inputs import FORMATS
from evaluation.rouge.measures import LCS, Measure, ngrams, skip_bigrams, weighted_lcs
from evaluation.rouge.report import Averaging

USAGE = """\
usage: duclab rouge [options] CONFIG [PEERID]

Scores summaries as ROUGE-1.5.5.pl does, and prints what it prints.
CONFIG is the script's XML configuration or, with -z, a list of files.

Measures
  -n K       ROUGE-1 to ROUGE-K
  -x         no ROUGE-L
  -w WEIGHT  ROUGE-W, usually with 1.2
  -2 GAP     ROUGE-S, skipping at most GAP tokens (negative: any number)
  -u         with -2, ROUGE-SU in place of ROUGE-S
  -U         with -2, both
  -3 MODE    Basic Elements in SIMPLE files: H, HM, HMR, HM1, HMR1 or HMR2
Texts
  -m         stem
  -s         drop stop words
  -l WORDS   cut peers and models to this many words
  -b BYTES   or to this many bytes
  -z FORMAT  each line of CONFIG names a peer's file, then its models' (SPL, SEE, ISI or SIMPLE)
  -e FOLDER  take the stop list from this folder's smart_common_words.txt, if it has one
Scores
  -a         score all peers, not only PEERID
  -f A|B     pool the models (A, the default) or take the best (B)
  -p ALPHA   weight of precision in F, from 0 to 1 (0.5)
  -t 0|1|2   average over evaluations (0, the default) or tokens (1), or print counts (2)
  -c PERCENT confidence of the intervals (95)
  -r SAMPLES bootstrap samples (1000)
  -d         print each evaluation's scores
  -v         say on stderr what was read
  -h, -H     show this help

NIST's official scores:
  duclab rouge -n 2 -x -m -2 4 -u -c 95 -r 1000 -f A -p 0.5 -t 0 -a -d rougejk.in
"""
LETTERS = "2:3:ab:c:de:f:hHl:mn:p:r:st:uUvw:xz:"
DECIMAL = re.compile(r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?")
UNITS: dict[float, Literal["token", "totals"]] = {1: "token", 2: "totals"}
LONGEST_NGRAM, MOST_SAMPLES, LARGEST_NUMBER = 99, 100_000, 10**9
# Beyond these, the weighted size of a long text no longer fits in a double.
LIGHTEST_WEIGHT, HEAVIEST_WEIGHT = 0.1, 5


class HelpRequestedError(Exception):
    pass


class Options(NamedTuple):
    config: str
    peer: str | None
    all_peers: bool
    list_format: str | None
    measures: list[Measure]
    elements: str | None
    stem: bool
    remove_stop_words: bool
    data_folder: str | None
    word_limit: int
    byte_limit: int
    best: bool
    averaging: Averaging
    details: bool
    verbose: bool


def parse_options(argv: Sequence[str]) -> Options:
    try:
        pairs, names = gnu_getopt(list(argv), LETTERS, ["help"])
    except GetoptError as error:
        raise InputError(f"{error}. See duclab rouge --help.") from None
    given = dict(pairs)
    if given.keys() & {"-h", "-H", "--help"}:
        raise HelpRequestedError
    check_combination(given, names)
    return Options(
        config=names[0],
        peer=names[1] if len(names) == 2 else None,
        all_peers="-a" in given,
        list_format=choice("-z", given["-z"].upper(), FORMATS) if "-z" in given else None,
        measures=measures(given),
        elements=given.get("-3"),
        stem="-m" in given,
        remove_stop_words="-s" in given,
        data_folder=given.get("-e"),
        word_limit=whole_number("-l", given.get("-l", "0"), 0, LARGEST_NUMBER),
        byte_limit=whole_number("-b", given.get("-b", "0"), 0, LARGEST_NUMBER),
        best=given.get("-f") == "B",
        averaging=averaging(given),
        details="-d" in given,
        verbose="-v" in given,
    )


def check_combination(given: dict[str, str], names: list[str]) -> None:
    if not 1 <= len(names) <= 2:
        raise InputError("Give one configuration file and at most one peer ID. See duclab rouge --help.")
    if len(names) == 1 and "-a" not in given and "-z" not in given:
        raise InputError("Give a peer ID after the configuration file, or -a to score all peers.")
    if "-l" in given and "-b" in given:
        raise InputError("Give a limit in words (-l) or in bytes (-b), not both.")


def measures(given: dict[str, str]) -> list[Measure]:
    chosen = [ngrams(size + 1) for size in range(whole_number("-n", given.get("-n", "0"), 0, LONGEST_NGRAM))]
    if "-x" not in given and "-3" not in given:
        chosen.append(LCS)
    if "-w" in given:
        number("-w", given["-w"], LIGHTEST_WEIGHT, HEAVIEST_WEIGHT)
        chosen.append(weighted_lcs(given["-w"]))
    if "-2" in given:
        whole_number("-2", given["-2"], -LARGEST_NUMBER, LARGEST_NUMBER)
        with_unigrams = [True] if "-u" in given else [False, True] if "-U" in given else [False]
        chosen += [skip_bigrams(given["-2"], unigrams) for unigrams in with_unigrams]
    if "-3" not in given:
        return chosen
    if chosen:
        raise InputError("-3 reads Basic Elements, not text, so it cannot go with -n, -w or -2.")
    # Each element becomes one token.
    return [ngrams(1)._replace(label=f"ROUGE-BE-{choice('-3', given['-3'], MODES)}")]


def averaging(given: dict[str, str]) -> Averaging:
    confidence, unit = given.get("-c", "95"), DECIMAL.match(given.get("-t", ""))
    number("-c", confidence, 0, 100)
    return Averaging(
        unit=UNITS.get(float(unit[0]) if unit else 0, "evaluation"),
        alpha=number("-p", given.get("-p", "0.5"), 0, 1),
        samples=whole_number("-r", given.get("-r", "1000"), 1, MOST_SAMPLES),
        confidence=confidence,
    )


def number(option: str, value: str, least: float, most: float) -> float:
    if not DECIMAL.fullmatch(value) or not least <= float(value) <= most:
        raise InputError(f"{option} needs a number from {least:,} to {most:,}, not {value!r}.")
    return float(value)


def whole_number(option: str, value: str, least: int, most: int) -> int:
    if not number(option, value, least, most).is_integer():
        raise InputError(f"{option} needs a whole number, not {value!r}.")
    return int(float(value))


def choice(option: str, value: str, choices: Collection[str]) -> str:
    if value not in choices:
        raise InputError(f"{option} needs one of {', '.join(choices)}, not {value!r}.")
    return value
