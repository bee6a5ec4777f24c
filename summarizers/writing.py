"""The slow half of a built-in run: its extracts are made in memory, and nothing is stored."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from annotation.campaigns.models import Campaign
from annotation.jobs.progress import Progress
from annotation.topics.models import Topic
from evaluation import rouge
from summarizers.models import Extract, Recipe
from summarizers.reading import cluster_of, examples_of, references_of
from summarizers.systems.cross_validation import cross_validated
from summarizers.systems.running import Runner, text_of, trace_of
from summarizers.systems.weights_file import read_part


class Written(NamedTuple):
    extracts: list[Extract]
    remarks: list[str]


def extracts_for(campaign: Campaign, recipe: Recipe, due: Mapping[Topic, str], progress: Progress) -> Written:
    if not due:
        return Written([], [])
    if recipe.is_cross_validated:
        return Written(list(by_folds(campaign, recipe, due, progress)), [])
    name, weights = recipe.run.system, recipe.weights
    runner = Runner(name, recipe.options, read_part(bytes(weights.content), name, weights.name) if weights else None)
    return Written(list(one_by_one(campaign, runner, due, progress)), runner.remarks())


def one_by_one(campaign: Campaign, runner: Runner, due: Mapping[Topic, str], progress: Progress) -> Iterator[Extract]:
    for done, (topic, basis) in enumerate(due.items()):
        progress(f"Summarizing {topic.identifier}", done, len(due))
        references = references_of(topic) if runner.system.reads_references else []
        lines = runner.summarize(cluster_of(topic), references)
        bound = recall_of(text_of(lines), references, campaign.language) if references else None
        yield Extract(topic=topic, basis=basis, lines=trace_of(lines), bound=bound)


def by_folds(campaign: Campaign, recipe: Recipe, due: Mapping[Topic, str], progress: Progress) -> Iterator[Extract]:
    examples = examples_of(campaign, progress)
    topics = list(examples)
    wanted = {index for index, topic in enumerate(topics) if topic in due}
    for index, lines in cross_validated(recipe.run.system, recipe.options, list(examples.values()), wanted, progress):
        yield Extract(topic=topics[index], basis=due[topics[index]], lines=trace_of(lines))


def recall_of(text: str, references: list[str], language: str) -> float:
    """Jackknifed ROUGE-2, as the results give it for a run."""
    topic = rouge.Topic(references={f"R{nth}": each for nth, each in enumerate(references)}, peers={"peer": text})
    return rouge.Rouge("rouge-2", language=language).score_topics([topic]).topics[0]["peer"]["rouge-2"].recall
