"""Times textrank and lexrank against sumy on 1,000 sentences, and the simple systems on ten times a DUC topic.

python -m benchmarks.graph_summarizers FOLDER...
"""

import json
import sys
import tempfile
import time
from argparse import ArgumentParser
from collections.abc import Callable
from functools import partial
from pathlib import Path

from benchmarks.timing import ROOT, Run, duration, hardware, median_runs, peer_python, print_row, run_process
from summarizers.systems.folders import load_clusters
from summarizers.systems.running import Runner

SENTENCES_IN_DOCUMENT = 30
RACED, USUAL = 1_000, 1_500
SYSTEMS = ("lead", "cosine", "textrank", "hits", "lexrank", "sumfocus", "headline", "oracle")
TOPIC = "<topic><num>D1</num><title>What happens to the captain and the crew of the ship?</title></topic>"


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument(
        "folders", metavar="FOLDER", nargs="+", help="English campaign folders; 15,000 sentences in all"
    )
    parser.add_argument("--peers", type=Path, help="keep sumy's virtual environment in this folder")
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    clusters = (cluster for folder in options.folders for cluster in load_clusters(folder))
    sentences = list(dict.fromkeys(sentence.text for cluster in clusters for sentence in cluster.sentences))
    if len(sentences) < 10 * USUAL:
        raise SystemExit(f"These folders have {len(sentences):,} sentences, and {10 * USUAL:,} are needed.")
    print(hardware())
    with tempfile.TemporaryDirectory() as scratch:
        sumy = peer_python(options.peers or Path(scratch, "peers"), ROOT / "benchmarks/summarizer-peers.txt")
        folders = {size: write_topic(Path(scratch, str(size)), sentences[:size]) for size in (RACED, USUAL, 10 * USUAL)}
        race(folders[RACED], sentences[:RACED], sumy, options.repeats)
        grow(folders[USUAL], folders[10 * USUAL], options.repeats)


def write_topic(folder: Path, sentences: list[str]) -> Path:
    (folder / "docs/D1").mkdir(parents=True)
    (folder / "topics.sgml").write_text(TOPIC)
    for start in range(0, len(sentences), SENTENCES_IN_DOCUMENT):
        text = "\n\n".join(sentences[start : start + SENTENCES_IN_DOCUMENT])
        (folder / f"docs/D1/{start:06}.txt").write_text(text, encoding="utf-8")
    return folder


def race(folder: Path, sentences: list[str], sumy: Path, repeats: int) -> None:
    print_row("1,000 sentences", "duclab", "sumy", "Ratio")
    for system in ("textrank", "lexrank"):
        jobs = folder.parent / "jobs.json"
        jobs.write_text(json.dumps([{"system": system, "language": "english", "sentences": sentences, "words": 250}]))
        theirs = partial(run_process, [sumy, "-I", ROOT / "benchmarks/sumy_peer.py", jobs])
        command = [sys.executable, "-m", "duclab", "summarize", system, folder, folder.parent / "out"]
        runners = [partial(alone, system, folder), partial(inner, theirs), partial(run_process, command), theirs]
        runs = median_runs(runners, repeats)
        for label, own, other in (("summarizing", *runs[:2]), ("whole process", *runs[2:])):
            ratio = f"{other.seconds / own.seconds:.3g}× as fast"
            print_row(f"`{system}`, {label}", duration(own.seconds), duration(other.seconds), ratio)


def grow(usual: Path, large: Path, repeats: int) -> None:
    print_row("System", "1,500 sentences", "15,000 sentences", "Growth")
    for system in SYSTEMS:
        runs = median_runs([partial(alone, system, folder) for folder in (usual, large)], repeats)
        cells = (f"{duration(run.seconds)}, {run.peak_mib:.0f} MiB" for run in runs)
        print_row(f"`{system}`", *cells, f"{runs[1].seconds / runs[0].seconds:.2g}× the time")


def alone(system: str, folder: Path) -> Run:
    script = "import sys; from benchmarks.graph_summarizers import once; once(*sys.argv[1:])"
    return inner(partial(run_process, [sys.executable, "-c", script, system, folder]))


def inner(process: Callable[[], Run]) -> Run:
    """With the time that the process reports for its work, in place of the time that it lived."""
    run = process()
    return run._replace(seconds=json.loads(run.output)[0]["seconds"])


def once(system: str, folder: str) -> None:
    [cluster], runner = load_clusters(folder), Runner(system)
    # Scattered word pairs, so that no sentence matches the oracle's references outright.
    words = [word for document in cluster.documents for word in document.paragraphs[0].split()]
    pairs = [" ".join(words[start : start + 2]) for start in range(0, len(words), 3)]
    references = [" ".join(pairs[nth::4][:125]) for nth in range(4)]
    start = time.process_time()
    runner.summarize(cluster, references)
    print(json.dumps([{"seconds": time.process_time() - start}]))


if __name__ == "__main__":
    main()
