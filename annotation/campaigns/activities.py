from datetime import datetime

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from annotation.campaigns.models import Activity, Campaign, Member, Team
from annotation.errors import ClosedError, InputError
from annotation.history.actions import record
from annotation.prepared import prepared


@prepared
def activities_of_kind(campaign: int, kind: str) -> QuerySet[Activity]:
    return Activity.objects.filter(campaign=campaign, kind=kind)


def activity_of(campaign: Campaign, kind: str) -> Activity:
    [activity] = activities_of_kind(campaign.pk, kind)
    activity.campaign = campaign
    return activity


def submissions_for(member: Member) -> Activity:
    """Run submission as it stands for this member's team, to read only. An extension outlasts its closing."""
    activity = activity_of(member.campaign, Activity.Kind.SUBMISSIONS)
    until = member.team.extended_until if member.team and not member.campaign.is_released else None
    if until and until > timezone.now() and (not activity.is_open or (activity.deadline or until) < until):
        activity.is_switched_on, activity.deadline = True, until
    return activity


def require_open(campaign: Campaign, kind: str) -> None:
    require_is_open(activity_of(campaign, kind))


def require_is_open(activity: Activity) -> None:
    if activity.is_open:
        return
    reason = "its deadline has passed" if activity.is_switched_on else "an organizer can open it"
    raise ClosedError(f"{activity.get_kind_display()} is closed: {reason}.")


@transaction.atomic
def set_activity(activity: Activity, by: Member | None, *, switched_on: bool, deadline: datetime | None) -> None:
    if switched_on and activity.kind == Activity.Kind.SUBMISSIONS:
        require_unreleased(activity.campaign)
    if switched_on and deadline and deadline <= timezone.now():
        raise InputError(f"{activity.get_kind_display()}: the deadline is in the past. Move it or clear it.")
    activity.is_switched_on, activity.deadline = switched_on, deadline
    activity.save(update_fields=["is_switched_on", "deadline"])
    record(activity, by, "open" if switched_on else "close", deadline=deadline)


@transaction.atomic
def extend_deadline(team: Team, until: datetime | None, by: Member) -> None:
    if until:
        require_unreleased(team.campaign)
        if until <= timezone.now():
            raise InputError(f"The new deadline of {team.name} is in the past. Move it or clear it.")
    team.extended_until = until
    team.save(update_fields=["extended_until"])
    record(team, by, "extend", until=until)


def require_unreleased(campaign: Campaign) -> None:
    if Campaign.objects.filter(pk=campaign.pk, is_released=True).exists():
        raise InputError("Run submission has ended, since the release shows participants the references.")
