"""The organizer's budget, and what tells that the study's inputs have changed. Loads no arithmetic."""

from django import forms
from django.db import transaction

from annotation.campaigns.models import Campaign, Member
from annotation.history.actions import record
from evaluation.models import StudyBudget
from evaluation.pyramids.scores import frozen_inputs


class BudgetForm(forms.Form):
    hours = forms.FloatField(label="Hours to spend", min_value=1, max_value=1_000_000)
    topic_hours = forms.FloatField(label="Hours for a topic", min_value=0, max_value=10_000)
    reference_hours = forms.FloatField(label="Hours for a reference", min_value=0.01, max_value=10_000)


def budget_of(campaign: Campaign) -> StudyBudget:
    """Unsaved, with placeholders, until an organizer sets one."""
    return StudyBudget.objects.filter(campaign=campaign).first() or StudyBudget(campaign=campaign)


@transaction.atomic
def set_budget(hours: dict[str, float], by: Member) -> None:
    StudyBudget.objects.update_or_create(campaign=by.campaign, defaults=hours)
    record(by.campaign, by, "set study budget", **hours)


def fingerprint(campaign: Campaign) -> str:
    """The edition signs the texts and the marks, scored or not. It leaves out pyramids that give no score yet."""
    budget = StudyBudget.objects.filter(campaign=campaign).values_list()
    return repr((list(budget), frozen_inputs(campaign)))
