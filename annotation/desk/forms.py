from typing import Any

from django import forms

from annotation.campaigns.models import MOST_REFERENCES, Campaign, Member, Role
from annotation.topics.models import Task


class PlanForm(forms.Form):
    bundles = forms.MultipleChoiceField(
        label="Work to share out",
        choices=[
            ("references", "References"),
            ("judging", "Judging"),
            ("pyramids", "Pyramids and their marking"),
            ("reviews", "A second assessor's review of each pyramid"),
        ],
        initial=["references", "judging", "pyramids"],
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": "Tick the work to share out."},
    )


class HandOverForm(forms.Form):
    def __init__(self, campaign: Campaign, *args: Any) -> None:
        super().__init__(*args)
        busy = campaign.members.filter(assignments__isnull=False).distinct().order_by("pk")
        assessors = campaign.members.assessors().filter(is_imported=False)
        self.fields["leaver"] = forms.ModelChoiceField(busy, label="From", empty_label="Choose…")
        self.fields["heir"] = forms.ModelChoiceField(
            assessors, label="To", required=False, empty_label="The least busy"
        )

    def clean(self) -> None:
        leaver: Member | None = self.cleaned_data.get("leaver")
        if leaver and leaver == self.cleaned_data.get("heir"):
            raise forms.ValidationError("Choose another person to take the work.")


class AssignForm(forms.Form):
    task = forms.TypedChoiceField(choices=Task.choices, coerce=Task)

    def __init__(self, campaign: Campaign, *args: Any) -> None:
        super().__init__(*args)
        people = campaign.members.active().exclude(role=Role.ORGANIZER).filter(is_imported=False).order_by("role", "pk")
        self.fields["member"] = forms.ModelChoiceField(people, label="Person", empty_label=None)


class ReferenceCountForm(forms.Form):
    count = forms.IntegerField(label="References wanted", min_value=1, max_value=MOST_REFERENCES)
