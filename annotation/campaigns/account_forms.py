from typing import Any, cast

from django import forms
from django.contrib.auth.forms import AuthenticationForm, SetPasswordForm, UserCreationForm
from django.contrib.auth.models import User
from django.http import HttpRequest

from annotation.campaigns.access import posted
from annotation.campaigns.mail import can_mail
from annotation.campaigns.signing_in import MINUTES, TRIES, sign_in_limits
from annotation.campaigns.throttle import Limit, Throttled, refund, spend

PASSWORD_RULE = "At least 8 characters, and not a common password."


def account_form(request: HttpRequest, email: str = "") -> "UserCreationForm[User]":
    form: UserCreationForm[User] = UserCreationForm(posted(request))
    form.fields["username"].help_text = "Letters, digits and @ . + - _. An e-mail address will do."
    form.fields["password1"].help_text = PASSWORD_RULE
    form.fields["password2"].help_text = ""
    if can_mail():
        form.fields["email"] = own_address_field(email)
    return form


def new_account(form: "UserCreationForm[User]") -> User:
    user = form.save(commit=False)
    user.email = form.cleaned_data.get("email", "")
    return user


def own_address_field(initial: str = "") -> forms.EmailField:
    hint = "Optional. If you forget your password, a link goes here, so give an address that only you read."
    return forms.EmailField(label="E-mail address", max_length=254, required=False, initial=initial, help_text=hint)


class SignInForm(AuthenticationForm):
    def clean(self) -> dict[str, Any]:
        if self.errors:
            return self.cleaned_data
        limits = sign_in_limits(cast(HttpRequest, self.request), self.cleaned_data["username"])
        try:
            spend(*limits)
        except Throttled as error:
            advice = "A browser that you have signed in with before, or a reset link, may get you in sooner."
            raise forms.ValidationError(f"{error} {advice}", code="throttled") from None
        cleaned_data = super().clean()
        refund(*limits)
        return cleaned_data


class NewPasswordForm(SetPasswordForm):  # type: ignore[type-arg]  # generic only in the stubs
    def __init__(self, user: User, data: Any) -> None:
        super().__init__(user, data)
        self.fields["new_password1"].help_text = PASSWORD_RULE
        self.fields["new_password2"].help_text = ""


class ConfirmedForm(forms.Form):
    """Asks for the password, so that a browser left signed in is not enough to take the account."""

    user: User
    old_password = forms.CharField(
        label="Current password", strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"})
    )

    def clean_old_password(self) -> None:
        limit = Limit(("current password", self.user.pk), TRIES, MINUTES)
        try:
            spend(limit)
        except Throttled as error:
            raise forms.ValidationError(str(error)) from None
        if not self.user.check_password(self.cleaned_data["old_password"]):
            raise forms.ValidationError("That is not your current password.")
        refund(limit)


class ChangePasswordForm(NewPasswordForm, ConfirmedForm):
    field_order = ["old_password"]


class ChangeAddressForm(ConfirmedForm):
    field_order = ["email"]
    email = own_address_field()

    def __init__(self, user: User, data: Any) -> None:
        super().__init__(data, initial={"email": user.email}, auto_id="address_%s")
        self.user = user


class ForgottenForm(forms.Form):
    email = forms.EmailField(label="E-mail address", max_length=254, widget=forms.EmailInput({"autocomplete": "email"}))
