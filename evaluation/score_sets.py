"""Stores a family's scores under its signature, and reads them back only under the same."""

from django.db import transaction

from annotation.campaigns.models import Campaign
from annotation.text.phrases import counted
from evaluation.models import ScoreSet
from evaluation.signatures import Scores, packed, unpacked


def stored_scores(campaign: Campaign, family: str, signature: str, measures: list[str] | None = None) -> Scores | None:
    """The family's scores, or some measures of them. None if they must be computed first."""
    current = campaign.score_sets.filter(family=family, signature=signature)
    if signature and not current.exists():
        return None
    chosen = current if measures is None else current.filter(measure__in=measures)
    return {measure: cells for measure, rows in chosen.values_list("measure", "rows") if (cells := unpacked(rows))}


def publish(campaign: Campaign, family: str, signature: str, scores: Scores) -> None:
    # An empty set notes that these inputs were scored and gave nothing.
    sets = [
        ScoreSet(campaign=campaign, family=family, measure=measure, signature=signature, rows=packed(cells))
        for measure, cells in (scores or {f"{family} (none)": {}}).items()
    ]
    with transaction.atomic():
        campaign.lock()
        campaign.score_sets.filter(family=family).delete()
        ScoreSet.objects.bulk_create(sets)


def outcome(label: str, scores: Scores, lacking: str) -> str:
    scored = len(set().union(*scores.values()))
    return (
        f"{label}: scored {counted(scored, 'summary', 'summaries')}." if scored else f"{label}: left out, as {lacking}."
    )
