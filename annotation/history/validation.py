from typing import Any

from django import forms
from django.core.exceptions import NON_FIELD_ERRORS

from annotation.errors import InputError


def cleaned(form: forms.BaseForm) -> dict[str, Any]:
    """For a form that is not shown again with its errors: its data, or its first problem as an InputError."""
    if form.is_valid():
        return form.cleaned_data
    name, problems = next(iter(form.errors.items()))
    raise InputError(f"{problems[0]}" if name == NON_FIELD_ERRORS else f"{form[name].label}: {problems[0]}")
