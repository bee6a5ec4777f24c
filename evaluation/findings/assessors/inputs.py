"""What tells that the assessors' work has changed. Asked on every visit, so it loads no arithmetic."""

from django.db.models import Max, QuerySet

from annotation.campaigns.models import Campaign
from annotation.history.models import HandledRequest
from annotation.judging.models import Judgment
from annotation.pyramids.models import PeerAnnotation
from annotation.pyramids.queries import finished_annotations, frozen_pyramids
from evaluation.inputs import Joined
from evaluation.pyramids.scores import frozen_inputs


def own_annotations(campaign: Campaign) -> QuerySet[PeerAnnotation]:
    """What each person finished alone. An adjudication settles a score, but is no evidence of agreement."""
    pyramids = frozen_pyramids(campaign).filter(topic__is_practice=False)
    return finished_annotations().filter(pyramid__in=pyramids, is_adjudication=False).order_by("pk")


def fingerprint(campaign: Campaign) -> str:
    """The edition tells which summaries count. Rows that come in another order only cost a fresh computation."""
    grades = Judgment.objects.filter(question__in=campaign.questions.all(), is_set_aside=False)
    saves = HandledRequest.objects.filter(user__in=campaign.members.values("user"))
    inputs = [
        # A grade keeps its judge and summary, so the index tells all but its seconds, which only a save changes.
        list(grades.values_list("question", "score").annotate(Joined("id"))),
        saves.aggregate(Max("pk")),
        own_annotations(campaign).aggregate(*map(Joined, ("id", "annotator", "digest", "assisted_by"))),
        list(campaign.questions.values_list("key", "low", "high")),
        list(campaign.members.order_by("pk").values_list("pk", "code", "role")),
        frozen_inputs(campaign),
    ]
    return repr(inputs)
