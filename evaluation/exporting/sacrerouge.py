"""SacreROUGE's two JSON Lines files: the summaries with their references, and their scores."""

import json
from collections.abc import Iterator, Mapping

from annotation.topics.models import Topic
from evaluation import rouge
from evaluation.exporting import Results
from evaluation.exporting.spreadsheets import rounded


def sacrerouge_files(results: Results, texts: Mapping[Topic, rouge.Topic]) -> dict[str, str]:
    files = {
        "summaries.jsonl": "".join(
            line for topic, cut in texts.items() for line in summary_lines(results, topic.identifier, cut)
        ),
        "metrics.jsonl": "".join(metrics_lines(results)),
    }
    return {name: content for name, content in files.items() if content}


def author(results: Results, code: str) -> dict[str, str]:
    return {"summarizer_id": code, "summarizer_type": "reference" if code in results.humans else "peer"}


def summary_lines(results: Results, identifier: str, texts: rouge.Topic) -> Iterator[str]:
    """The texts are cut to the word limit, as lists of sentences. No reference is among its own references."""
    summaries = {code: author(results, code) | {"text": text.splitlines()} for code, text in texts.texts.items()}
    for code, summary in summaries.items():
        if references := [summaries[other] for other in texts.references if other != code]:
            line = {"instance_id": identifier, **author(results, code), "summary": summary, "references": references}
            yield json.dumps(line) + "\n"


def metrics_lines(results: Results) -> Iterator[str]:
    for (identifier, code), scores in results.summaries.items():
        metrics = {measure: rounded(value) for measure, value in scores.items()}
        yield json.dumps({"instance_id": identifier, **author(results, code), "metrics": metrics}) + "\n"
