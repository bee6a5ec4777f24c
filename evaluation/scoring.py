"""Computes and stores scores, family by family, and never hands out a stale one."""

from collections.abc import Callable, Collection, Iterable
from typing import NamedTuple

from annotation.campaigns.models import Campaign, Member
from annotation.errors import InputError
from annotation.history.snapshot import snapshot
from annotation.jobs.actions import path_of, start_job
from annotation.jobs.models import Job
from annotation.jobs.progress import Progress, no_progress
from annotation.version import __version__
from evaluation import judgment_scores, rouge_scores
from evaluation.automatic import scoring as automatic
from evaluation.pyramids import scores as pyramid_scores
from evaluation.score_sets import outcome, publish, stored_scores
from evaluation.signatures import Scores, hash_of


class Family(NamedTuple):
    name: str
    label: str
    signature: Callable[[Campaign], str]  # empty where there is nothing to score
    compute: Callable[[Campaign], Scores]
    lacking: str


def pyramid_signature(campaign: Campaign) -> str:
    inputs = pyramid_scores.fingerprint(campaign)
    practice = campaign.topics.filter(is_practice=True).values_list("key")
    settings = f"pyramid|average:half-up|cap:none{pyramid_scores.settings(campaign)}" if inputs else ""
    return inputs and f"{settings}|duclab:{__version__}|inputs:{hash_of([(inputs,), *practice])}"


def official_pyramid_scores(campaign: Campaign) -> Scores:
    official = set(campaign.topics.official().values_list("pk", flat=True))
    return {
        measure: {cell: value for cell, value in values.items() if cell[0] in official}
        for measure, values in pyramid_scores.compute(campaign).items()
    }


ROUGE = Family("rouge", "ROUGE", rouge_scores.signature, rouge_scores.compute, "no topic has a reference and a peer")
PYRAMID = Family("pyramid", "Pyramids", pyramid_signature, official_pyramid_scores, "no peer has been marked")
STORED = (ROUGE, PYRAMID)
JUDGMENTS = "judgments"
OFFICIAL = (ROUGE.name, PYRAMID.name, JUDGMENTS)
EVERY_FAMILY = (*OFFICIAL, *(family.name for family in automatic.FAMILIES))


def families_named(campaign: Campaign, names: Iterable[str]) -> list[str]:
    """A family goes by its own name or by that of any of its measures."""
    rouge = [*rouge_scores.STANDARD_MEASURES, *campaign.extra_rouge]
    known = {family: family for family in EVERY_FAMILY}
    known |= {f"{measure}{suffix}": ROUGE.name for measure in rouge for suffix in ("", "-r", "-p", "-f")}
    known |= {f"pyramid-{kind}": PYRAMID.name for kind in pyramid_scores.MEASURES}
    known |= {question.key.lower(): JUDGMENTS for question in campaign.questions.all()}
    for family in automatic.FAMILIES:
        known |= {name: family.name for measure in family.measures for name in (measure, measure.removesuffix("-r"))}
    chosen = []
    for name in names:
        if name.lower() not in known:
            raise InputError(f"this campaign has no measure {name!r}. Name some of {', '.join(EVERY_FAMILY)}")
        chosen.append(known[name.lower()])
    return [family for family in EVERY_FAMILY if family in chosen]


class SignedScores(NamedTuple):
    scores: Scores
    signatures: dict[str, str]  # by family
    stale: dict[str, str]  # the signatures that wait to be scored, by the family's label
    stale_automatic: list[str]  # the labels of the automatic families that are out of date


def signed_scores(campaign: Campaign, measures: list[str] | None = None, *, computes: bool = False) -> SignedScores:
    """The current scores; of the official stored ones only these `measures`, if any are named.

    Stale official scores are left out unless it `computes` them. Stale automatic ones always are.
    """
    signed = SignedScores({}, {}, {}, [])

    def add(family: str, signature: str, scores: Scores) -> None:
        if found := {measure: cells for measure, cells in scores.items() if cells}:
            signed.scores.update(found)
            signed.signatures[family] = signature

    with snapshot():
        for family in STORED:
            signature = family.signature(campaign)
            stored = stored_scores(campaign, family.name, signature, measures)
            if stored is None and not computes:
                signed.stale[family.label] = signature
            else:
                add(family.name, signature, family.compute(campaign) if stored is None else stored)
        add(JUDGMENTS, *judgment_scores.signed_scores(campaign))
        for each, signature, is_current in automatic.standings(campaign):
            add(each.name, signature, (is_current and stored_scores(campaign, each.name, signature)) or {})
            if signature and not is_current:
                signed.stale_automatic.append(each.label)
    return signed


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
    inputs = [family.signature(member.campaign) for family in STORED]
    return start_job(member, "Scoring", score_in_background, inputs=inputs)


def score_campaign(
    campaign: Campaign, families: Collection[str] = OFFICIAL, progress: Progress = no_progress, matcher: str = ""
) -> tuple[list[str], Scores]:
    """Returns a line for each family (how much was scored, or why nothing was), and the scores."""
    report, all_scores = [], Scores()
    for family in STORED:
        if family.name not in families:
            continue
        progress(f"Scoring: {family.label}")
        with snapshot():
            signature = family.signature(campaign)
            scores = family.compute(campaign) if signature else {}
        publish(campaign, family.name, signature, scores)
        report.append(outcome(family.label, scores, family.lacking))
        all_scores |= scores
        if family is ROUGE and (doubt := rouge_scores.language_doubt(campaign)):
            report.append(doubt)
    if JUDGMENTS in families:
        with snapshot():
            grades = judgment_scores.signed_scores(campaign)[1]
        report.append(outcome("Judgments", grades, "there are none"))
        all_scores |= grades
    chosen = [family for family in automatic.FAMILIES if family.name in families]
    lines, scores = automatic.score_automatically(campaign, chosen, matcher, progress)
    return report + lines, all_scores | scores


def store_stale_scores(campaign: Campaign, progress: Progress) -> list[str]:
    stale = [each.name for each in STORED if stored_scores(campaign, each.name, each.signature(campaign), []) is None]
    return score_campaign(campaign, stale, progress)[0]


def score_in_background(job: Job, progress: Progress) -> list[str]:
    report = store_stale_scores(job.member.campaign, progress)
    automatic.start_catching_up(job.member)
    return report or ["The scores were up to date."]
