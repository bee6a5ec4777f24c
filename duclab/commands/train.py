"""Fits the learned summarizers on the references and pyramids of campaign folders, and writes one weights file."""

from pathlib import Path

from annotation.errors import InputError
from annotation.text.phrases import counted, listed
from duclab.commands.console import ConsoleProgress, Parser
from duclab.commands.output import require_writable, write_whole
from summarizers.systems.folders import load_examples
from summarizers.systems.interface import Example
from summarizers.systems.registry import learned_names
from summarizers.systems.weights_file import is_weights_file, train_each, write_weights


def main(argv: list[str]) -> int:
    parser = Parser("train", __doc__)
    parser.add_argument("folders", metavar="FOLDER", nargs="+")
    parser.add_argument("--out", metavar="FILE", type=Path, required=True, help="for `duclab summarize --weights`")
    parser.add_argument("--systems", metavar="LIST", default="", help="only these, parted by commas")
    arguments = parser.parse_args(argv)
    names = arguments.systems.lower().replace(",", " ").split() or learned_names()
    if others := [name for name in names if name not in learned_names()]:
        raise InputError(f"{others[0]} is not a learned system. Those are {listed(learned_names())}.")
    require_writable(arguments.out)
    if arguments.out.is_file() and arguments.out.stat().st_size and not is_weights_file(arguments.out):
        raise InputError(f"{arguments.out} exists and is not a weights file. Give --out another name.")
    examples = [example for folder in dict.fromkeys(arguments.folders) for example in examples_in(folder)]
    with ConsoleProgress() as progress:
        write_whole(arguments.out, write_weights(train_each(names, examples, progress)))
    with_pyramids = sum(bool(example.scus) for example in examples)
    topics = f"{counted(len(examples), 'topic')}, {with_pyramids} with a pyramid"
    print(f"Trained {listed(names)} on {topics}. The weights are in {arguments.out}.")
    return 0


def examples_in(folder: str) -> list[Example]:
    if usable := [example for example in load_examples(folder) if example.references and example.cluster.documents]:
        return usable
    raise InputError(f"There is nothing to learn from {folder}: no topic has both documents and a reference summary.")
