"""Built-in summarizers as runs of a campaign."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from django.db import transaction

from annotation.campaigns.models import Campaign, Member
from annotation.errors import InputError
from annotation.history.actions import record
from annotation.jobs.actions import conclude, path_of, start_job
from annotation.jobs.models import Job
from annotation.jobs.progress import Progress, no_progress
from annotation.summaries.actions import NewText, fill_left_out_topics, store_summaries
from annotation.summaries.models import Summarizer
from annotation.summaries.runs.actions import random_number
from annotation.summaries.runs.models import BASELINE_NUMBER, ORACLE
from annotation.text.phrases import counted, listed
from summarizers.models import Extract, Recipe
from summarizers.reading import Bases
from summarizers.systems.interface import Option, Value
from summarizers.systems.registry import system_named
from summarizers.writing import extracts_for

LEAD, LEAD_NAME = "lead", "Lead baseline"


@transaction.atomic
def complete_runs(campaign: Campaign) -> None:
    """Gives every run a summary of every approved topic, adding the lead baseline if the campaign wants it."""
    campaign.lock()
    is_free = not campaign.summarizers.filter(code=BASELINE_NUMBER).exists()
    if campaign.has_lead_baseline and is_free and campaign.topics.approved().exists():
        Recipe.objects.create(run=campaign.summarizers.create(code=BASELINE_NUMBER, system=LEAD, name=LEAD_NAME))
    extend_built_in_runs(campaign)
    fill_left_out_topics(campaign)


@transaction.atomic
def extend_built_in_runs(campaign: Campaign) -> None:
    """Brings built-in runs up to date with the topics. Only the lead baseline is quick enough to wait for."""
    recipes = Recipe.objects.filter(run__campaign=campaign, run__is_withdrawn=False).select_related("run", "added_by")
    if not recipes:
        return
    bases = Bases(campaign)
    for recipe in recipes:
        if not (due := bases.due(recipe)):
            continue
        if recipe.run.system == LEAD:
            store_extracts(recipe, extracts_for(campaign, recipe, due, no_progress).extracts, by=None)
        elif recipe.added_by:
            transaction.on_commit(partial(start_run, recipe.added_by, recipe))


def new_recipe(system: str, options: Mapping[str, Value], **weights: Any) -> Recipe:
    found = system_named(system)
    run = Summarizer(system=system, is_withdrawn=system == ORACLE)
    recipe = Recipe(run=run, options=found.settle(options), **weights)
    changed = [each.name for each in found.options if recipe.options[each.name] != each.default]
    details = [f"{name} {Option.shown(recipe.options[name])}" for name in changed]
    details += ["cross-validated"] * recipe.is_cross_validated + ["own weights"] * bool(recipe.weights_id)
    run.name = LEAD_NAME if system == LEAD else f"{system} ({', '.join(details)})" if details else system
    return recipe


def start_run(by: Member, recipe: Recipe) -> Job:
    """Adds a run in the background or, if the campaign has one of this recipe, brings that up to date."""
    arguments = {
        "system": recipe.run.system,
        "options": recipe.options,
        "weights_id": recipe.weights_id,
        "is_cross_validated": recipe.is_cross_validated,
    }
    waiting = Job.objects.filter(member__campaign=by.campaign_id, function=path_of(write_run), state=Job.State.WAITING)
    same = next((job for job in waiting if job.arguments == arguments), None)
    return same or start_job(by, f"Run of {recipe.run.name}", write_run, **arguments)


def write_run(job: Job, progress: Progress) -> list[str]:
    campaign, wanted = job.member.campaign, new_recipe(**job.arguments)
    recipe = stored_like(campaign, wanted) or wanted
    if recipe.run.is_withdrawn and not recipe.reads_references:
        raise InputError(f"This is peer {recipe.run.code}, which was withdrawn. Restore it under Runs.")
    due = Bases(campaign).due(recipe)
    if not due and recipe.pk is None:
        raise InputError("No topic has a reference yet." if recipe.reads_references else "No topic is approved yet.")
    extracts, remarks = extracts_for(campaign, recipe, due, progress)
    with transaction.atomic():
        campaign.lock()
        campaign.refresh_from_db()
        recipe = stored_like(campaign, wanted) or store_recipe(wanted, job.member)
        still_due = Bases(campaign).due(recipe) if recipe.reads_references or not recipe.run.is_withdrawn else {}
        current = [extract for extract in extracts if still_due.get(extract.topic) == extract.basis]
        store_extracts(recipe, current, job.member)
        fill_left_out_topics(campaign)
        conclude(job, report := report_on(recipe, current) + remarks)
        if len(current) < len(still_due):  # topics came or changed meanwhile
            transaction.on_commit(partial(start_run, job.member, recipe))
    return report


def stored_like(campaign: Campaign, wanted: Recipe) -> Recipe | None:
    alike = Recipe.objects.select_related("run").filter(
        run__campaign=campaign,
        run__system=wanted.run.system,
        weights=wanted.weights_id,
        is_cross_validated=wanted.is_cross_validated,
    )
    defaults = system_named(wanted.run.system).settle({})  # a newer version of the system may have more options
    return next((recipe for recipe in alike if defaults | recipe.options == wanted.options), None)


def store_recipe(recipe: Recipe, by: Member) -> Recipe:
    """The oracle is withdrawn from the start, which keeps it out of judging, results, releases and exports."""
    run, campaign = recipe.run, by.campaign
    own_code = {LEAD: BASELINE_NUMBER, ORACLE: ORACLE}.get(run.system)
    is_free = not campaign.summarizers.filter(code__iexact=own_code or "").exists()
    run.campaign, run.code = campaign, own_code if own_code and is_free else random_number(campaign)
    run.save()
    recipe.run, recipe.added_by = run, by
    recipe.save()
    record(run, by, "add", system=run.system, options=recipe.options)
    return recipe


def store_extracts(recipe: Recipe, extracts: list[Extract], by: Member | None) -> None:
    # Locked first, so that nobody marks a text between this look and its replacement.
    summaries = recipe.run.summaries.current().select_for_update().values_list("topic", "is_marked")
    marked = {topic for topic, is_marked in summaries if is_marked}
    extracts = [extract for extract in extracts if extract.topic_id not in marked]
    for extract in extracts:
        extract.recipe = recipe
    recipe.extracts.filter(topic__in=[extract.topic_id for extract in extracts]).delete()
    Extract.objects.bulk_create(extracts)
    if not recipe.reads_references:
        store_summaries([NewText(extract.topic, recipe.run, extract.text) for extract in extracts], by)


def report_on(recipe: Recipe, extracts: list[Extract]) -> list[str]:
    name = f"The {recipe.run.name}" if recipe.reads_references else f"Peer {recipe.run.code}, {recipe.run.name},"
    if not extracts:
        return [f"{name} was already up to date."]
    report = [f"{name} has summarized {counted(len(extracts), 'topic')}."]
    if empty := [extract.topic.identifier for extract in extracts if not extract.lines]:
        report.append(f"There was no text to summarize for {listed(empty)}.")
    return report
