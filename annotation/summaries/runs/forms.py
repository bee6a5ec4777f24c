from typing import Any

from django import forms

from annotation.campaigns.models import Member, Team
from annotation.errors import InputError
from annotation.summaries.runs.actions import receive_upload
from annotation.summaries.runs.models import Upload

MOST_MEGABYTES = 50


class RunForm(forms.Form):
    """A participant uploads for their own team, and an organizer for any."""

    team = forms.ModelChoiceField(Team.objects.none())
    file = forms.FileField(label="Run file")

    def __init__(self, member: Member, *args: Any) -> None:
        super().__init__(*args)
        self.member = member
        if member.is_organizer:
            self.fields["team"] = forms.ModelChoiceField(member.campaign.teams.order_by("name"), empty_label=None)
        else:
            del self.fields["team"]

    def clean_file(self) -> Any:
        file = self.cleaned_data["file"]
        if file.size > MOST_MEGABYTES << 20:
            raise forms.ValidationError(f"{file.name} is over {MOST_MEGABYTES} MB. Send the summaries alone.")
        return file

    def received(self) -> Upload | None:
        """The upload, or None with the reason among the form's errors."""
        if not self.is_valid():
            return None
        file = self.cleaned_data["file"]
        try:
            return receive_upload(self.member.team or self.cleaned_data["team"], self.member, file.name, file.read())
        except InputError as error:
            self.add_error("file", f"{error} Nothing was stored.")
            return None
