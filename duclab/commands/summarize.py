"""Runs a summarizer on a campaign folder, and adds a file for each topic to DIR. It never reads the references."""

import json
import sys
from argparse import Namespace, RawDescriptionHelpFormatter
from collections import deque
from pathlib import Path

from annotation.errors import InputError
from annotation.formats.limits import LARGEST_WORD_LIMIT
from annotation.text.phrases import counted, listed
from duclab.commands.console import ConsoleProgress, Parser
from duclab.commands.output import require_writable, write_whole
from summarizers.systems.folders import file_name, load_clusters
from summarizers.systems.interface import Cluster, Line, Value
from summarizers.systems.registry import system_named, usable_systems
from summarizers.systems.running import Runner, text_of, trace_of
from summarizers.systems.weights_file import read_part


class SummarizeParser(Parser):
    def __init__(self) -> None:
        super().__init__("summarize", __doc__)
        self.formatter_class = RawDescriptionHelpFormatter
        self.add_argument("system", metavar="SYSTEM", type=str.lower)
        self.add_argument("folder", metavar="FOLDER")
        self.add_argument("directory", metavar="DIR", type=Path)
        self.add_argument("--words", metavar="N", type=int, help="in place of the topics' word limits")
        self.add_argument("--weights", metavar="FILE", type=Path, help="from `duclab train`, in place of the defaults")
        self.add_argument("--option", metavar="NAME=VALUE", action="append", default=[], help="may be repeated")
        self.add_argument("--sources", metavar="FILE", type=Path, help="write each sentence's origin, as JSON Lines")

    def format_help(self) -> str:
        lines = ["systems and their options:"]
        for name, system in usable_systems().items():
            lines.append(f"  {name:<10}{system.description}")
            lines += [f"{'':12}{each.name}={each.shown(each.default)}: {each.allowed}" for each in system.options]
        return "\n".join([super().format_help(), *lines, ""])


def main(argv: list[str]) -> int:
    arguments = SummarizeParser().parse_args(argv)
    if arguments.words is not None and not 1 <= arguments.words <= LARGEST_WORD_LIMIT:
        raise InputError(f"--words must be from 1 to {LARGEST_WORD_LIMIT:,}, not {arguments.words}.")
    runner = runner_for(arguments)
    clusters = deque(load_clusters(arguments.folder, arguments.words))
    if not any(cluster.documents for cluster in clusters):
        raise InputError(f"No topic of {arguments.folder} has documents. List them in <docs>, or give each a folder.")
    runner.require_unseen(clusters)
    arguments.directory.mkdir(parents=True, exist_ok=True)
    if arguments.sources:
        require_writable(arguments.sources)
    summaries = summarize_all(runner, clusters)
    for name, (_, lines) in summaries.items():
        write_whole(arguments.directory / name, f"{text_of(lines)}\n".lstrip().encode())
    if arguments.sources:
        rows = ({"topic": topic, **row} for topic, lines in summaries.values() for row in trace_of(lines))
        write_whole(arguments.sources, "".join(f"{json.dumps(row, ensure_ascii=False)}\n" for row in rows).encode())
    print(f"Wrote {counted(len(summaries), 'summary', 'summaries')} to {arguments.directory}.")
    for remark in runner.remarks():
        print(f"duclab: {remark}", file=sys.stderr)
    if empty := [topic for topic, lines in summaries.values() if not lines]:
        print(f"duclab: there was no text to summarize for {listed(empty)}.", file=sys.stderr)
    return 0


def runner_for(arguments: Namespace) -> Runner:
    name, system = arguments.system, system_named(arguments.system)
    if system.reads_references:
        raise InputError(f"{name} reads the references, so it runs only inside a campaign: add it under Runs.")
    options: dict[str, Value] = {}
    # To whoever asks for a headline of 12 words, the limit is the length.
    if any(each.name == "length" and 0 < (arguments.words or 0) <= each.high for each in system.options):
        options["length"] = arguments.words
    for given in arguments.option:
        key, equals, value = given.partition("=")
        if not equals:
            raise InputError(f"Write an option as NAME=VALUE, not as {given!r}.")
        options[key.strip().lower()] = value
    if arguments.weights and not system.learning:
        print(f"duclab: {name} learns nothing, so it does not use {arguments.weights}.", file=sys.stderr)
    uses_file = arguments.weights and system.learning
    return Runner(name, options, read_part(arguments.weights, name, str(arguments.weights)) if uses_file else None)


def summarize_all(runner: Runner, clusters: deque[Cluster]) -> dict[str, tuple[str, list[Line]]]:
    """Each topic and its summary, by file name. A cluster is let go when done, and its sentences with it."""
    summaries: dict[str, tuple[str, list[Line]]] = {}
    total = len(clusters)
    with ConsoleProgress() as progress:
        while clusters:
            cluster = clusters.popleft()
            progress(f"Summarizing {cluster.topic}", len(summaries), total)
            summaries[file_name(cluster, runner.name)] = cluster.topic, runner.summarize(cluster)
    return summaries
