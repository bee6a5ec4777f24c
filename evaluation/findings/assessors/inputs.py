"""What tells that the assessors' work has changed. Asked on every visit, so it loads no arithmetic."""

from django.db.models import Count, F, Max, QuerySet, Sum

from annotation.campaigns.models import Campaign
from annotation.judging.models import Judgment
from annotation.pyramids.models import PeerAnnotation
from annotation.pyramids.queries import finished_annotations, frozen_pyramids
from evaluation.pyramids.scores import frozen_inputs


def own_annotations(campaign: Campaign) -> QuerySet[PeerAnnotation]:
    """What each person finished alone. An adjudication settles a score, but is no evidence of agreement."""
    pyramids = frozen_pyramids(campaign).filter(topic__is_practice=False)
    return finished_annotations().filter(pyramid__in=pyramids, is_adjudication=False).order_by("pk")


def official_judgments(campaign: Campaign) -> QuerySet[Judgment]:
    return Judgment.objects.of(campaign).filter(summary__topic__is_practice=False)


def fingerprint(campaign: Campaign) -> str:
    # The edition signs each summary's mean grade. These sums add who gave which, and how fast.
    grades = official_judgments(campaign).values_list("member", "question").order_by("member", "question")
    sums = Count("pk"), Max("pk"), Sum("score"), Sum("seconds")
    inputs = [
        grades.annotate(*sums, weighted=Sum(F("score") * F("summary"))),
        campaign.questions.values_list("key", "low", "high"),
        campaign.members.order_by("pk").values_list("pk", "code", "role"),
        frozen_inputs(campaign),
        own_annotations(campaign).values_list("pk", "annotator", "digest", "assisted_by"),
    ]
    return repr([list(rows) for rows in inputs])
