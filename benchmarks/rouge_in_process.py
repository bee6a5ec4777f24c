"""Times one tool on one job and prints the seconds. Each timing gets a new process, so nothing is cached.

Imports are not timed. Making the scorer, loading its word lists and building its results are.
"""

import json
import sys
import time
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any


def duclab(job: str, data: Any) -> Callable[[], object]:
    from duclab.rouge import Rouge, Topic

    def run() -> object:
        rouge = Rouge() if job == "topics" else Rouge(["rouge-1", "rouge-2"])
        if job == "topics":
            return rouge.score_topics([Topic(*topic) for topic in data])
        return rouge.score_batch(*data) if job == "batch" else list(map(rouge.score, *data))

    return run


def peer(package: str, job: str, data: Any) -> Callable[[], object]:
    module = import_module(f"{package}.rouge_scorer")
    peers, references = data

    def run() -> object:
        scorer = module.RougeScorer(["rouge1", "rouge2"], use_stemmer=True)
        return scorer.score_batch(references, peers) if job == "batch" else list(map(scorer.score, references, peers))

    return run


def main(tool: str, job: str, file: str) -> None:
    data = json.loads(Path(file).read_bytes())
    run = duclab(job, data) if tool == "duclab" else peer(tool, job, data)
    start = time.perf_counter()
    run()
    print(time.perf_counter() - start)


if __name__ == "__main__":
    main(*sys.argv[1:])
