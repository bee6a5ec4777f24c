"""Scores every summarizer on campaign folders, with the graph variants and PYTHY's ablations.

python -m benchmarks.summarizers duc2006 duc2007 --train duc2005 --ablate duc2006

A folder may be followed by a word limit of its own, as in `realsumm:70`.
"""

import tempfile
from argparse import ArgumentParser, Namespace
from collections.abc import Mapping, Sequence
from pathlib import Path

from annotation.errors import InputError
from benchmarks.summarizers_scoring import MEASURES, Scores, TestSet, first_words, gain, sumy_summaries
from benchmarks.timing import ROOT, peer_python, print_row
from summarizers.systems.fingerprints import fingerprint, folds_of
from summarizers.systems.interface import Value
from summarizers.systems.running import Runner
from summarizers.systems.weights_file import Part, train

Options = Mapping[str, Value]
FOLDS = 5
GRAPHS = ("undirected", "forward", "backward")
SYSTEMS = ("lead", "cosine", "textrank", "hits", "lexrank", "sumfocus", "pythy", "duclab")
LEARNED = ("pythy", "duclab")
ABLATIONS: Sequence[tuple[str, str, Options]] = (
    ("in full", "pythy", {}),
    ("ROUGE oracle loss alone", "pythy", {"loss": "oracle"}),
    ("SCU loss alone", "pythy", {"loss": "scu"}),
    ("reference frequency loss alone", "pythy", {"loss": "frequency"}),
    ("without simplification", "pythy", {"simplify": False}),
    ("without rescoring", "pythy", {"rescore": False}),
    ("beam of 1", "pythy", {"beam": 1}),
    ("greedy, without a beam", "pythy", {"beam": 0}),
    ("in full", "duclab", {}),
    ("without simplification", "duclab", {"simplify": False}),
)


def arguments() -> Namespace:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folders", metavar="FOLDER", nargs="+", help="score all systems on these")
    for option, text in (
        ("--train", "also fit pythy and duclab on these; otherwise only the default weights are used"),
        ("--graphs", "score the variants of textrank and hits on these"),
        ("--ablate", "score the ablations on these"),
        ("--cross-validate", f"score the ablations on these, fitted in {FOLDS} folds of their own topics"),
    ):
        parser.add_argument(option, metavar="FOLDER", nargs="+", default=[], help=text)
    parser.add_argument("--peers", type=Path, help="keep sumy's virtual environment in this folder")
    parser.add_argument("--without-sumy", action="store_true", help="install nothing")
    return parser.parse_args()


def main() -> None:
    options = arguments()
    examples = [example for folder in options.train for example in TestSet.load(folder).examples]
    trained = {name: train(name, examples) for name in LEARNED if examples}
    with tempfile.TemporaryDirectory() as scratch:
        requirements = ROOT / "benchmarks/summarizer-peers.txt"
        sumy = None if options.without_sumy else peer_python(options.peers or Path(scratch), requirements)
        compare(list(map(TestSet.load, options.folders)), trained, sumy)
    for folder in options.graphs:
        compare_graphs(TestSet.load(folder))
    if options.ablate or options.cross_validate:
        ablate(list(map(TestSet.load, options.ablate)), list(map(TestSet.load, options.cross_validate)), trained)


def start_table(title: str, *heads: str) -> None:
    print(f"\n{title}\n")
    print_row(*heads)
    print_row(*["---"] * len(heads))


def cell(scores: Scores | None) -> str:
    return "" if scores is None else " / ".join(f"{scores[measure].mean():.3f}" for measure in MEASURES)


def show(label: str, row: Sequence[Scores | None]) -> Sequence[Scores | None]:
    print_row(label, *map(cell, row))
    return row


def compare(sets: Sequence[TestSet], trained: Mapping[str, Part], sumy: Path | None) -> None:
    start_table("ROUGE-1 / ROUGE-2 / ROUGE-SU4 recall", "System", *(each.name for each in sets))
    baselines = [show("First words", [each.score(first_words(each)) for each in sets])]
    for name, label in (("textrank", "TextRank"), ("lexrank", "LexRank")):
        if sumy:
            baselines.append(show(f"sumy's {label}", [each.score(sumy_summaries(sumy, name, each)) for each in sets]))
    rows = {name: show(f"`{name}`", [each.run(Runner(name)) for each in sets]) for name in SYSTEMS}
    for name, part in trained.items():
        show(f"`{name}`, trained for this run", [each.run(Runner(name, part=part)) for each in sets])
    show("`headline`, 20 words", [each.run(Runner("headline")) for each in sets])
    show("Its extract's first 20 words", [each.run(Runner("headline", {"method": "opening"})) for each in sets])
    show("`oracle`", [each.run(Runner("oracle")) for each in sets])
    show("The references' writers", [each.score_writers() for each in sets])
    columns = zip(rows["duclab"], rows["cosine"], *baselines, strict=True)
    gains = (gain(ours, list(filter(None, others))) if ours else "" for ours, *others in columns)
    print_row("`duclab` over the best of first words, sumy and `cosine`, ROUGE-2", *gains)


def compare_graphs(test_set: TestSet) -> None:
    start_table(f"ROUGE-1 recall on {test_set.name}", "Ranking", *(graph.capitalize() for graph in GRAPHS))
    for label, name, options in (
        ("PageRank", "textrank", {}),
        ("HITS authority", "hits", {"score": "authority"}),
        ("HITS hub", "hits", {"score": "hub"}),
    ):
        row = (test_set.score(test_set.summaries(Runner(name, {**options, "graph": graph}))) for graph in GRAPHS)
        print_row(label, *(f"{scores['rouge-1'].mean():.3f}" for scores in row if scores))


def ablate(held_out: Sequence[TestSet], crossed: Sequence[TestSet], trained: Mapping[str, Part]) -> None:
    heads = [*(each.name for each in held_out), *(f"{each.name}, cross-validated" for each in crossed)]
    start_table("Ablations: ROUGE-1 / ROUGE-2 / ROUGE-SU4 recall", "Setting", *heads)
    folds = [fitted_folds(each) for each in crossed]
    for label, name, options in ABLATIONS:
        row = [each.run(Runner(name, options, trained.get(name))) for each in held_out]
        for test_set, own in zip(crossed, folds, strict=True):
            row.append(test_set.run(*(Runner(name, options, parts[name]) for parts in own)))
        show(f"`{name}`, {label}", row)


def fitted_folds(test_set: TestSet) -> list[dict[str, Part]]:
    """Weights for each fold, fitted on the others."""
    folds = folds_of([fingerprint(example.cluster) for example in test_set.examples], FOLDS)
    rests = ([each for index, each in enumerate(test_set.examples) if index not in fold] for fold in folds)
    return [{name: train(name, rest) for name in LEARNED} for rest in rests]


if __name__ == "__main__":
    try:
        main()
    except InputError as error:
        raise SystemExit(str(error)) from None
