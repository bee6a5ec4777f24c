"""Where a campaign stands, and what its organizer should do next."""

from typing import NamedTuple

from annotation.campaigns.applications import waiting_applications
from annotation.campaigns.models import Activity, Campaign, Role
from annotation.corpus.models import Document
from annotation.desk.planning import removed_with_work
from annotation.history.actions import revisions_of
from annotation.judging.models import Judgment
from annotation.summaries.models import Summary
from annotation.text.phrases import counted
from annotation.topics.models import Assignment, Task, Topic


class Figure(NamedTuple):
    number: int
    label: str
    page: str


class Advice(NamedTuple):
    text: str
    link: str = ""
    page: str = ""


def figures_of(campaign: Campaign) -> dict[str, Figure]:
    references = Summary.objects.of(campaign).filter(is_reference=True)
    return {
        "people": Figure(campaign.members.active().filter(is_imported=False).count(), "People", "people"),
        "documents": Figure(Document.objects.of(campaign).count(), "Documents", "corpus"),
        "topics": Figure(campaign.topics.approved().count(), "Topics", "topics"),
        "references": Figure(references.count(), "References", "board"),
        "runs": Figure(campaign.summarizers.filter(is_human=False, is_withdrawn=False).count(), "Runs", "runs"),
        "judgments": Figure(Judgment.objects.of(campaign).count(), "Judgments", "results"),
    }


def advice_for(campaign: Campaign, figures: dict[str, Figure], activities: list[Activity]) -> list[Advice]:
    advice = things_to_do(campaign, figures, activities) + activities_to_open(campaign, figures, activities)
    if not advice and figures["references"].number and figures["runs"].number and not campaign.is_released:
        return [Advice("Release the results once the work is in.", "See what is missing", "releases")]
    return advice


def things_to_do(campaign: Campaign, figures: dict[str, Figure], activities: list[Activity]) -> list[Advice]:
    closed = {activity.kind for activity in activities if not activity.is_open}
    people = campaign.members.active().filter(is_imported=False)
    has_assessors = people.filter(role=Role.ASSESSOR).exists()
    has_documents, has_topics = figures["documents"].number > 0, figures["topics"].number > 0
    waiting = campaign.topics.filter(state=Topic.State.SUBMITTED).count()
    applied = waiting_applications(campaign).count()
    unplanned = campaign.topics.approved().filter(assignments=None).count()
    candidates = [
        (not has_assessors, Advice("The campaign has no assessors yet.", "Add people", "people")),
        (not has_documents, Advice("The corpus is empty.", "Import documents", "import")),
        (
            has_documents and not has_topics and not waiting and Activity.Kind.TOPICS in closed,
            Advice("Open topic creation below, or bring topics of your own.", "Import topics", "import"),
        ),
        (removed_with_work(campaign), Advice("Someone who was removed has unfinished work.", "Plan it anew", "board")),
        (applied, Advice(f"Waiting for your answer: {counted(applied, 'application')}.", "Decide", "people")),
        (waiting, Advice(f"Waiting for your approval: {counted(waiting, 'topic')}.", "Review", "topics")),
        (
            has_assessors and unplanned,
            Advice(f"Nobody is assigned to {counted(unplanned, 'topic')}.", "Plan the work", "board"),
        ),
    ]
    return [advice for applies, advice in candidates if applies]


def activities_to_open(campaign: Campaign, figures: dict[str, Figure], activities: list[Activity]) -> list[Advice]:
    """Those that have never been open, and that someone is waiting for."""
    new = {each.kind for each in activities if not each.is_open and not revisions_of(each).filter(action="open")[:1]}
    tasks = Assignment.objects.filter(topic__campaign=campaign).values_list("task", flat=True).distinct()
    assigned = {Task(task).activity for task in tasks}
    has_references = figures["references"].number > 0
    has_teams = campaign.members.active().filter(role=Role.PARTICIPANT).exists()
    candidates = {
        Activity.Kind.REFERENCES: (
            Activity.Kind.REFERENCES in assigned,
            "References are assigned. Open reference writing below.",
        ),
        Activity.Kind.SUBMISSIONS: (
            has_teams and figures["topics"].number and not campaign.is_released,
            "Once the topics are final, open run submission below. It gives participants the test set.",
        ),
        Activity.Kind.JUDGING: (
            Activity.Kind.JUDGING in assigned and has_references,
            "Judging is assigned. Open it below once the references and runs are in.",
        ),
        Activity.Kind.PYRAMIDS: (
            Activity.Kind.PYRAMIDS in assigned and has_references,
            "Pyramids are assigned. Open pyramid annotation below once the references are in.",
        ),
    }
    return [Advice(text) for kind, (is_awaited, text) in candidates.items() if is_awaited and kind in new]
