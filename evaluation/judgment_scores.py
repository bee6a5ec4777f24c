"""Each question's grades, as the mean over assessors."""

from collections import defaultdict
from statistics import fmean

from annotation.campaigns.models import Campaign
from annotation.judging.models import Judgment, JudgmentQuerySet
from annotation.version import __version__
from evaluation.signatures import Scores, hash_of


def official(campaign: Campaign) -> JudgmentQuerySet:
    return Judgment.objects.of(campaign).filter(summary__topic__is_practice=False)


def signature(campaign: Campaign) -> str:
    fields = ("summary__topic__key", "summary__summarizer__code", "question__key", "score")
    rows = list(official(campaign).values_list(*fields))
    return f"judgments|mean:assessors|duclab:{__version__}|inputs:{hash_of(rows)}" if rows else ""


def compute(campaign: Campaign) -> Scores:
    rows = official(campaign).values_list("question__key", "summary__topic", "summary__summarizer", "score")
    grades = defaultdict(list)
    for key, topic, summarizer, score in rows.order_by("question"):
        grades[key, topic, summarizer].append(score)
    scores: Scores = defaultdict(dict)
    for (key, topic, summarizer), given in grades.items():
        scores[key][topic, summarizer] = fmean(given)
    return dict(scores)
