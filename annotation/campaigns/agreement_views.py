from django.contrib import messages
from django.db.models import Prefetch
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_GET, require_POST

from annotation.campaigns.access import MemberRequest, member_view
from annotation.campaigns.agreement import Acceptance, accept_agreement, current_agreement
from annotation.campaigns.models import Role


@require_GET
@member_view(*Role)
def agreement(request: MemberRequest) -> HttpResponse:
    current = current_agreement(request.campaign)
    context = {"agreement": current, "acceptance": request.member.acceptances.filter(agreement=current).first()}
    return render(request, "annotation/campaigns/agreement.html", context)


@require_POST
@member_view(Role.PARTICIPANT)
def accept(request: MemberRequest, number: int) -> HttpResponse:
    accept_agreement(request.member, number)
    messages.success(request, "You have accepted the data-use agreement.")
    return redirect("campaign", request.campaign.slug)


@require_GET
@member_view(Role.ORGANIZER)
def acceptances(request: MemberRequest) -> HttpResponse:
    accepted = Prefetch("acceptances", Acceptance.objects.select_related("member__team", "member__user").order_by("pk"))
    wordings = request.campaign.agreements.select_related("author").prefetch_related(accepted).order_by("-number")
    return render(request, "annotation/campaigns/acceptances.html", {"wordings": wordings})
