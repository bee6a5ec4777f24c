"""Where a campaign stands, and what its organizer should do next."""

from typing import NamedTuple

from annotation.campaigns.applications import waiting_applications
from annotation.campaigns.models import Activity, Campaign, Role
from annotation.corpus.models import Document
from annotation.desk.planning import removed_with_work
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
    closed = {activity.kind for activity in activities if not activity.is_open}
    people = campaign.members.active().filter(is_imported=False)
    assigned = Assignment.objects.filter(topic__campaign=campaign)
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
        (
            Activity.Kind.REFERENCES in closed
            and not figures["references"].number
            and assigned.filter(task=Task.REFERENCE).exists(),
            Advice("References are assigned. Open reference writing below."),
        ),
    ]
    return [advice for applies, advice in candidates if applies]
