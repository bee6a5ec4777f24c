from dataclasses import dataclass

from django.db import transaction
from django.db.models import QuerySet

from annotation.campaigns.models import Member
from annotation.errors import InputError
from annotation.history.actions import record
from annotation.judging.models import SHOWS_TOPIC, Judgment, Question
from annotation.prepared import prepared
from annotation.summaries.actions import note_marked
from annotation.summaries.models import Summary


@dataclass(frozen=True)
class Grade:
    question: int
    scale: str  # as the page showed it
    score: int | None  # None takes the grade back
    seconds: float  # spent since the page last reported any
    base: str
    version: str


@prepared
def questions_asked(campaign: int, shows_topic: bool) -> QuerySet[Question]:
    return Question.objects.filter(campaign=campaign, shows_topic=shows_topic)


@prepared
def lock_member(pk: int) -> QuerySet[Member]:
    return Member.objects.select_for_update(no_key=True).filter(pk=pk).only("pk")


@prepared
def given_grades(summary: int, member: int, question: int) -> QuerySet[Judgment]:
    return Judgment.objects.filter(summary=summary, member=member, question=question)


@transaction.atomic(savepoint=False)
def give_grade(summary: Summary, member: Member, task: str, grade: Grade) -> Judgment | None:
    """Stores the grade, unless that would replace one which the page has not seen. Then it returns that one."""
    # Orders this member's writes, and holds off a change of the questions, without making other members wait.
    lock_member(member.pk)
    question = question_for(member, task, grade)
    note_marked([summary])
    stored = next(iter(given_grades(summary.pk, member.pk, question.pk)), None)
    before = stored.score if stored else None
    change = {"question": question.key, "before": before, "after": grade.score, "seconds": grade.seconds}
    if stored and stored.version != grade.base and before != grade.score:
        record(summary, member, "grade in conflict", **change)
        return stored
    if before != grade.score:
        record(summary, member, "grade", **change)
    if grade.score is not None:
        judgment = stored or Judgment(summary=summary, member=member, question=question)
        judgment.score, judgment.version = grade.score, grade.version
        judgment.seconds = (judgment.seconds or 0) + grade.seconds
        judgment.save()
    elif stored:
        stored.delete()
    return None


def question_for(member: Member, task: str, grade: Grade) -> Question:
    asked = questions_asked(member.campaign_id, SHOWS_TOPIC[task])
    question = next((each for each in asked if each.pk == grade.question), None)
    if question is None or question.scale != grade.scale:
        raise InputError("An organizer has changed the questions. Reload the page.")
    if grade.score is not None and not question.allows(grade.score):
        raise InputError(f"Give a grade from {question.low} to {question.high}.")
    return question
