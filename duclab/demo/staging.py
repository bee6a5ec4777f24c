"""Loads a campaign for the demo, and casts people with work left at every step."""

from pathlib import Path
from typing import NamedTuple

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Count

from annotation.campaigns.actions import accept_invitation, add_member
from annotation.campaigns.models import Campaign, Member, Role
from annotation.jobs.progress import Progress
from annotation.judging.questions import DUC_2005, add_questions
from annotation.pyramids.suggesting.actions import set_suggestions
from annotation.text.matching import DEFAULT_MATCHER
from annotation.topics.assignments import assign
from annotation.topics.models import Task
from duclab.organizing.actions import switch_activity
from duclab.transfer.importing import import_paths
from evaluation.scoring import score_campaign

SLUG = "demo"
SHIPPED_CAMPAIGN = Path(__file__).parent / "campaign"
# The shipped corpus has about ten articles on a story.
SHIPPED_SETTINGS = {"cluster_min": 5, "cluster_max": 12, "min_relevant": 8}


class Part(NamedTuple):
    role: Role
    name: str
    does: str


CAST = {
    "organizer": Part(Role.ORGANIZER, "Organizer", "Opens the steps, assigns work, reads and exports the scores."),
    "assessor": Part(Role.ASSESSOR, "Assessor", "Creates a topic, writes a reference, judges and builds a pyramid."),
    "participant": Part(Role.PARTICIPANT, "Participant", "Downloads the test set and uploads a run."),
    "colleague": Part(Role.ASSESSOR, "Second assessor", "Judges the same topic, and takes what the organizer assigns."),
}


def stage_demo(folder: Path | None, progress: Progress) -> list[str]:
    if User.objects.filter(username__in=CAST).exists():
        return ["Your earlier work in this demo is kept. Add --reset to start again."]
    report = import_paths(SLUG, [folder or SHIPPED_CAMPAIGN], progress)
    with transaction.atomic():
        Campaign.objects.filter(slug=SLUG).update(has_lead_baseline=True, **({} if folder else SHIPPED_SETTINGS))
        campaign = Campaign.objects.get(slug=SLUG)
        if not campaign.questions.filter(shows_topic=False).exists():
            add_questions(campaign, [question for question in DUC_2005 if not question.shows_topic])
        members = {account: cast_member(campaign, account, part) for account, part in CAST.items()}
        for activity in campaign.activities.all():
            switch_activity(activity, by=None, switched_on=True, deadline=None)
        leave_work(campaign, members["assessor"], members["colleague"])
        set_suggestions(members["organizer"], suggests=True, matcher=DEFAULT_MATCHER, unassisted_percent=0)
    score_campaign(campaign, progress=progress)
    return report if folder else []


def cast_member(campaign: Campaign, account: str, part: Part) -> Member:
    member = add_member(campaign, None, name=part.name, role=part.role, team="Demo team")
    user = User.objects.create_user(account, is_staff=part.role == Role.ORGANIZER)
    return accept_invitation(member.invitation, user)


def leave_work(campaign: Campaign, assessor: Member, colleague: Member) -> None:
    """A reference goes on a topic of its own where possible, since its writer can do nothing else there until then."""
    topics = list(campaign.topics.approved().annotate(judged=Count("summaries__judgments")).order_by("judged", "pk"))
    if not topics:
        return
    with_pyramid = list(campaign.topics.filter(pyramid__isnull=False))
    built = with_pyramid[:1]
    unbuilt = [topic for topic in topics if topic not in with_pyramid][:1]
    written = next((topic for topic in topics if topic not in [topics[0], *built, *unbuilt]), topics[-1])
    work = [
        (written, Task.REFERENCE),
        (topics[0], Task.RESPONSIVENESS),
        (topics[0], Task.QUALITY),
        *((topic, Task.PYRAMID) for topic in unbuilt),
        *((topic, Task.MARKING) for topic in built + unbuilt),
    ]
    for topic, task in work:
        assign(topic, assessor, task, by=None)
    for task in (Task.RESPONSIVENESS, Task.QUALITY):
        assign(topics[0], colleague, task, by=None)
    references = written.summaries.current().filter(is_reference=True).count()
    campaign.topics.filter(pk=written.pk).update(own_reference_count=references + 1)
