"""What a correction changes. Participants read it, so it names runs by number alone."""

from dataclasses import dataclass, field

from annotation.campaigns.models import Campaign, Member
from annotation.summaries.models import Summary
from annotation.text.phrases import counted, listed
from annotation.text.words import cut_to_words
from evaluation.releases.models import Release
from evaluation.releases.reading import released_edition
from evaluation.results.editions import Edition
from evaluation.table import Row

NAMED = 12
UNCHANGED = "No text or score has changed."


@dataclass
class Differences:
    notes: list[str] = field(default_factory=list)
    means: list[tuple[str, str, str, str]] = field(default_factory=list)  # summarizer, measure, before, after


def differences_from_latest(organizer: Member, new: Edition) -> Differences:
    latest = organizer.campaign.releases.last()
    if latest is None:
        return Differences()
    if has_same_inputs(latest, new):
        return Differences([UNCHANGED])
    old = released_edition(latest, organizer)
    old_rows, new_rows = old.rows(), new.rows()
    notes = [
        *came_and_went("Topics", [each.identifier for each in old.topics], [each.identifier for each in new.topics]),
        *came_and_went("Summarizers", *([row.summarizer.code for row in rows] for rows in (old_rows, new_rows))),
    ]
    if texts := changed_texts(organizer.campaign, old, set(latest.edition["summaries"])):
        notes.append(f"New texts: {listed(texts, NAMED)}.")
    for measure in dict.fromkeys(column.measure for column in old.columns + new.columns):
        before, after = old.scores.get(measure, {}), new.scores.get(measure, {})
        if changed := before != after and len({cell for cell, _ in before.items() ^ after.items()}):
            notes.append(f"{measure}: {counted(changed, 'score')} of single summaries changed, came or went.")
    return Differences(notes or [UNCHANGED], changed_means(old_rows, new_rows))


def has_same_inputs(release: Release, new: Edition) -> bool:
    """The usual case, which needs no score to be read."""
    frozen = release.edition
    return (
        frozen["signatures"] == new.signatures
        and [(each["identifier"], each["own_word_limit"]) for each in frozen["topics"]]
        == [(each.identifier, each.word_limit) for each in new.topics]
        and set(frozen["summaries"]) == set(Summary.objects.of(release.campaign).values_list("pk", flat=True))
    )


def came_and_went(kind: str, before: list[str], after: list[str]) -> list[str]:
    changes = {
        "added": [each for each in after if each not in before],
        "left out": [each for each in before if each not in after],
    }
    return [f"{kind} {change}: {listed(names, NAMED)}." for change, names in changes.items() if names]


def changed_texts(campaign: Campaign, old: Edition, released: set[int]) -> list[str]:
    """Summaries never change, so only a new row or another word limit can give another text."""
    current = Summary.objects.of(campaign).filter(summarizer__in=[each.pk for each in old.summarizers])
    with_new_rows = {topic for pk, topic in current.values_list("pk", "topic") if pk not in released}
    limits = {topic.pk: topic.word_limit for topic in campaign.topics.official()}
    changed = []
    for topic in old.topics:
        if topic.pk in limits and (topic.pk in with_new_rows or limits[topic.pk] != topic.word_limit):
            before = old.details(topic).summaries
            texts = (
                current.filter(topic=topic.pk)
                .order_by("summarizer")
                .values_list("summarizer", "summarizer__code", "text")
            )
            changed += [
                f"{topic.identifier} by {code}"
                for pk, code, text in texts
                if pk in before and before[pk].text != cut_to_words(text, limits[topic.pk])
            ]
    return changed


def changed_means(old: list[Row], new: list[Row]) -> list[tuple[str, str, str, str]]:
    before, after = (
        {(row.summarizer.code, cell.column.measure): cell.shown for row in rows for cell in row.cells}
        for rows in (old, new)
    )
    return [(*key, before[key], shown) for key, shown in after.items() if before.get(key, shown) != shown]
