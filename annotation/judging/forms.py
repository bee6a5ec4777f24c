from dataclasses import asdict
from typing import Any

from django import forms

from annotation.formats.records import QuestionRecord
from annotation.judging.models import MOST_KEYED_GRADES, Question
from annotation.judging.question_actions import was_asked
from annotation.judging.questions import record_of
from annotation.text.words import with_lf_line_ends

MOST_SECONDS = 7 * 24 * 3600


class GradeForm(forms.Form):
    summary = forms.CharField()
    question = forms.IntegerField()
    scale = forms.CharField()
    score = forms.IntegerField(required=False)
    seconds = forms.FloatField(min_value=0, max_value=MOST_SECONDS)


class QuestionForm(forms.Form):
    text = forms.CharField(label="Question", max_length=2000)
    guidance = forms.CharField(
        required=False, max_length=10_000, widget=forms.Textarea({"rows": 3}), help_text="Shown under the question."
    )
    key = forms.CharField(max_length=40, help_text="Names the question in files and results, as in “accuracy”.")
    low = forms.IntegerField(label="Lowest grade", initial=1)
    high = forms.IntegerField(label="Highest grade", initial=5)
    labels = forms.CharField(
        required=False,
        max_length=10_000,
        widget=forms.Textarea({"rows": 5}),
        help_text="One line for each grade, lowest first, or none at all.",
    )
    shows_topic = forms.BooleanField(
        label="Show the topic",
        required=False,
        initial=True,
        help_text="With the topic it is asked under responsiveness; without, under linguistic quality.",
    )
    relative = forms.BooleanField(
        label="Sort into piles",
        required=False,
        help_text=f"Assessors compare a topic's summaries with each other. Up to {MOST_KEYED_GRADES} grades.",
    )

    def __init__(self, data: Any, question: Question | None) -> None:
        initial = asdict(record_of(question)) | {"labels": "\n".join(question.labels)} if question else None
        super().__init__(data, initial=initial)
        self.is_judged = question is not None and question.judgments.exists()
        for name in ("key", "low", "high"):
            self.fields[name].disabled = self.is_judged
        for name in ("shows_topic", "relative"):
            self.fields[name].disabled = question is not None and was_asked(question)

    def clean_guidance(self) -> str:
        return with_lf_line_ends(self.cleaned_data["guidance"])

    def clean_labels(self) -> tuple[str, ...]:
        return tuple(line.strip() for line in self.cleaned_data["labels"].splitlines() if line.strip())

    def record(self) -> QuestionRecord:
        return QuestionRecord(**self.cleaned_data)
