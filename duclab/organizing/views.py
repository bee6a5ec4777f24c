from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from annotation.campaigns.access import MemberRequest, member_view, posted
from annotation.campaigns.forms import ActivityForm
from annotation.campaigns.models import Campaign, Role
from annotation.errors import InputError
from annotation.formats.names import reading_order
from annotation.history.validation import cleaned
from annotation.jobs.actions import path_of, start_job
from annotation.jobs.models import Job
from annotation.text.phrases import listed
from duclab.organizing import actions
from duclab.organizing.forms import ImportForm, NewCampaignForm, SettingsForm
from duclab.organizing.overview import advice_for, figures_of
from duclab.transfer.importing import import_uploads

JOBS_LISTED = 5


@require_http_methods(["GET", "POST"])
@login_required
def new_campaign(request: HttpRequest) -> HttpResponse:
    if not request.user.is_staff:
        raise PermissionDenied
    form = NewCampaignForm(posted(request))
    if form.is_valid():
        return redirect("overview", actions.start_campaign(form.instance, request.user).slug)
    return render(request, "duclab/new_campaign.html", {"form": form})


@require_GET
@member_view(Role.ORGANIZER)
def overview(request: MemberRequest) -> HttpResponse:
    campaign = request.campaign
    figures, activities = figures_of(campaign), list(campaign.activities.all())
    imports = Job.objects.filter(member__campaign=campaign, function=path_of(import_uploads))
    context = {
        "figures": figures.values(),
        "activities": activities,
        "advice": advice_for(campaign, figures, activities),
        "jobs": imports.order_by("-pk")[:JOBS_LISTED],
    }
    return render(request, "duclab/overview.html", context)


@require_POST
@member_view(Role.ORGANIZER)
def switch_activity(request: MemberRequest, kind: str) -> HttpResponse:
    activity = get_object_or_404(request.campaign.activities, kind=kind)
    chosen = cleaned(ActivityForm(request.POST))
    actions.switch_activity(
        activity, request.member, switched_on=chosen["state"] == "open", deadline=chosen["deadline"]
    )
    return redirect("overview", request.campaign.slug)


@require_POST
@member_view(Role.ORGANIZER)
def approve_topic(request: MemberRequest, topic: int) -> HttpResponse:
    found = get_object_or_404(request.campaign.topics, pk=topic)
    actions.approve_topic(found, request.member, request.POST.get("version", ""))
    messages.success(request, f"Approved {found.identifier}. Its work can now be planned under Assignments.")
    return redirect("topics", request.campaign.slug)


@require_http_methods(["GET", "POST"])
@member_view(Role.ORGANIZER)
def settings(request: MemberRequest) -> HttpResponse:
    # A copy, so that a refused name does not show in the page's frame.
    edited = Campaign.objects.get(pk=request.campaign.pk)
    form = SettingsForm(posted(request), instance=edited)
    if form.is_valid():
        try:
            actions.change_settings(edited, request.member, form.changed_data)
        except InputError as error:
            form.add_error(None, str(error))
        else:
            messages.success(request, "The settings are changed.")
            return redirect("settings", edited.slug)
    return render(request, "duclab/settings.html", {"form": form})


@require_http_methods(["GET", "POST"])
@member_view(Role.ORGANIZER)
def import_page(request: MemberRequest) -> HttpResponse:
    form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
    if form.is_valid():
        files = sorted(form.cleaned_data["uploads"], key=lambda file: reading_order(file.name))
        title = f"Import of {listed([file.name for file in files], most=2)}"
        return redirect("job", request.campaign.slug, start_job(request.member, title, import_uploads, files).pk)
    return render(request, "duclab/import.html", {"form": form})
