from django import forms

from annotation.text.words import with_lf_line_ends

LONGEST_TEXT = 800_000  # characters
LARGEST_NUMBER = 2**53


def whole_number() -> forms.IntegerField:
    return forms.IntegerField(min_value=0, max_value=LARGEST_NUMBER)


class TextForm(forms.Form):
    text = forms.CharField(required=False, strip=False, max_length=LONGEST_TEXT)
    restoring = forms.BooleanField(required=False)

    def clean_text(self) -> str:
        # Taking a missing text for an empty one would wipe the draft.
        if not isinstance(self.data.get("text"), str):
            raise forms.ValidationError("None was sent.")
        return with_lf_line_ends(self.cleaned_data["text"])


class ChoiceForm(forms.Form):
    rival_id = whole_number()
    use_rival = forms.BooleanField(required=False)


class ReadForm(forms.Form):
    document = whole_number()
    is_read = forms.BooleanField(required=False)


class HighlightForm(forms.Form):
    document = whole_number()
    start = whole_number()
    end = whole_number()
    is_removed = forms.BooleanField(required=False)


class PlaceForm(forms.Form):
    document = whole_number()
    scroll = forms.FloatField(min_value=0, max_value=1)  # a share of the height, so that it fits any window
    caret = whole_number()  # as the browser counts
    is_writing = forms.BooleanField(required=False)
    at = whole_number()  # the browser's clock
