from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_GET

from annotation.campaigns.access import MemberRequest, member_view
from annotation.campaigns.models import Role

HOME_PAGES = {Role.ORGANIZER: "overview", Role.ASSESSOR: "desk", Role.PARTICIPANT: "submission"}


@require_GET
@member_view(*Role)
def campaign_home(request: MemberRequest) -> HttpResponse:
    return redirect(HOME_PAGES[Role(request.member.role)], request.campaign.slug)
