"""Automatic scores can take an hour, so they are computed when asked for and from then on kept up to date."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from annotation.campaigns.models import Campaign, Member
from annotation.errors import InputError
from annotation.history.snapshot import snapshot
from annotation.jobs.actions import path_of, start_job
from annotation.jobs.models import Job
from annotation.jobs.progress import Progress, no_progress
from annotation.pyramids.models import MarkingPlan
from annotation.text.matching import check_matcher
from annotation.version import __version__
from evaluation.automatic import elements, pyramids
from evaluation.inputs import texts_hash
from evaluation.measures.basic_elements import MODES, parser_lack
from evaluation.pyramids.scores import frozen_inputs
from evaluation.score_sets import outcome, publish
from evaluation.signatures import Scores, hash_of


class AutomaticFamily(NamedTuple):
    name: str
    label: str
    measures: tuple[str, ...]
    read: Callable[[Campaign], elements.ElementScoring | pyramids.PyramidScoring]


PYRAMID_AUTO = AutomaticFamily(
    pyramids.FAMILY, "Automatic pyramids", (pyramids.ON_PYRAMID, pyramids.ON_DRAFT), pyramids.PyramidScoring
)
BASIC_ELEMENTS = AutomaticFamily(elements.FAMILY, "Basic Elements", tuple(MODES), elements.ElementScoring)
FAMILIES = (PYRAMID_AUTO, BASIC_ELEMENTS)


class Standing(NamedTuple):
    family: AutomaticFamily
    signature: str  # of the stored scores; empty if they were never asked for
    is_current: bool

    @property
    def is_stale(self) -> bool:
        return bool(self.signature) and not self.is_current


def inputs_of(campaign: Campaign) -> dict[str, str]:
    """How each family's signature ends. It needs no model, so a host without one can tell what is current."""
    texts = (campaign.language, texts_hash(campaign))
    hashes = {PYRAMID_AUTO.name: hash_of([texts, frozen_inputs(campaign)]), BASIC_ELEMENTS.name: hash_of([texts])}
    return {name: f"|duclab:{__version__}|inputs:{inputs}" for name, inputs in hashes.items()}


def standings(campaign: Campaign) -> list[Standing]:
    stored = campaign.score_sets.filter(family__in=[family.name for family in FAMILIES])
    signatures = dict(stored.values_list("family", "signature"))
    inputs = inputs_of(campaign) if signatures else {}
    return [
        Standing(family, signature, signature.endswith(inputs[family.name]))
        if (signature := signatures.get(family.name))
        else Standing(family, "", False)
        for family in FAMILIES
    ]


def usual_matcher(campaign: Campaign) -> str:
    """That of the stored scores, so that they never change their kind unasked. At first that of the suggestions."""
    signature = campaign.score_sets.filter(family=PYRAMID_AUTO.name).values_list("signature", flat=True).first()
    return pyramids.matcher_in(signature or "") or MarkingPlan.of(campaign).matcher


def lack_of(family: AutomaticFamily, matcher: str, language: str) -> str:
    """Why this host cannot compute the family, or nothing if it can."""
    if family is BASIC_ELEMENTS:
        return parser_lack(language)
    try:
        check_matcher(matcher, language)
    except InputError as error:
        return f"their matcher cannot run here. {error}"
    return ""


def score_automatically(
    campaign: Campaign, families: Iterable[AutomaticFamily], matcher: str = "", progress: Progress = no_progress
) -> tuple[list[str], Scores]:
    """Returns a line for each family, and the scores."""
    report, all_scores = [], Scores()
    for family in families:
        matcher = matcher or usual_matcher(campaign)
        label = f"{family.label} ({matcher})" if family is PYRAMID_AUTO else family.label
        if lack := lack_of(family, matcher, campaign.language):
            report.append(f"{label}: left out, as {lack}")
            continue
        with snapshot():
            campaign.refresh_from_db()
            inputs, scoring = inputs_of(campaign)[family.name], family.read(campaign)
        settings, scores = scoring.run(matcher, progress)
        publish(campaign, family.name, f"{family.name}|automatic|{settings}{inputs}", scores)
        report.append(outcome(label, scores, "no topic has a reference and a peer"))
        all_scores |= scores
    return report, all_scores


def stale_families(campaign: Campaign) -> list[AutomaticFamily]:
    return [each.family for each in standings(campaign) if each.is_stale]


def bring_up_to_date(campaign: Campaign, progress: Progress = no_progress) -> list[str]:
    return score_automatically(campaign, stale_families(campaign), progress=progress)[0]


def latest_job(campaign: Campaign) -> Job | None:
    return Job.objects.filter(member__campaign=campaign, function=path_of(score_with_models)).last()


def start_scoring(member: Member, families: Iterable[AutomaticFamily], matcher: str = "") -> Job:
    """The job that waits to do the same already, or a new one."""
    arguments = {"families": [family.name for family in families], "matcher": matcher}
    job = latest_job(member.campaign)
    if job and job.state == Job.State.WAITING and job.arguments == arguments:
        return job
    return start_job(member, "Automatic scoring", score_with_models, (), **arguments)


def start_catching_up(member: Member) -> None:
    if stale := stale_families(member.campaign):
        start_scoring(member, stale)


def score_with_models(job: Job, progress: Progress) -> list[str]:
    families = [family for family in FAMILIES if family.name in job.arguments["families"]]
    return score_automatically(job.member.campaign, families, job.arguments["matcher"], progress)[0]
