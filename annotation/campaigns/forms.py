from django import forms

from annotation.campaigns.models import Role


class MemberForm(forms.Form):
    name = forms.CharField(max_length=150)
    role = forms.ChoiceField(choices=Role.choices, initial=Role.ASSESSOR)
    team = forms.CharField(
        max_length=100, required=False, help_text="For participants. Members of one team share its run."
    )


class ActivityForm(forms.Form):
    state = forms.ChoiceField(choices=[("open", "Open"), ("closed", "Closed")])
    deadline = forms.DateTimeField(required=False)
