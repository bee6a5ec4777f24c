"""What the findings call summarizers and measures."""

from annotation.summaries.models import Summarizer
from annotation.topics.models import Topic
from evaluation.table import Column

SYSTEM, BASELINE, HUMAN = "system", "baseline", "human"
LONGEST_TITLE = 60
ROUGE_GROUPS = {"Recall": "recall", "Precision": "precision", "F": "F"}


def kind_of(summarizer: Summarizer) -> str:
    is_baseline = summarizer.system or (summarizer.team_id is None and BASELINE in summarizer.name.lower())
    return HUMAN if summarizer.is_human else BASELINE if is_baseline else SYSTEM


def label_of(summarizer: Summarizer) -> str:
    """Findings go into papers, so a human is only a letter."""
    is_nameless = summarizer.is_human or summarizer.name in ("", summarizer.code)
    return summarizer.code if is_nameless else f"{summarizer.code} {summarizer.name}"


def called(summarizer: Summarizer) -> str:
    """For a sentence, where a bare number would read as a count."""
    return f"{kind_of(summarizer)} {summarizer.code}"


def topic_label(topic: Topic) -> str:
    title = f"{topic.title[:LONGEST_TITLE]}…" if topic.title[LONGEST_TITLE:] else topic.title
    return topic.identifier if title in ("", topic.identifier) else f"{topic.identifier} {title}"


def measure_label(column: Column) -> str:
    """A column's label, for use away from the heading of its group."""
    if column.group in ROUGE_GROUPS:
        return f"{column.label} {ROUGE_GROUPS[column.group]}"
    return f"Pyramid, {column.label[:1].lower()}{column.label[1:]}" if column.group == "Pyramid" else column.label
