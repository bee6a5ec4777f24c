from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile

from annotation.campaigns.models import Campaign, Member
from annotation.errors import InputError
from annotation.formats.limits import MIB, RUN
from annotation.summaries.runs.actions import receive_upload
from annotation.summaries.runs.models import Upload


def content_of(file: "UploadedFile[bytes]") -> tuple[str, bytes]:
    """A run's name and bytes. One that is too large is refused before it is read into memory."""
    name = (file.name or "run").replace("\0", "")
    if (file.size or 0) > RUN.size:
        raise InputError(f"{name}: a run may hold at most {RUN.size // MIB} MiB. Send the summaries alone.")
    return name, file.read()


class RunForm(forms.Form):
    """A participant uploads for their own team, and an organizer for any."""

    def __init__(self, member: Member, *args: Any) -> None:
        super().__init__(*args)
        self.member = member
        if member.is_organizer:
            self.fields["team"] = forms.ModelChoiceField(member.campaign.teams.order_by("name"), empty_label=None)
        if member.campaign.runs_per_team > 1:
            priorities = [(each, each) for each in range(1, member.campaign.runs_per_team + 1)]
            self.fields["priority"] = forms.TypedChoiceField(choices=priorities, coerce=int)
        self.fields["file"] = forms.FileField(label="Run file", allow_empty_file=True)

    def received(self) -> Upload | None:
        """The upload, or None with the reason among the form's errors."""
        if not self.is_valid():
            return None
        team, priority = self.member.team or self.cleaned_data["team"], self.cleaned_data.get("priority", 1)
        try:
            return receive_upload(team, self.member, *content_of(self.cleaned_data["file"]), priority=priority)[0]
        except InputError as error:
            self.add_error("file", f"{str(error).removesuffix('.')}. Nothing was stored.")
            return None


class ExtensionForm(forms.Form):
    until = forms.DateTimeField(label="New deadline", required=False)


class PracticeForm(forms.Form):
    def __init__(self, campaign: Campaign, *args: Any) -> None:
        super().__init__(*args)
        topics = {str(topic.pk): topic for topic in campaign.topics.approved()}
        self.fields["topics"] = forms.TypedMultipleChoiceField(
            choices=[(pk, pk) for pk in topics], coerce=topics.__getitem__, required=False
        )
