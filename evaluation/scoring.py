"""Computes and stores scores, family by family, and never hands out a stale one."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from django.db import transaction

from annotation.campaigns.models import Campaign, Member
from annotation.errors import InputError
from annotation.history.snapshot import snapshot
from annotation.jobs.actions import path_of, start_job
from annotation.jobs.models import Job
from annotation.jobs.progress import Progress, no_progress
from annotation.text.phrases import counted
from annotation.version import __version__
from evaluation import judgment_scores, rouge_scores
from evaluation.models import ScoreSet
from evaluation.pyramids import scores as pyramid_scores
from evaluation.signatures import Scores, as_rows, from_rows, hash_of


class Family(NamedTuple):
    name: str
    label: str
    signature: Callable[[Campaign], str]  # empty where there is nothing to score
    compute: Callable[[Campaign], Scores]
    lacking: str


def pyramid_signature(campaign: Campaign) -> str:
    inputs = pyramid_scores.fingerprint(campaign)
    practice = campaign.topics.filter(is_practice=True).values_list("key")
    return inputs and f"pyramid|average:half-up|cap:none|duclab:{__version__}|inputs:{hash_of([(inputs,), *practice])}"


def official_pyramid_scores(campaign: Campaign) -> Scores:
    official = set(campaign.topics.official().values_list("pk", flat=True))
    return {
        measure: {cell: value for cell, value in values.items() if cell[0] in official}
        for measure, values in pyramid_scores.compute(campaign).items()
    }


ROUGE = Family("rouge", "ROUGE", rouge_scores.signature, rouge_scores.compute, "no topic has a reference and a peer")
PYRAMID = Family("pyramid", "Pyramids", pyramid_signature, official_pyramid_scores, "no peer has been marked")
JUDGMENTS = Family("judgments", "Judgments", judgment_scores.signature, judgment_scores.compute, "there are none")
FAMILIES = (ROUGE, PYRAMID, JUDGMENTS)


def families_named(campaign: Campaign, names: Iterable[str]) -> list[Family]:
    """A family goes by its own name or by that of any of its measures."""
    rouge = [*rouge_scores.STANDARD_MEASURES, *campaign.extra_rouge]
    known = {family.name: family for family in FAMILIES}
    known |= {f"{measure}{suffix}": ROUGE for measure in rouge for suffix in ("", "-r", "-p", "-f")}
    known |= {f"pyramid-{kind}": PYRAMID for kind in pyramid_scores.MEASURES}
    known |= {question.key.lower(): JUDGMENTS for question in campaign.questions.all()}
    chosen = []
    for name in names:
        if name.lower() not in known:
            raise InputError(f"this campaign has no measure {name!r}. Name rouge, pyramid or judgments")
        chosen.append(known[name.lower()])
    return [family for family in FAMILIES if family in chosen]


def stored_scores(
    campaign: Campaign, family: Family, signature: str, measures: list[str] | None = None
) -> Scores | None:
    """The family's scores, or some measures of them. None if they must be computed first."""
    current = campaign.score_sets.filter(family=family.name, signature=signature)
    if signature and not current.exists():
        return None
    chosen = current if measures is None else current.filter(measure__in=measures)
    return {measure: from_rows(rows) for measure, rows in chosen.values_list("measure", "rows") if rows}


def current_scores(campaign: Campaign) -> tuple[Scores, dict[str, str]]:
    """Every score, computed afresh where the stored ones are stale, and each family's signature."""
    scores: Scores = {}
    signatures = {}
    for family in FAMILIES:
        if signature := family.signature(campaign):
            stored = stored_scores(campaign, family, signature)
            scores |= family.compute(campaign) if stored is None else stored
            signatures[family.name] = signature
    return scores, signatures


def latest_scoring(campaign: Campaign) -> Job | None:
    return Job.objects.filter(member__campaign=campaign, function=path_of(score_in_background)).last()


def scoring_of(campaign: Campaign, signatures: Iterable[str]) -> Job | None:
    """The job at work now, or the last one if it ended on these very inputs."""
    job = latest_scoring(campaign)
    return job if job and (not job.has_ended or set(signatures) <= set(job.arguments["inputs"])) else None


def start_scoring(member: Member) -> Job:
    """The job that is scoring already, or a new one."""
    job = latest_scoring(member.campaign)
    if job and not job.has_ended:
        return job
    inputs = [family.signature(member.campaign) for family in FAMILIES]
    return start_job(member, "Scoring", score_in_background, inputs=inputs)


def score_campaign(
    campaign: Campaign, families: Iterable[Family] = FAMILIES, progress: Progress = no_progress
) -> tuple[list[str], Scores]:
    """Returns a line for each family (how much was scored, or why nothing was), and the scores."""
    report, all_scores = [], Scores()
    for family in families:
        progress(f"Scoring: {family.label}")
        with snapshot():
            signature = family.signature(campaign)
            scores = family.compute(campaign) if signature else {}
        publish(campaign, family, signature, scores)
        scored = len(set().union(*scores.values()))
        outcome = f"scored {counted(scored, 'summary', 'summaries')}" if scored else f"left out, as {family.lacking}"
        report.append(f"{family.label}: {outcome}.")
        all_scores |= scores
        if family is ROUGE and (doubt := rouge_scores.language_doubt(campaign)):
            report.append(doubt)
    return report, all_scores


def score_in_background(job: Job, progress: Progress) -> list[str]:
    campaign = job.member.campaign
    stale = [family for family in FAMILIES if stored_scores(campaign, family, family.signature(campaign), []) is None]
    return score_campaign(campaign, stale, progress)[0] or ["The scores were up to date."]


def publish(campaign: Campaign, family: Family, signature: str, scores: Scores) -> None:
    # An empty set notes that these inputs were scored and gave nothing.
    sets = [
        ScoreSet(
            campaign=campaign,
            family=family.name,
            measure=measure,
            signature=signature,
            rows=as_rows(cells),
        )
        for measure, cells in (scores or {f"{family.name} (none)": {}}).items()
    ]
    with transaction.atomic():
        campaign.lock()
        campaign.score_sets.filter(family=family.name).delete()
        ScoreSet.objects.bulk_create(sets)
