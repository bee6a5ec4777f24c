from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET

from annotation.campaigns.access import MemberRequest, member_view
from annotation.campaigns.models import Role
from annotation.history.snapshot import snapshot
from evaluation.pyramids.bias import arms_of, marked_peers, suggestion_effect


@require_GET
@member_view(Role.ORGANIZER)
def bias(request: MemberRequest) -> HttpResponse:
    with snapshot():
        peers = marked_peers(request.campaign)
    context = {"arms": arms_of(peers), "effect": suggestion_effect(peers)}
    return render(request, "evaluation/pyramids/_bias.html", context)
