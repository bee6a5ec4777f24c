from django.db import transaction

from annotation.campaigns.models import Member
from annotation.history.actions import record
from annotation.pyramids.models import MarkingPlan
from annotation.pyramids.suggesting.background import prepare_campaign
from annotation.text.matching import check_matcher


@transaction.atomic
def set_suggestions(by: Member, *, suggests: bool, matcher: str, unassisted_percent: int) -> None:
    if suggests or matcher != MarkingPlan.of(by.campaign).matcher:
        check_matcher(matcher, by.campaign.language)
    chosen = {"suggests": suggests, "matcher": matcher, "unassisted_percent": unassisted_percent}
    plan, _ = MarkingPlan.objects.update_or_create(campaign=by.campaign, defaults=chosen | {"matcher_problem": ""})
    record(by.campaign, by, "set suggestions", **chosen)
    if suggests:
        prepare_campaign.enqueue(plan.pk)
