"""Writing, submitting and reopening a reference."""

import secrets

from django.db import transaction
from django.utils import timezone

from annotation.campaigns.activities import require_open
from annotation.campaigns.models import Activity, Member
from annotation.errors import InputError
from annotation.history.actions import record
from annotation.summaries.actions import NewText, human_summarizer, store_summaries, withdraw_summaries
from annotation.summaries.blindness import note_shown_as_references
from annotation.summaries.models import Summary
from annotation.summaries.references import revisions
from annotation.summaries.references.models import Draft, DraftRevision
from annotation.summaries.references.standing import (
    is_writing_open,
    must_stay_blind,
    obstacle_to_reopening,
    submitted_reference,
)
from annotation.topics.models import Topic

Kind = DraftRevision.Kind


def locked_draft(topic: Topic, member: Member) -> Draft:
    return Draft.objects.select_for_update().get_or_create(topic=topic, member=member)[0]


@transaction.atomic
def write(topic: Topic, member: Member, text: str, *, version: str, base: str, restoring: bool = False) -> str:
    """Makes this the draft's text. If it cannot, it keeps the text as a revision and returns why."""
    draft = locked_draft(topic, member)
    reference = submitted_reference(topic, member)
    if reference or not is_writing_open(member):
        if text == (reference or draft).text:
            return ""
        revisions.set_aside(draft, text, Kind.LATE, version=version, base=base)
        reason = "has been submitted" if reference else "can no longer be changed, as reference writing is closed"
        return f"Your reference for {topic.identifier} {reason}. Your last text is kept under its Revisions."
    if base != draft.version and text != draft.text:
        revisions.set_aside(draft, text, Kind.OTHER_TAB, version=version, base=base)
        return f"Your reference for {topic.identifier} was changed elsewhere. Both texts are kept: open it to choose."
    if restoring:
        revisions.keep(draft, Kind.REPLACED)
    elif text != draft.text:
        revisions.keep_if_worthwhile(draft, text)
    set_text(draft, text, version)
    return ""


def set_text(draft: Draft, text: str, version: str) -> None:
    draft.text, draft.version, draft.written_at = text, version, timezone.now()
    draft.save(update_fields=["text", "version", "written_at"])


def replace_text(draft: Draft, text: str) -> None:
    """A change that no tab made, so every open tab is out of date after it."""
    if text != draft.text:
        revisions.keep(draft, Kind.REPLACED)
        set_text(draft, text, secrets.token_hex(10))


@transaction.atomic
def choose(topic: Topic, member: Member, rival_id: int, *, use_rival: bool) -> None:
    """Settles between the draft and a text from another tab. The other of the two stays among the revisions."""
    draft = locked_draft(topic, member)
    rival = draft.revisions.filter(pk=rival_id, awaits_choice=True).first()
    if rival is None:
        return
    require_open(member.campaign, Activity.Kind.REFERENCES)
    if submitted_reference(topic, member):
        raise InputError("This reference has been submitted. The other text stays under Revisions.")
    if use_rival:
        replace_text(draft, rival.text)
    draft.revisions.filter(pk=rival.pk).update(awaits_choice=False)


@transaction.atomic
def submit(topic: Topic, member: Member, text: str) -> None:
    """Submits the draft, if it still is the text that the writer saw."""
    draft = locked_draft(topic, member)
    if reference := submitted_reference(topic, member):
        if reference.text != text:
            raise InputError("Another text has already been submitted as your reference.")
        return
    require_open(member.campaign, Activity.Kind.REFERENCES)
    if text != draft.text or draft.revisions.filter(awaits_choice=True).exists():
        raise InputError("Your reference was changed elsewhere. Reload the page, check it and submit again.")
    if not text.strip():
        raise InputError("Write your reference before you submit it.")
    store_summaries([NewText(topic, human_summarizer(member), text, is_reference=True)], member)
    draft.revisions.create(kind=Kind.SUBMITTED, text=text)
    record(draft, member, "submit")


@transaction.atomic
def reopen(summary: Summary, by: Member | None, *, voiding: bool = False) -> None:
    """Takes a reference out of judging and scoring, and gives its text back to its writer as a draft."""
    if not summary.is_reference:
        raise InputError("Only a reference can be reopened.")
    writer = summary.summarizer.member
    draft = locked_draft(summary.topic, writer) if writer else None
    summary.topic.campaign.lock()  # as submitting does, so that no other reference appears between check and change
    summary.refresh_from_db(fields=["withdrawn_at", "is_marked"])
    if summary.withdrawn_at:
        return
    if by and not by.is_organizer:
        obstacle = obstacle_to_reopening(summary, by) if by == writer else "This is not your reference."
        if obstacle:
            raise InputError(obstacle)
    withdraw_summaries([summary], by, voiding=voiding)
    if draft:
        replace_text(draft, summary.text)
        revisions.keep(draft, Kind.SUBMITTED)  # an imported text is not among the revisions yet
        record(draft, by, "reopen")


@transaction.atomic
def show_others(topic: Topic, member: Member) -> None:
    """Asked for, not automatic, because it makes the writer unfit to judge the topic."""
    if not submitted_reference(topic, member) or must_stay_blind(topic, member):
        raise InputError("The other references show once you have submitted yours, unless you judge or mark them.")
    note_shown_as_references(member, topic)
