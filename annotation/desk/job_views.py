from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_GET
from django_htmx.http import HttpResponseClientRefresh

from annotation.campaigns.access import MemberRequest, member_view
from annotation.campaigns.models import Role
from annotation.jobs.models import Job


@require_GET
@member_view(Role.ORGANIZER)
def job_page(request: MemberRequest, job: int) -> HttpResponse:
    found = get_object_or_404(Job, pk=job, member__campaign=request.campaign)
    if not request.htmx:
        return render(request, "annotation/desk/job.html", {"job": found})
    if found.has_ended:
        return HttpResponseClientRefresh()
    return render(request, "annotation/desk/_job_progress.html", {"job": found})
