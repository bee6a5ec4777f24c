"""Which matchers helped with a campaign's work. DUCView's files cannot say, so `campaign.toml` carries it."""

import re

from annotation.campaigns.models import Campaign, Member
from annotation.formats.errors import FormatError
from annotation.formats.records import SettingsRecord
from annotation.history.actions import record, revisions_of
from annotation.pyramids.models import LONGEST_MATCHER_NAME, MarkingPlan, PeerAnnotation
from annotation.pyramids.queries import frozen_pyramids
from annotation.text.matching import DEFAULT_MATCHER

IMPORTED = "import assisted work"
MATCHER_NAME = re.compile(r"lexical|nli(:[\w./-]+)?")
MOST_MATCHERS = 20


def matchers_that_helped(campaign: Campaign) -> list[str]:
    """With the frozen pyramids and their finished peers, here or before an import."""
    pyramids = frozen_pyramids(campaign)
    finished = PeerAnnotation.objects.filter(pyramid__in=pyramids).exclude(checked_up_to=None)
    here = (boards.order_by().values_list("assisted_by", flat=True).distinct() for boards in (pyramids, finished))
    imports = revisions_of(campaign).filter(action=IMPORTED)
    before = (data["matchers"] for data in imports.values_list("data", flat=True))
    return sorted({name for names in (*here, *before) for name in names} - {""})


def import_suggestions(campaign: Campaign, settings: SettingsRecord, by: Member | None, *, is_fresh: bool) -> list[str]:
    """Returns a remark if the switch was not turned as the file has it. No file makes the server fetch a model."""
    check_suggestions(settings)
    if settings.assisted_by:
        record(campaign, by, IMPORTED, matchers=settings.assisted_by)
    plan = MarkingPlan.of(campaign)
    if not settings.suggestions or (plan.suggests and plan.matcher == settings.suggestions and not is_fresh):
        return []
    if not is_fresh or settings.suggestions != DEFAULT_MATCHER:
        return [f"{settings.origin} has suggestions by {settings.suggestions}. Choose them under Pyramids, if wanted."]
    plan.suggests, plan.matcher, plan.unassisted_percent = True, DEFAULT_MATCHER, settings.unassisted_percent or 0
    plan.save()
    return []


def check_suggestions(settings: SettingsRecord) -> None:
    names = [*filter(None, [settings.suggestions]), *(settings.assisted_by or ())]
    if not all(len(name) <= LONGEST_MATCHER_NAME and MATCHER_NAME.fullmatch(name) for name in names):
        raise FormatError(settings.origin, "a matcher in suggestions or assisted_by must be lexical, nli or nli:MODEL")
    if len(settings.assisted_by or ()) > MOST_MATCHERS:
        raise FormatError(settings.origin, f"assisted_by may name {MOST_MATCHERS} matchers at most")
    if not 0 <= (settings.unassisted_percent or 0) <= 100:
        raise FormatError(settings.origin, "unassisted_percent must be from 0 to 100")
