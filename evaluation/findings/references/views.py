from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import urlencode
from django.views.decorators.http import require_POST

from annotation.campaigns.access import MemberRequest, member_view
from annotation.campaigns.models import Role
from annotation.errors import InputError
from evaluation.findings.references.inputs import BudgetForm, set_budget


@require_POST
@member_view(Role.ORGANIZER)
def budget(request: MemberRequest) -> HttpResponse:
    form = BudgetForm(request.POST)
    if not form.is_valid():
        raise InputError(" ".join(f"{field.label}: {field.errors[0]}" for field in form if field.errors))
    set_budget(form.cleaned_data, request.member)
    page = reverse("finding", args=[request.campaign.slug, "references"])
    return redirect(f"{page}?{urlencode({'measure': request.POST.get('measure', '')})}")
