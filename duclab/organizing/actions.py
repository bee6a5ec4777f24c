"""The organizer's changes that reach across the apps."""

from datetime import datetime

from django.contrib.auth.models import User
from django.db import transaction

from annotation.campaigns.actions import create_campaign
from annotation.campaigns.activities import set_activity
from annotation.campaigns.models import Activity, Campaign, Member
from annotation.errors import InputError
from annotation.history.actions import record
from annotation.judging.questions import DUC_2005, add_questions
from annotation.summaries.models import Summary
from annotation.topics.actions import approve
from annotation.topics.models import Topic
from summarizers.actions import complete_runs, extend_built_in_runs

NEED_RUNS = (Activity.Kind.SUBMISSIONS, Activity.Kind.JUDGING, Activity.Kind.PYRAMIDS)


@transaction.atomic
def start_campaign(campaign: Campaign, organizer: User) -> Campaign:
    create_campaign(campaign, organizer)
    add_questions(campaign, DUC_2005)
    return campaign


@transaction.atomic
def switch_activity(activity: Activity, by: Member | None, *, switched_on: bool, deadline: datetime | None) -> None:
    set_activity(activity, by, switched_on=switched_on, deadline=deadline)
    if switched_on and activity.kind in NEED_RUNS:
        complete_runs(activity.campaign)


@transaction.atomic
def approve_topic(topic: Topic, by: Member, version: str) -> None:
    approve(topic, by, version=version)
    complete_runs(by.campaign)


@transaction.atomic
def change_settings(campaign: Campaign, by: Member, changed: list[str]) -> None:
    """Stores the named fields of an edited campaign."""
    marked = Summary.objects.of(campaign).filter(is_marked=True, topic__own_word_limit=None)
    if "word_limit" in changed and marked.exists():
        raise InputError("The word limit cannot change now: summaries have been judged or marked as it cuts them.")
    campaign.save(update_fields=changed)
    record(campaign, by, "change settings", **{name: getattr(campaign, name) for name in changed})
    if "has_lead_baseline" in changed:
        complete_runs(campaign)
    if {"word_limit", "language"} & set(changed):
        extend_built_in_runs(campaign)
