from typing import Any

from django import forms

from annotation.pyramids.models import LONGEST_MATCHER_NAME, MarkingPlan

MATCHERS = {
    "lexical": "lexical: shared words. Quick, and in any language",
    "nli": "nli: a model that also finds paraphrases. Downloaded once",
}


class SuggestionsForm(forms.Form):
    suggests = forms.BooleanField(label="Suggest SCUs to those who build and mark", required=False)
    matcher = forms.ChoiceField(widget=forms.RadioSelect)
    model = forms.RegexField(
        r"^[\w./-]+$",
        label="Another model for nli",
        max_length=LONGEST_MATCHER_NAME - len("nli:"),
        strip=True,
        required=False,
        error_messages={"invalid": "Give the model's name, as in owner/model."},
    )
    unassisted_percent = forms.IntegerField(
        label="Peers kept unassisted, in percent",
        min_value=0,
        max_value=100,
        help_text="They are drawn by lot and marked without suggestions, which shows whether suggestions move the "
        "scores. A peer that is begun stays as it was begun.",
    )

    def __init__(self, data: Any, plan: MarkingPlan, *, may_name_model: bool) -> None:
        """A named model is downloaded and run on the server, so naming one is left to whoever runs that."""
        initial = {name: getattr(plan, name) for name in ("suggests", "matcher", "unassisted_percent")}
        super().__init__(data, initial=initial)
        choices = MATCHERS | {plan.matcher: MATCHERS.get(plan.matcher, plan.matcher)}
        self.fields["matcher"].choices = list(choices.items())  # type: ignore[attr-defined]
        if not may_name_model:
            del self.fields["model"]

    def clean(self) -> None:
        if model := self.cleaned_data.pop("model", ""):
            self.cleaned_data["matcher"] = f"nli:{model}"
