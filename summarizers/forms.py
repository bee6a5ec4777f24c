from typing import Any

from django import forms

from annotation.campaigns.access import MemberRequest, posted
from summarizers.actions import new_recipe
from summarizers.models import Recipe
from summarizers.systems.cross_validation import FOLDS
from summarizers.systems.interface import Option
from summarizers.systems.registry import system_named
from summarizers.systems.weights_file import shipped_file
from summarizers.training import weights_open_to

DEFAULT, CROSS_VALIDATED = "default", "cross-validated"


def field_for(option: Option) -> forms.Field:
    common: dict[str, Any] = {"initial": option.default, "help_text": option.help}
    common["label"] = option.name.replace("_", " ").replace("-", " ").capitalize()
    if isinstance(option.default, bool):
        return forms.BooleanField(required=False, **common)
    if isinstance(option.default, str):
        return forms.ChoiceField(choices=[(choice, choice) for choice in option.choices], **common)
    if isinstance(option.default, int):
        return forms.IntegerField(min_value=int(option.low), max_value=int(option.high), **common)
    return forms.FloatField(min_value=option.low, max_value=option.high, **common)


class RunForm(forms.Form):
    def __init__(self, request: MemberRequest, name: str) -> None:
        super().__init__(posted(request))
        self.name, self.system = name, system_named(name)
        self.fields |= {f"option-{option.name}": field_for(option) for option in self.system.options}
        if self.system.learning:
            choices = self.weights_choices(request)
            self.fields["weights"] = forms.ChoiceField(
                choices=choices,
                initial=choices[0][0],
                widget=forms.RadioSelect,
                help_text="A system never summarizes a topic whose documents it was trained on.",
            )

    def weights_choices(self, request: MemberRequest) -> list[tuple[str, str]]:
        others = weights_open_to(request.user).exclude(campaign=request.campaign)
        return [
            *([(DEFAULT, "The default weights")] if shipped_file(self.name).exists() else []),
            (CROSS_VALIDATED, f"Train on this campaign: {FOLDS} times, each time leaving out the topics to summarize"),
            *((str(each.pk), f"T{each.name[1:]}") for each in others if self.name in each.systems),
        ]

    def recipe(self) -> Recipe:
        options = {option.name: self.cleaned_data[f"option-{option.name}"] for option in self.system.options}
        weights = self.cleaned_data.get("weights", DEFAULT)
        weights_id = int(weights) if weights.isdecimal() else None
        return new_recipe(self.name, options, weights_id=weights_id, is_cross_validated=weights == CROSS_VALIDATED)
