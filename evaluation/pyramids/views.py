from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET

from annotation.campaigns.access import MemberRequest, member_view
from annotation.campaigns.models import Role
from evaluation.pyramids.bias import arms_of, suggestion_effect
from evaluation.pyramids.bias_sample import sample_of


@require_GET
@member_view(Role.ORGANIZER)
def bias(request: MemberRequest) -> HttpResponse:
    peers, left = sample_of(request.campaign)
    if left:
        return render(request, "annotation/pyramids/_comparing.html", {"left": left})
    context = {"arms": arms_of(peers), "effect": suggestion_effect(peers)}
    return render(request, "evaluation/pyramids/_bias.html", context)
