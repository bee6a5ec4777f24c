"""The matcher's figures: python -m benchmarks.matcher FOLDER, where FOLDER holds realsumm, ducview and squality-dev."""

import argparse
import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from statistics import median

import numpy as np

from annotation.text.matching import Matcher, Scu, load_matcher
from annotation.text.matching.lexical import LexicalMatcher
from annotation.text.matching.nli import NliMatcher
from benchmarks import matcher_ducview as ducview
from benchmarks.matcher_fitting import fit
from benchmarks.matcher_realsumm import (
    Topic,
    corrections_saved,
    disagreement,
    kept_answers,
    read_topics,
    summary_level,
    system_level,
)
from benchmarks.rouge_workloads import PEERS, Prose
from benchmarks.timing import duration, hardware, print_row

FOLDS, SCUS = 5, 80


def cross_validated(topics: list[Topic], model) -> dict[str, list[Matcher]]:
    """For each topic, matchers whose weights were fitted without it."""
    weights = [fit([each for n, each in enumerate(topics) if n % FOLDS != fold], model) for fold in range(FOLDS)]
    by_topic = [weights[n % FOLDS] for n in range(len(topics))]
    matchers = {"lexical": [LexicalMatcher("en", each) for each in by_topic]}
    return matchers | ({"nli": [NliMatcher("nli", model, "en", each) for each in by_topic]} if model else {})


def suggested_in_turn(matcher: Matcher, topic: Topic) -> np.ndarray:
    suggested = np.zeros(topic.present.shape, bool)
    for peer, scus in topic.turns():
        suggested[peer] = np.array(matcher.match([topic.peers[peer]], scus).probabilities[0]) >= matcher.threshold
    return suggested


def by_draft(matcher: Matcher, topic: Topic) -> np.ndarray:
    scus = [Scu(each.label) for each in matcher.draft([topic.reference])]
    return np.array(matcher.match(topic.peers, scus).probabilities)


def print_realsumm(folder: Path, shipped: list[Matcher]) -> None:
    topics = read_topics(folder / "realsumm")
    print_row("Matcher", "Summary level", "System level", "Accuracy", "Saved at first", "Saved in turn", "By draft")
    for name, matchers in cross_validated(topics, getattr(shipped[-1], "model", None)).items():
        pairs = list(zip(matchers, topics, strict=True))
        found = [np.array(matcher.match(topic.peers, topic.scus).probabilities) for matcher, topic in pairs]
        at_first = [each >= matcher.threshold for each, matcher in zip(found, matchers, strict=True)]
        right = [each == topic.present for each, topic in zip(at_first, topics, strict=True)]
        print_row(
            name,
            f"{summary_level(topics, found):.3f}",
            f"{system_level(topics, found):.3f}",
            f"{np.concatenate(right, axis=None).mean():.3f}",
            f"{corrections_saved(topics, at_first):.1%}",
            f"{corrections_saved(topics, [suggested_in_turn(*pair) for pair in pairs]):.1%}",
            f"{summary_level(topics, [by_draft(*pair) for pair in pairs]):.3f}" if name == "lexical" else "",
        )
    print(f"The labels of peers with the same words differ in {disagreement(topics):.0%} of cases.")


def print_ducview(folder: Path, matchers: list[Matcher]) -> None:
    pyramids = ducview.read_pyramids(folder / "ducview")
    rows = {
        f"{matcher.name}, {'with' if has_labels else 'without'} labels": ducview.held_out_figures(
            matcher, pyramids.values(), has_labels
        )
        for matcher in matchers
        for has_labels in (True, False)
    }
    print_row("Held-out reference", *next(iter(rows.values())))
    for name, figures in rows.items():
        print_row(name, *(f"{each:.2f}" for each in figures.values()))
    ducview.print_drafts(matchers[0], pyramids)
    ducview.print_duplicates(matchers[0], pyramids.values())


def drawn_topic(prose: Prose) -> tuple[list[str], list[Scu]]:
    """Peers of 250 words, and SCUs with a label and one to four contributors of up to 12 words."""
    sentences = prose.stretch()
    wordings = [[prose.summary(sentences, 12) for _ in range(2 + n % 4)] for n in range(SCUS)]
    return [prose.summary(sentences) for _ in range(PEERS)], [Scu(label, rest) for label, *rest in wordings]


def print_time(job: str, runs: list[Callable[[], object]]) -> None:
    times = []
    for run in runs:
        wall, cpu = time.perf_counter(), time.process_time()
        run()
        times.append((time.perf_counter() - wall, time.process_time() - cpu))
    print_row(job, *(duration(median(each)) for each in zip(*times, strict=True)))


def print_speed(folder: Path, matchers: list[Matcher]) -> None:
    prose, lexical = Prose(folder / "squality-dev"), matchers[0]
    print(hardware())
    print_row("Job", "Time", "CPU time")
    for count in (50, 500):
        topics = [drawn_topic(prose) for _ in range(count)]
        job = f"lexical, {count * PEERS:,} peers × {SCUS} SCUs"
        print_time(job, [lambda topics=topics: sum(len(lexical.match(*each).probabilities) for each in topics)])
    for matcher in matchers:
        runs = [lambda m=matcher, each=each: m.match(each[0][:1], each[1]).suggestions(0) for each in topics[:5]]
        print_time(f"{matcher.name}, one peer × {SCUS} SCUs", runs)
    peers, scus = topics[5]
    informed = [Scu(scu.label, scu.contributors, rejected=peers[1:]) for scu in scus]
    print_time(f"lexical, one peer after {PEERS - 1} others", [lambda: lexical.match(peers[:1], informed)])
    print_time("Draft of four references", [lambda: lexical.draft(peers[:4])])


PARTS = {"realsumm": print_realsumm, "ducview": print_ducview, "speed": print_speed}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only", choices=PARTS)
    parser.add_argument("--matcher", default="nli", help="measured beside lexical (default: nli)")
    parser.add_argument("--answers", type=Path, help="a file that keeps the model's answers, but for timings")
    arguments = parser.parse_args()
    matchers = [load_matcher(name, "en") for name in dict.fromkeys(["lexical", arguments.matcher])]
    for part in [arguments.only] if arguments.only else PARTS:
        with ExitStack() as stack:
            if len(matchers) > 1 and part != "speed":
                stack.enter_context(kept_answers(matchers[1].model, arguments.answers))
            PARTS[part](arguments.folder, matchers)
        print()


if __name__ == "__main__":
    main()
