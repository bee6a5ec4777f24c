from typing import Any

from django import forms
from django.db.models import Q

from annotation.campaigns.models import Campaign, Role
from annotation.formats.names import code_order
from annotation.pyramids.models import MarkingPlan, Pyramid
from annotation.pyramids.organizing.actions import PYRAMID_TASKS
from annotation.summaries.models import Summary
from annotation.text.words import count_words
from annotation.topics.models import Topic


class Boxes(forms.TypedMultipleChoiceField):
    """Ticks among objects, in the order and under the names given."""

    def __init__(self, label: str, names: dict[Any, str], ticked: Any) -> None:
        objects = {str(each.pk): each for each in names}
        super().__init__(
            label=label,
            choices=[(each.pk, name) for each, name in names.items()],
            initial=[each.pk for each in names if each.pk in ticked],
            coerce=objects.__getitem__,
            widget=forms.CheckboxSelectMultiple(attrs={"class": "pyramid-boxes"}),
            required=False,
        )


class PlanForm(forms.Form):
    mode = forms.ChoiceField(
        label="How peers are marked",
        choices=[("spans", "Select the passage for each SCU"), ("checklist", "Checklist: yes or no for each SCU")],
        widget=forms.RadioSelect,
        help_text="A checklist is quicker, but gives no original score. A peer that is begun stays as it was begun.",
    )

    def __init__(self, data: Any, campaign: Campaign) -> None:
        is_checklist = MarkingPlan.of(campaign).is_checklist
        super().__init__(data, initial={"mode": "checklist" if is_checklist else "spans"})
        runs = campaign.summarizers.filter(is_human=False, is_withdrawn=False)
        names = {run: f"{run.code} {run.name}".strip() for run in sorted(runs, key=lambda run: code_order(run.code))}
        skipped = set(runs.exclude(skipped_in=None).values_list("pk", flat=True))
        self.fields["skipped"] = Boxes("Runs to leave out", names, skipped)
        self.fields["skipped"].help_text = "They are not marked and get no pyramid scores. Their marks so far are kept."


class PeopleForm(forms.Form):
    def __init__(self, data: Any, topic: Topic) -> None:
        super().__init__(data)
        members = topic.campaign.members.active().exclude(role=Role.ORGANIZER).filter(is_imported=False)
        names = {
            member: f"{member}, {member.team.name}" if member.team else str(member)
            for member in members.select_related("team").order_by("role", "pk")
        }
        held = set(topic.assignments.values_list("task", "member"))
        for task in PYRAMID_TASKS:
            self.fields[task] = Boxes(task.label, names, {member for each, member in held if each == task})


class ReferencesForm(forms.Form):
    def __init__(self, data: Any, topic: Topic, pyramid: Pyramid | None) -> None:
        super().__init__(data)
        places = {each.summary_id: n for n, each in enumerate(pyramid.used_references, 1)} if pyramid else {}
        offered = topic.summaries.filter(Q(is_reference=True, withdrawn_at=None) | Q(pyramid_copies__isnull=False))
        references = sorted(offered.select_related("summarizer"), key=lambda each: code_order(each.summarizer.code))
        names = {each: reference_name(each, places.get(each.pk)) for each in references}
        self.fields["references"] = Boxes("References", names, places or {each.pk for each in references})


def reference_name(summary: Summary, place: int | None) -> str:
    notes = [f"{count_words(summary.text)} words"]
    if place:
        notes.append(f"shown as reference {place}")
    if summary.withdrawn_at:
        notes.append("withdrawn: the pyramid keeps its own copy")
    return f"{summary.summarizer.code} ({', '.join(notes)})"
