from typing import Any

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from annotation.campaigns.access import MemberRequest, member_view
from annotation.campaigns.models import Campaign, Role
from annotation.errors import InputError
from annotation.pyramids.models import MarkingPlan
from annotation.pyramids.suggesting.forms import MATCHERS
from annotation.text.matching import check_matcher
from evaluation.automatic import scoring
from evaluation.measures.basic_elements import parser_lack


class MatcherForm(forms.Form):
    matcher = forms.ChoiceField(widget=forms.RadioSelect, help_text="nli takes a second or two for each summary.")

    def __init__(self, data: Any, campaign: Campaign) -> None:
        """Another model is offered only once whoever runs the server has named it."""
        self.language, planned = campaign.language, MarkingPlan.of(campaign).matcher
        usual = scoring.usual_matcher(campaign)
        super().__init__(data, initial={"matcher": usual})
        choices = {name: MATCHERS.get(name, name) for name in (*MATCHERS, planned, usual)}
        self.fields["matcher"].choices = list(choices.items())  # type: ignore[attr-defined]

    def clean_matcher(self) -> str:
        try:
            check_matcher(self.cleaned_data["matcher"], self.language)
        except InputError as error:
            raise forms.ValidationError(str(error)) from error
        return str(self.cleaned_data["matcher"])


@require_http_methods(["GET", "POST"])
@member_view(Role.ORGANIZER)
def automatic(request: MemberRequest) -> HttpResponse:
    campaign, asked = request.campaign, request.POST.get("family")
    pyramids, elements = scoring.standings(campaign)
    form = MatcherForm(request.POST if asked == pyramids.family.name else None, campaign)
    if asked == elements.family.name:
        scoring.start_scoring(request.member, [elements.family])
        return redirect(request.path)
    if form.is_valid():
        scoring.start_scoring(request.member, [pyramids.family], form.cleaned_data["matcher"])
        return redirect(request.path)
    context = {
        "form": form,
        "pyramids": pyramids,
        "elements": elements,
        "parser_lack": parser_lack(campaign.language),
        "job": scoring.latest_job(campaign),
    }
    return render(request, "evaluation/automatic/automatic.html", context)
