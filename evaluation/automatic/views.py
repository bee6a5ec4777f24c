from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from annotation.campaigns.access import MemberRequest, member_view
from annotation.campaigns.models import Role
from annotation.errors import InputError
from annotation.pyramids.models import LONGEST_MATCHER_NAME, MarkingPlan
from annotation.text.matching import check_matcher
from evaluation.automatic import scoring
from evaluation.measures.basic_elements import parser_lack


class MatcherForm(forms.Form):
    matcher = forms.CharField(
        max_length=LONGEST_MATCHER_NAME,
        help_text="lexical takes seconds and downloads nothing. nli, or nli:MODEL, downloads an entailment model and "
        "takes a second or two for each summary.",
        widget=forms.TextInput({"list": "matchers", "autocomplete": "off", "spellcheck": "false"}),
    )


@require_http_methods(["GET", "POST"])
@member_view(Role.ORGANIZER)
def automatic(request: MemberRequest) -> HttpResponse:
    campaign, asked = request.campaign, request.POST.get("family")
    pyramids, elements = scoring.standings(campaign)
    form = MatcherForm(
        request.POST if asked == pyramids.family.name else None,
        initial={"matcher": pyramids.matcher or MarkingPlan.of(campaign).matcher},
    )
    if asked == elements.family.name:
        scoring.start_scoring(request.member, [elements.family])
        return redirect(request.path)
    if form.is_valid():
        try:
            check_matcher(form.cleaned_data["matcher"], campaign.language)
        except InputError as error:
            form.add_error("matcher", str(error))
        else:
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
