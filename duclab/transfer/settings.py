"""`campaign.toml`, in and out."""

from collections.abc import Sequence

from annotation.campaigns.models import Campaign, Member
from annotation.errors import InputError
from annotation.formats.errors import FormatError
from annotation.formats.records import SettingsRecord
from annotation.judging.questions import DUC_2005, add_questions, question_records
from annotation.pyramids.models import MarkingPlan
from annotation.pyramids.suggesting.provenance import import_suggestions, matchers_that_helped
from annotation.summaries.models import Summary
from annotation.text.languages import language_code
from annotation.text.phrases import listed
from annotation.topics.importing import TopicIndex
from evaluation.rouge.measures import EXTRA_MEASURES

FROM_FILE = ("name", "language", "word_limit", "extra_rouge")


def store_settings(campaign: Campaign, records: Sequence[SettingsRecord], by: Member | None) -> list[str]:
    """Returns remarks, as when the file changed a campaign that is under way."""
    if other := next((record for record in records if record != records[0]), None):
        raise FormatError(other.origin, f"it disagrees with {records[0].origin}. Import one campaign at a time.")
    campaign.refresh_from_db()
    is_fresh = not Summary.objects.filter(topic__campaign=campaign).exists()
    before = {name: getattr(campaign, name) for name in FROM_FILE}
    if records:
        try:
            apply_settings(campaign, records[0], is_fresh=is_fresh)
        except InputError as error:
            raise FormatError(records[0].origin, str(error)) from error
    if not campaign.questions.exists():
        add_questions(campaign, DUC_2005)
    changed = [name for name, value in before.items() if getattr(campaign, name) != value]
    remarks = [f"{records[0].origin} changed the campaign's {listed(changed)}."] if changed and not is_fresh else []
    return remarks + (import_suggestions(campaign, records[0], by, is_fresh=is_fresh) if records else [])


def apply_settings(campaign: Campaign, record: SettingsRecord, *, is_fresh: bool) -> None:
    """The file decides while the campaign has no summaries. Later it may only replace the default language."""
    given = {"word_limit": record.word_limit, "language": record.language and language_code(record.language)}
    for name, value in given.items():
        if value and value != getattr(campaign, name):
            if not is_fresh and getattr(campaign, name) != "en":
                raise InputError(f"{name} is {value}, but the campaign's is {getattr(campaign, name)}.")
            setattr(campaign, name, value)
    if record.name and campaign.name == campaign.slug:
        campaign.name = record.name[:200]
    if record.extra_rouge is not None:
        if unknown := set(record.extra_rouge) - set(EXTRA_MEASURES):
            raise InputError(f"{min(unknown)} is not one of {', '.join(EXTRA_MEASURES)}.")
        campaign.extra_rouge = [measure for measure in EXTRA_MEASURES if measure in record.extra_rouge]
    campaign.save(update_fields=FROM_FILE)
    if record.questions:
        if is_fresh:
            campaign.questions.all().delete()
        add_questions(campaign, record.questions)


def mark_practice_topics(topics: TopicIndex, records: Sequence[SettingsRecord]) -> None:
    """An import never makes a practice topic official again, since participants may hold its references."""
    for record in records:
        for identifier in record.practice_topics or ():
            topic = topics.require(identifier, record.origin)
            topic.is_practice = True
            topic.save(update_fields=["is_practice"])


def settings_record(campaign: Campaign) -> SettingsRecord:
    practice = campaign.topics.approved().filter(is_practice=True)
    plan = MarkingPlan.of(campaign)
    return SettingsRecord(
        name=campaign.name,
        language=campaign.language,
        word_limit=campaign.word_limit,
        extra_rouge=tuple(campaign.extra_rouge) or None,
        practice_topics=tuple(practice.values_list("identifier", flat=True)) or None,
        suggestions=plan.matcher if plan.suggests else None,
        unassisted_percent=plan.unassisted_percent if plan.suggests else None,
        assisted_by=tuple(matchers_that_helped(campaign)) or None,
        questions=tuple(question_records(campaign)),
    )
