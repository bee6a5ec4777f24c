from io import BytesIO

from django.db.models import Avg, Count
from django.http import FileResponse, Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from annotation.campaigns.access import MemberRequest, member_view
from annotation.campaigns.models import Role
from annotation.jobs.actions import path_of
from annotation.jobs.models import Job
from annotation.summaries.models import Summary
from summarizers.actions import start_run, write_run
from summarizers.forms import RunForm
from summarizers.models import Recipe
from summarizers.reading import Bases
from summarizers.sources import traced_lines
from summarizers.systems.interface import Option
from summarizers.systems.registry import entries, usable_systems
from summarizers.training import start_training, train_on_campaign

JOBS_LISTED = 3


@require_GET
@member_view(Role.ORGANIZER)
def systems(request: MemberRequest) -> HttpResponse:
    campaign = request.campaign
    jobs = Job.objects.filter(member__campaign=campaign, function__in=map(path_of, (write_run, train_on_campaign)))
    unended = [Job.State.WAITING, Job.State.RUNNING]
    recipes = list(Recipe.objects.filter(run__campaign=campaign).select_related("run").order_by("pk"))
    context = {
        "jobs": [*jobs.filter(state__in=unended), *jobs.exclude(state__in=unended).order_by("-pk")[:JOBS_LISTED]],
        "systems": [
            (name, system, [recipe for recipe in recipes if recipe.run.system == name])
            for name, system in usable_systems().items()
        ],
        "has_references": Summary.objects.of(campaign).filter(is_reference=True).exists(),
        "weights": campaign.weights.defer("content").order_by("-pk"),
    }
    return render(request, "summarizers/systems.html", context)


@require_http_methods(["GET", "POST"])
@member_view(Role.ORGANIZER)
def add_run(request: MemberRequest, system: str) -> HttpResponse:
    if system not in entries():
        raise Http404
    form = RunForm(request, system)
    if form.is_valid():
        start_run(request.member, form.recipe())
        return redirect("systems", request.campaign.slug)
    return render(request, "summarizers/add_run.html", {"form": form})


@require_GET
@member_view(Role.ORGANIZER)
def sources(request: MemberRequest, run: int) -> HttpResponse:
    recipe = recipe_of(request, run)
    bases = Bases(request.campaign)
    topics = list(bases.of_topics)
    topic = next((each for each in topics if request.GET.get("topic", each.key) == each.key), None)
    if topic is None:
        raise Http404
    extract, place = recipe.extracts.filter(topic=topic).first(), topics.index(topic)
    context = {
        "recipe": recipe,
        "options": {name: Option.shown(value) for name, value in sorted(recipe.options.items())},
        "due": len(bases.due(recipe)) if recipe.reads_references or not recipe.run.is_withdrawn else 0,
        "bound": recipe.extracts.filter(topic__is_practice=False).aggregate(mean=Avg("bound"), topics=Count("bound")),
        "topics": topics,
        "topic": topic,
        "previous": topics[place - 1],
        "next": topics[(place + 1) % len(topics)],
        "extract": extract,
        "lines": traced_lines(extract) if extract else [],
    }
    return render(request, "summarizers/sources.html", context)


@require_POST
@member_view(Role.ORGANIZER)
def update_run(request: MemberRequest, run: int) -> HttpResponse:
    start_run(request.member, recipe_of(request, run))
    return redirect("systems", request.campaign.slug)


def recipe_of(request: MemberRequest, run: int) -> Recipe:
    recipes = Recipe.objects.select_related("run", "weights__campaign").defer("weights__content")
    return get_object_or_404(recipes, run__campaign=request.campaign, run=run)


@require_POST
@member_view(Role.ORGANIZER)
def train(request: MemberRequest) -> HttpResponse:
    start_training(request.member)
    return redirect("systems", request.campaign.slug)


@require_GET
@member_view(Role.ORGANIZER)
def weights_file(request: MemberRequest, weights: int) -> FileResponse:
    found = get_object_or_404(request.campaign.weights, pk=weights)
    name = f"{request.campaign.slug}-{found.created_at:%Y-%m-%d}.weights"
    return FileResponse(BytesIO(found.content), as_attachment=True, filename=name)
