from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods

from annotation.campaigns.models import Member
from duclab.demo.staging import CAST, SLUG


@require_http_methods(["GET", "POST"])
def choose_role(request: HttpRequest) -> HttpResponse:
    members = Member.objects.filter(campaign__slug=SLUG, user__username__in=CAST).select_related("user", "campaign")
    if request.method == "POST":
        login(request, get_object_or_404(members, user__username=request.POST.get("account", "")).user)
        return redirect("campaign", SLUG)
    return render(request, "duclab/demo_sign_in.html", {"cast": CAST, "name": members[0].campaign.name})
