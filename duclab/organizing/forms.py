from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.utils.text import slugify

from annotation.campaigns.models import Campaign
from annotation.summaries.runs.models import BASELINE_NUMBER
from annotation.text.languages import LANGUAGES
from evaluation.rouge.measures import EXTRA_MEASURES


def language_field() -> forms.ChoiceField:
    return forms.ChoiceField(
        choices=sorted(LANGUAGES.items(), key=lambda language: language[1]),
        initial="en",
        help_text="Of the documents and summaries. It decides how ROUGE finds and stems words.",
    )


class NewCampaignForm(forms.ModelForm):  # type: ignore[type-arg]
    slug = forms.SlugField(
        label="Short name",
        max_length=60,
        required=False,
        help_text="For addresses and commands, as in duc-2027. Left empty, it is made from the name.",
    )
    language = language_field()

    class Meta:
        model = Campaign
        fields = ["name", "slug", "language", "word_limit"]

    def clean_slug(self) -> str:
        slug: str = self.cleaned_data["slug"] or slugify(self.cleaned_data.get("name", ""))[:60]
        if not slug and "name" in self.cleaned_data:
            raise forms.ValidationError("Give a short name in Latin letters, digits and hyphens.")
        if Campaign.objects.filter(slug=slug).exists():
            raise forms.ValidationError(f"Another campaign has this short name, {slug}. Give another.")
        return slug


class SettingsForm(forms.ModelForm):  # type: ignore[type-arg]
    language = language_field()
    extra_rouge = forms.MultipleChoiceField(
        label="More ROUGE measures",
        choices=list(EXTRA_MEASURES.items()),
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text="The official pair stays ROUGE-2 and ROUGE-SU4 recall.",
    )

    class Meta:
        model = Campaign
        fields = [
            *("name", "language", "word_limit", "min_relevant", "cluster_min", "cluster_max"),
            *(
                "references_per_topic",
                "judges_per_topic",
                "runs_per_team",
                "has_lead_baseline",
                "marks_non_matching",
                "extra_rouge",
            ),
        ]
        labels = {
            "min_relevant": "Relevant documents that a TREC topic needs",
            "cluster_min": "Fewest documents in a cluster",
            "cluster_max": "Most documents in a cluster",
            "has_lead_baseline": "Add the lead baseline as peer 1",
            "marks_non_matching": "Mark a peer's text that matches no SCU",
        }
        help_texts = {
            "word_limit": "All summaries are cut to this for judging and scoring, unless a topic has its own.",
            "min_relevant": "Assessors can claim imported TREC topics that have at least this many.",
            "references_per_topic": "Single topics can have another number, under Assignments.",
            "judges_per_topic": "Each grades all of the topic's summaries. A score is their mean.",
            "runs_per_team": "With more than one, a team gives each a priority.",
            "has_lead_baseline": "The opening sentences of each topic's newest document.",
            "marks_non_matching": "The original pyramid score needs it. NIST stopped in 2006.",
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if peer := self.instance.summarizers.filter(code=BASELINE_NUMBER).first():
            self.initial["has_lead_baseline"] = bool(peer.system)
            self.fields["has_lead_baseline"].disabled = True
            self.fields["has_lead_baseline"].help_text = (
                "It has been added." if peer.system else "Another run is peer 1."
            )

    def clean(self) -> None:
        super().clean()
        low, high = self.cleaned_data.get("cluster_min"), self.cleaned_data.get("cluster_max")
        if low and high and low > high:
            self.add_error("cluster_max", f"Give at least {low}, the fewest documents in a cluster.")


class ManyFilesInput(forms.FileInput):
    allow_multiple_selected = True


class ManyFilesField(forms.FileField):
    widget = ManyFilesInput

    def clean(self, data: Any, initial: Any = None) -> list["UploadedFile[bytes]"]:
        clean_one = super().clean
        return [clean_one(file, initial) for file in data or [None]]


class ImportForm(forms.Form):
    uploads = ManyFilesField(
        label="Files", allow_empty_file=True, error_messages={"required": "Choose the files to import."}
    )


class ReleaseForm(forms.Form):
    number = forms.IntegerField(widget=forms.HiddenInput)
    note = forms.CharField(
        label="Note to participants", max_length=5000, required=False, widget=forms.Textarea(attrs={"rows": 2})
    )

    def __init__(self, next_number: int, data: Any) -> None:
        # The number says which version the organizer meant, so that a second click makes no second version.
        self.is_repeat = data is not None and data.get("number") != str(next_number)
        super().__init__(data and {"note": data.get("note"), "number": next_number}, initial={"number": next_number})

    def clean(self) -> None:
        if self.is_repeat:
            raise forms.ValidationError(
                "That version has been released. Check what has changed before you add another."
            )


class SharingForm(forms.Form):
    publishes_names = forms.BooleanField(
        label="Name the team behind each run", required=False, help_text="Otherwise a team learns only its own number."
    )
    shares_documents = forms.BooleanField(
        label="Include the documents in participants' copy of these files",
        required=False,
        help_text="Leave them out if their licence does not allow it. The test set keeps them.",
    )
