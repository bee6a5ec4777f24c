from datetime import datetime

from django.db import transaction
from django.utils import timezone

from annotation.campaigns.models import Activity, Campaign, Member
from annotation.errors import InputError
from annotation.history.actions import record


def activity_of(campaign: Campaign, kind: str) -> Activity:
    return campaign.activities.get(kind=kind)


def require_open(campaign: Campaign, kind: str) -> None:
    activity = activity_of(campaign, kind)
    if activity.is_open:
        return
    reason = "its deadline has passed" if activity.is_switched_on else "an organizer can open it"
    raise InputError(f"{activity.get_kind_display()} is closed: {reason}.")


@transaction.atomic
def set_activity(activity: Activity, by: Member | None, *, switched_on: bool, deadline: datetime | None) -> None:
    if switched_on and deadline and deadline <= timezone.now():
        raise InputError(f"{activity.get_kind_display()}: the deadline is in the past. Move it or clear it.")
    activity.is_switched_on, activity.deadline = switched_on, deadline
    activity.save(update_fields=["is_switched_on", "deadline"])
    record(activity, by, "open" if switched_on else "close", deadline=deadline)
