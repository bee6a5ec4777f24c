import secrets

from django import forms

from annotation.campaigns.models import Role

LONGEST_TEXT = 100_000


class LineField(forms.CharField):
    def to_python(self, value: object) -> str:
        return " ".join((super().to_python(value) or "").split())


class PersonForm(forms.Form):
    name = LineField(max_length=150)
    email = forms.EmailField(label="E-mail address", max_length=254, required=False, help_text="Optional.")
    team = LineField(
        max_length=100,
        required=False,
        help_text="For participants.",
        widget=forms.TextInput({"list": "teams", "autocomplete": "off"}),
    )


class MemberForm(PersonForm):
    field_order = ["name", "email", "role"]
    role = forms.ChoiceField(choices=Role.choices, initial=Role.ASSESSOR)


class TeamForm(forms.Form):
    team = LineField(label="Team name", max_length=100)


class ApplicationForm(forms.Form):
    team = LineField(label="Team name", max_length=100)
    name = LineField(label="Your name", max_length=150, widget=forms.TextInput({"autocomplete": "name"}))
    email = forms.EmailField(label="E-mail address", max_length=254, widget=forms.EmailInput({"autocomplete": "email"}))
    note = forms.CharField(
        label="About your team",
        max_length=2000,
        required=False,
        help_text="Optional: your institution, your system, and who else should join.",
        widget=forms.Textarea({"rows": 4, "dir": "auto"}),
    )
    # Tells a double click from a second application.
    nonce = forms.CharField(max_length=100, required=False, initial=secrets.token_urlsafe, widget=forms.HiddenInput)


class PublicPageForm(forms.Form):
    is_shown = forms.BooleanField(label="Show the page to anyone who has its address", required=False)
    takes_applications = forms.BooleanField(label="Let teams apply on it", required=False)
    description = forms.CharField(
        max_length=LONGEST_TEXT,
        required=False,
        help_text="Plain text; web addresses become links. The page adds the word limit and the deadlines.",
        widget=forms.Textarea({"rows": 8, "dir": "auto"}),
    )


class AgreementForm(forms.Form):
    text = forms.CharField(
        label="Text of the agreement",
        max_length=LONGEST_TEXT,
        required=False,
        help_text="After a change of wording, everyone must accept again. Leave it empty to ask for none.",
        widget=forms.Textarea({"rows": 11, "dir": "auto"}),
        show_hidden_initial=True,  # so that a page left open never puts an old wording back in force
    )


class ActivityForm(forms.Form):
    state = forms.ChoiceField(choices=[("open", "Open"), ("closed", "Closed")])
    deadline = forms.DateTimeField(required=False)
