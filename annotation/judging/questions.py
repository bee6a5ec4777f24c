"""A campaign's questions, to and from plain records."""

import re
from collections.abc import Iterable
from dataclasses import asdict, fields, replace

from django.db import transaction

from annotation.campaigns.models import Campaign
from annotation.errors import InputError
from annotation.formats.records import QuestionRecord
from annotation.judging.models import MOST_KEYED_GRADES, Question
from annotation.judging.nist import DUC_2005, DUC_2006, QUALITY

__all__ = [
    "DUC_2005",
    "DUC_2006",
    "add_questions",
    "check_question",
    "create_question",
    "question_records",
    "record_of",
]

KEY = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{0,39}")
COMPUTED_PREFIXES = ("rouge-", "pyramid-", "be-")
LARGEST_GRADE = 10_000
MOST_QUESTIONS = 50


@transaction.atomic
def add_questions(campaign: Campaign, records: Iterable[QuestionRecord]) -> None:
    """Adds those whose key is new. The others must have the scale that the campaign already uses."""
    campaign.lock()
    known = {question.key.lower(): question for question in campaign.questions.all()}
    for record in records:
        question = known.get(record.key.lower())
        if question is None:
            known[record.key.lower()] = create_question(campaign, with_nist_details(record))
        elif (question.low, question.high) != (record.low, record.high):
            raise InputError(
                f"The question “{question.key}” has the scale {question.low} to {question.high} in this campaign, "
                f"not {record.low} to {record.high}. Give the new question another key."
            )


def create_question(campaign: Campaign, record: QuestionRecord) -> Question:
    check_question(record)
    if campaign.questions.count() >= MOST_QUESTIONS:
        raise InputError(f"A campaign can have at most {MOST_QUESTIONS} questions.")
    return campaign.questions.create(**asdict(record))


def with_nist_details(record: QuestionRecord) -> QuestionRecord:
    """A quality question named by key, text and scale alone is asked as NIST asked it."""
    for nist in QUALITY:
        if record == QuestionRecord(key=nist.key, text=record.text, low=nist.low, high=nist.high):
            return replace(nist, text=record.text)
    return record


def check_question(record: QuestionRecord) -> None:
    if problem := problem_with(record):
        raise InputError(f"The question “{record.key[:50]}” {problem}.")


def problem_with(record: QuestionRecord) -> str:
    grades = record.high - record.low + 1
    if not KEY.fullmatch(record.key):
        return "needs a key of up to 40 letters, digits, hyphens and underscores that starts with a letter or digit"
    if record.key.lower().startswith(COMPUTED_PREFIXES):
        return "needs another key: those that start with rouge-, pyramid- or be- name computed measures"
    if not record.text.strip():
        return "has no text"
    if grades < 2:
        return "needs a scale whose lowest grade is below its highest"
    if max(abs(record.low), abs(record.high)) > LARGEST_GRADE:
        return f"needs a scale between -{LARGEST_GRADE} and {LARGEST_GRADE}"
    if record.labels and len(record.labels) != grades:
        return f"has {grades} grades but {len(record.labels)} labels: give one label for each grade, or none"
    if record.relative and grades > MOST_KEYED_GRADES:
        return f"sorts summaries into piles, so its scale can have at most {MOST_KEYED_GRADES} grades"
    return ""


def record_of(question: Question) -> QuestionRecord:
    values = {field.name: getattr(question, field.name) for field in fields(QuestionRecord)}
    return replace(QuestionRecord(**values), labels=tuple(question.labels))


def question_records(campaign: Campaign) -> tuple[QuestionRecord, ...]:
    return tuple(map(record_of, campaign.questions.all()))
