"""An organizer's changes to the questions. None of them may change what a stored judgment means."""

from dataclasses import asdict, replace

from django.db import transaction

from annotation.campaigns.models import Campaign, Member
from annotation.errors import InputError
from annotation.formats.records import QuestionRecord
from annotation.history.actions import record
from annotation.judging.models import IMPORTED, Question
from annotation.judging.nist import CONTENT, DUC_2005, DUC_2006, OVERALL
from annotation.judging.questions import add_questions, check_question, create_question, record_of

NIST_FORMS = {"2005": DUC_2005, "2006": DUC_2006}


def hold_judging(campaign: Campaign) -> None:
    """Makes imports and grades wait, so that no first judgment slips in beside the change."""
    campaign.lock()
    list(campaign.members.select_for_update(no_key=True).order_by("pk").values_list("pk"))


def require_free_key(campaign: Campaign, key: str) -> None:
    if campaign.questions.filter(key__iexact=key).exists():
        raise InputError(f"There is already a question with the key “{key}”. Choose another.")


@transaction.atomic
def add_question(campaign: Campaign, by: Member, new: QuestionRecord) -> None:
    campaign.lock()
    require_free_key(campaign, new.key)
    create_question(campaign, new)
    record(campaign, by, "add question", **asdict(new))


@transaction.atomic
def edit_question(question: Question, by: Member, new: QuestionRecord) -> None:
    hold_judging(question.campaign)
    question = current_state_of(question)
    old = record_of(question)
    check_question(new)
    if new.key.lower() != old.key.lower():
        require_free_key(question.campaign, new.key)
    if (new.key, new.low, new.high) != (old.key, old.low, old.high) and question.judgments.exists():
        raise InputError(f"“{old.key}” has judgments, so it keeps its key and scale. Add another question instead.")
    if (new.relative, new.shows_topic) != (old.relative, old.shows_topic) and was_asked(question):
        raise InputError(
            f"Assessors have answered “{old.key}”, so the way it is asked cannot change. Add another question instead."
        )
    if new != old:
        Question.objects.filter(pk=question.pk).update(**asdict(new))
        record(question.campaign, by, "edit question", before=asdict(old), after=asdict(new))


def was_asked(question: Question) -> bool:
    """Files do not say how a question was put, so imported judgments leave that open to correction."""
    return question.judgments.exclude(version=IMPORTED).exists()


@transaction.atomic
def remove_question(question: Question, by: Member) -> None:
    hold_judging(question.campaign)
    question = current_state_of(question)
    if question.judgments.exists():
        raise InputError(f"“{question.key}” has judgments, so it cannot be removed.")
    record(question.campaign, by, "remove question", **asdict(record_of(question)))
    question.delete()


def current_state_of(question: Question) -> Question:
    if current := question.campaign.questions.filter(pk=question.pk).first():
        return current
    raise InputError(f"“{question.key}” has been removed.")


@transaction.atomic
def use_nist_form(campaign: Campaign, by: Member, year: str) -> None:
    """Asks responsiveness in that year's way and adds its missing questions. The organizer's own stay as they are."""
    hold_judging(campaign)
    form = NIST_FORMS[year]
    add_questions(campaign, form)
    content = campaign.questions.get(key__iexact=CONTENT.key)
    if content.relative != form[0].relative:
        edit_question(content, by, replace(form[0], key=content.key))
    if OVERALL not in form and (overall := nist_question(campaign, OVERALL)):
        remove_question(overall, by)
    record(campaign, by, "use NIST's form", year=year)


def nist_question(campaign: Campaign, nist: QuestionRecord) -> Question | None:
    return campaign.questions.filter(key__iexact=nist.key, low=nist.low, high=nist.high).first()


def nist_form_of(campaign: Campaign) -> str:
    """The year whose way of asking responsiveness the campaign follows, if any."""
    content, overall = nist_question(campaign, CONTENT), nist_question(campaign, OVERALL)
    if content is None or content.relative == bool(overall):
        return ""
    return "2005" if content.relative else "2006"
