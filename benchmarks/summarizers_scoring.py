"""Test sets, outside baselines and jackknifed recall for `benchmarks.summarizers`."""

import json
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from annotation.errors import InputError
from annotation.text.languages import LANGUAGES
from annotation.text.words import cut_to_words
from benchmarks.timing import ROOT, run_process
from evaluation.rouge import Rouge, Topic
from summarizers.systems.folders import load_examples
from summarizers.systems.interface import Example
from summarizers.systems.postings import Floats
from summarizers.systems.running import Runner, text_of
from summarizers.systems.simplification import tidy

Scores = dict[str, Floats]  # each measure's recall on each topic
MEASURES = ("rouge-1", "rouge-2", "rouge-su4")
PEER = "peer"
RESAMPLES = 2000


@dataclass(frozen=True)
class TestSet:
    name: str
    examples: Sequence[Example]

    @classmethod
    def load(cls, given: str) -> "TestSet":
        folder, _, words = given.rpartition(":")
        if not (folder and words.isdigit()):
            folder, words = given, ""
        examples = [example for example in load_examples(folder) if example.references]
        if not examples:
            raise InputError(f"{folder} has no reference summaries.")
        name = Path(folder).resolve().name
        if not words:
            return cls(name, examples)
        return cls(f"{name}, {words} words", [with_limit(example, int(words)) for example in examples])

    def summaries(self, *runners: Runner) -> list[str]:
        """Each topic goes to the first runner that was not trained on it."""
        texts = []
        for example in self.examples:
            runner = next((each for each in runners if not each.has_seen(example.cluster)), runners[0])
            texts.append(text_of(runner.summarize(example.cluster, example.references)))
        return texts

    def run(self, *runners: Runner) -> Scores | None:
        try:
            return self.score(self.summaries(*runners))
        except InputError as error:
            print(f"{self.name}: {error}", file=sys.stderr)
            return None

    def score(self, summaries: Sequence[str]) -> Scores:
        topics = [
            Topic(by_writer(example), {PEER: cut_to_words(text, example.cluster.word_limit)})
            for example, text in zip(self.examples, summaries, strict=True)
        ]
        return self.recall(topics)

    def score_writers(self) -> Scores | None:
        topics = [Topic(by_writer(example), {}) for example in self.examples if len(example.references) > 1]
        return self.recall(topics) if topics else None

    def recall(self, topics: Sequence[Topic]) -> Scores:
        results = Rouge(language=self.examples[0].cluster.language).score_topics(topics).topics
        scored = [[topic[PEER]] if PEER in topic else list(topic.values()) for topic in results]
        return {
            measure: np.array([np.mean([each[measure].recall for each in topic]) for topic in scored])
            for measure in MEASURES
        }


def with_limit(example: Example, words: int) -> Example:
    references = [cut_to_words(text, words) for text in example.references]
    return replace(example, cluster=replace(example.cluster, word_limit=words), references=references)


def by_writer(example: Example) -> dict[str, str]:
    return {str(number): text for number, text in enumerate(example.references)}


def first_words(test_set: TestSet) -> list[str]:
    """As for sumy, a tokenizer's gaps are closed, so that loose commas cost this baseline no more words than ours."""
    return [
        tidy(" ".join(text for source in each.cluster.documents for text in source.paragraphs), each.cluster.language)
        for each in test_set.examples
    ]


def sumy_summaries(python: Path, system: str, test_set: TestSet) -> list[str]:
    jobs = [
        json.dumps({
            "system": system,
            "language": LANGUAGES[cluster.language].lower(),
            "sentences": [tidy(sentence.text, cluster.language) for sentence in cluster.sentences],
            "words": cluster.word_limit,
        })
        for cluster in (example.cluster for example in test_set.examples)
    ]  # fmt: skip
    distinct = list(dict.fromkeys(jobs))  # sumy takes no query, so topics on the same documents are one job
    with tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch, "jobs.json")
        file.write_text(f"[{','.join(distinct)}]")
        results = json.loads(run_process([python, "-I", ROOT / "benchmarks/sumy_peer.py", file]).output)
    return [results[distinct.index(job)]["summary"] for job in jobs]


def gain(ours: Scores, baselines: Sequence[Scores]) -> str:
    """Over the best baseline, with the 95% interval of a paired bootstrap over topics."""
    own, best = ours["rouge-2"], max((each["rouge-2"] for each in baselines), key=lambda each: each.mean())
    draws = np.random.default_rng(0).integers(len(own), size=(RESAMPLES, len(own)))
    low, high = np.quantile(own[draws].sum(axis=1) / best[draws].sum(axis=1) - 1, [0.025, 0.975])
    return f"{own.sum() / best.sum() - 1:+.0%} ({low:+.0%} to {high:+.0%})"
