from django.contrib import messages
from django.http import FileResponse, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from annotation.campaigns.access import MemberRequest, member_view, posted
from annotation.campaigns.models import Role
from annotation.history.snapshot import snapshot
from annotation.history.validation import cleaned
from duclab.organizing import releasing
from duclab.organizing.forms import ReleaseForm, SharingForm
from evaluation.releases.differences import differences_from_latest
from evaluation.releases.gaps import gaps_in
from evaluation.results.editions import complete_edition


@require_http_methods(["GET", "POST"])
@member_view(Role.ORGANIZER)
def releases(request: MemberRequest) -> HttpResponse:
    campaign = request.campaign
    earlier = list(campaign.releases.defer("edition", "differences"))
    form = ReleaseForm(len(earlier) + 1, posted(request))
    if form.is_valid():
        releasing.set_sharing(campaign, request.member, **cleaned(SharingForm(request.POST)))
        return redirect("job", campaign.slug, releasing.start_release(request.member, **form.cleaned_data).pk)
    with snapshot():
        edition = complete_edition(campaign)
        context = {
            "has_scores": any(edition.scores.values()),
            "gaps": gaps_in(campaign, edition),
            "differences": earlier and differences_from_latest(request.member, edition),
        }
    chosen = {name: getattr(campaign, name) for name in SharingForm.base_fields}
    sharing = SharingForm(posted(request), initial=chosen)
    context |= {"form": form, "sharing_form": sharing, "releases": earlier[::-1], "number": len(earlier) + 1}
    return render(request, "duclab/releases.html", context)


@require_POST
@member_view(Role.ORGANIZER)
def sharing(request: MemberRequest) -> HttpResponse:
    releasing.set_sharing(request.campaign, request.member, **cleaned(SharingForm(request.POST)))
    messages.success(request, "What participants get is changed, for every version.")
    return redirect("releases", request.campaign.slug)


@require_GET
@member_view(Role.ORGANIZER)
def export(request: MemberRequest) -> FileResponse:
    return releasing.current_download(request.campaign)


@require_GET
@member_view(Role.ORGANIZER, Role.PARTICIPANT)
def release_files(request: MemberRequest, number: int) -> FileResponse:
    return releasing.release_download(request.member, number)
