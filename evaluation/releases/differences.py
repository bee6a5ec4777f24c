"""What a correction changes. Participants read it, so it names runs by number alone."""

from dataclasses import dataclass, field

from annotation.campaigns.models import Member
from annotation.text.phrases import counted, listed
from evaluation.releases.reading import released_edition
from evaluation.results.details import TopicDetails
from evaluation.results.editions import Edition

NAMED = 12


@dataclass
class Differences:
    notes: list[str] = field(default_factory=list)
    means: list[tuple[str, str, str, str]] = field(default_factory=list)  # summarizer, measure, before, after


def differences_from_latest(organizer: Member, new: Edition, details: dict[int, TopicDetails]) -> Differences:
    latest = organizer.campaign.releases.last()
    if latest is None:
        return Differences()
    old = released_edition(latest, organizer)
    notes = [
        *came_and_went("Topics", [each.identifier for each in old.topics], [each.identifier for each in new.topics]),
        *came_and_went("Summarizers", *([row.summarizer.code for row in each.rows()] for each in (old, new))),
    ]
    if texts := changed_texts(old, new, details):
        notes.append(f"New texts: {listed(texts, NAMED)}.")
    for measure in dict.fromkeys(column.measure for column in old.columns + new.columns):
        before, after = old.scores.get(measure, {}), new.scores.get(measure, {})
        if changed := sum(before.get(cell) != after.get(cell) for cell in {*before, *after}):
            notes.append(f"{measure}: {counted(changed, 'score')} of single summaries changed, came or went.")
    return Differences(notes or ["No text or score has changed."], changed_means(old, new))


def came_and_went(kind: str, before: list[str], after: list[str]) -> list[str]:
    changes = {
        "added": [each for each in after if each not in before],
        "left out": [each for each in before if each not in after],
    }
    return [f"{kind} {change}: {listed(names, NAMED)}." for change, names in changes.items() if names]


def changed_texts(old: Edition, new: Edition, details: dict[int, TopicDetails]) -> list[str]:
    codes = {summarizer.pk: summarizer.code for summarizer in new.summarizers}
    changed = []
    for topic in old.topics:
        current = details[topic.pk].summaries if topic.pk in details else {}
        for pk, summary in old.details(topic).summaries.items():
            if pk in current and current[pk].text != summary.text:
                changed.append(f"{topic.identifier} by {codes[pk]}")
    return changed


def changed_means(old: Edition, new: Edition) -> list[tuple[str, str, str, str]]:
    before, after = (
        {(row.summarizer.code, cell.column.measure): cell.shown for row in edition.rows() for cell in row.cells}
        for edition in (old, new)
    )
    return [(*key, before[key], shown) for key, shown in after.items() if before.get(key, shown) != shown]
