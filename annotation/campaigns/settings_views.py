from django.contrib import messages
from django.forms import model_to_dict
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from annotation.campaigns.access import MemberRequest, member_view, posted
from annotation.campaigns.agreement import current_agreement, set_agreement
from annotation.campaigns.applications import public_page_of, set_public_page
from annotation.campaigns.forms import AgreementForm, PublicPageForm
from annotation.campaigns.links import site_address
from annotation.campaigns.mail import can_mail
from annotation.campaigns.models import Role


@require_http_methods(["GET", "POST"])
@member_view(Role.ORGANIZER)
def joining(request: MemberRequest) -> HttpResponse:
    campaign = request.campaign
    page, agreement = public_page_of(campaign), current_agreement(campaign)
    page_form = PublicPageForm(posted(request), initial=model_to_dict(page))
    agreement_form = AgreementForm(posted(request), initial={"text": agreement and agreement.text})
    if page_form.is_valid() and agreement_form.is_valid():
        set_public_page(campaign, request.member, **page_form.cleaned_data)
        if agreement_form.has_changed():
            set_agreement(campaign, request.member, agreement_form.cleaned_data["text"])
        messages.success(request, "The settings are changed.")
        return redirect("joining-settings", campaign.slug)
    context = {
        "page": page,
        "page_form": page_form,
        "agreement": agreement,
        "agreement_form": agreement_form,
        "site_address": site_address(request),
        "can_mail": can_mail(),
    }
    return render(request, "annotation/campaigns/settings.html", context)
