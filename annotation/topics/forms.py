from typing import Any

from django import forms

from annotation.text.words import with_lf_line_ends
from annotation.topics.actions import LONGEST_TEXTS
from annotation.topics.candidates import Mark
from annotation.topics.models import Topic

TYPED_FIELDS = ("title", "narrative", "granularity", "notes")
LARGEST_ID = 2**63 - 1


class TextField(forms.CharField):
    widget = forms.Textarea

    def to_python(self, value: Any) -> str:
        return with_lf_line_ends(super().to_python(value) or "")


class IdField(forms.IntegerField):
    def __init__(self, *, required: bool = True) -> None:
        super().__init__(required=required, min_value=1, max_value=LARGEST_ID)


class MarkForm(forms.Form):
    document = IdField()
    mark = forms.ChoiceField(choices=Mark.choices, required=False)


class TextForm(forms.Form):
    field = forms.ChoiceField(choices=[(name, name) for name in TYPED_FIELDS])
    text = TextField(required=False, strip=False)
    settles = IdField(required=False)

    def clean(self) -> None:
        field, text = self.cleaned_data.get("field"), self.cleaned_data.get("text", "")
        if field == "granularity" and text not in ("", *Topic.Granularity.values):
            raise forms.ValidationError("The granularity is either general or specific.")
        if field in LONGEST_TEXTS and len(text) > LONGEST_TEXTS[field]:
            raise forms.ValidationError(f"Shorten the {field} to {LONGEST_TEXTS[field]:,} characters.")


class PlaceForm(forms.Form):
    list = forms.ChoiceField(choices=[(name, name) for name in ("candidates", "search", "cluster")])
    document = IdField(required=False)
    search = forms.CharField(required=False, max_length=10_000)


class SendBackForm(forms.Form):
    comment = TextField(label="What should the author change?", max_length=5000, widget=forms.Textarea({"rows": 4}))


class CorrectionForm(forms.Form):
    version = forms.CharField(widget=forms.HiddenInput, required=False)
    title = forms.CharField(widget=forms.TextInput({"dir": "auto", "autofocus": True}))
    narrative = TextField(required=False, widget=forms.Textarea({"rows": 8, "dir": "auto"}))
    granularity = forms.ChoiceField(choices=[("", "None"), *Topic.Granularity.choices], required=False)
