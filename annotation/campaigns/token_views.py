from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from annotation.campaigns.access import MemberRequest, member_view, posted
from annotation.campaigns.links import site_address
from annotation.campaigns.models import Role
from annotation.campaigns.tokens import create_token, revoke_token


class TokenForm(forms.Form):
    name = forms.CharField(label="What it is for", max_length=100, initial="My scripts")


@require_http_methods(["GET", "POST"])
@member_view(Role.ORGANIZER, Role.PARTICIPANT)
def tokens(request: MemberRequest) -> HttpResponse:
    form = TokenForm(posted(request))
    context = {
        "secret": create_token(request.member, form.cleaned_data["name"]) if form.is_valid() else "",
        "form": form,
        "tokens": request.member.api_tokens.order_by("pk"),
        "site_address": site_address(request),
    }
    return render(request, "annotation/campaigns/tokens.html", context)


@require_POST
@member_view(Role.ORGANIZER, Role.PARTICIPANT)
def revoke(request: MemberRequest, token: int) -> HttpResponse:
    revoke_token(request.member, token)
    return redirect("tokens", request.campaign.slug)
