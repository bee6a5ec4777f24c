"""The one way in which a text becomes, or stops being, a summarizer's summary of a topic."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone

from annotation.campaigns.actions import free_letter
from annotation.campaigns.models import Campaign, Member
from annotation.errors import InputError
from annotation.formats.names import is_letter
from annotation.history.actions import record
from annotation.summaries.models import Summarizer, Summary, digest_of
from annotation.text.phrases import listed
from annotation.topics.models import Topic


class NewText(NamedTuple):
    topic: Topic
    summarizer: Summarizer
    text: str
    is_reference: bool = False
    is_left_out: bool = False


class TextInUseError(InputError):
    def __init__(self, summaries: Sequence[Summary]) -> None:
        named = listed(sorted({summary.topic.identifier for summary in summaries}))
        super().__init__(f"The text for {named} is already being judged or marked, so only an organizer can change it.")


@transaction.atomic
def store_summaries(texts: Sequence[NewText], by: Member | None, *, voiding: bool = False) -> None:
    """Makes these the current summaries. A text that was current before comes back with its marks and judgments."""
    stored = Summary.objects.filter(
        topic__in={new.topic.pk for new in texts}, summarizer__in={new.summarizer.pk for new in texts}
    )
    versions: dict[tuple[int, int], list[Summary]] = {}
    for summary in stored.select_for_update().defer("text"):
        versions.setdefault((summary.topic_id, summary.summarizer_id), []).append(summary)

    outdated, revived, added = [], [], []
    for new in texts:
        digest = digest_of(new.text)
        earlier = versions.get((new.topic.pk, new.summarizer.pk), [])
        same = next((old for old in earlier if (old.digest, old.is_reference) == (digest, new.is_reference)), None)
        outdated += [old for old in earlier if old.withdrawn_at is None and old is not same]
        if same is None:
            added.append(Summary(digest=digest, **new._asdict()))
        elif same.withdrawn_at:
            revived.append(same.pk)
    withdraw_summaries(outdated, by, voiding=voiding)
    Summary.objects.filter(pk__in=revived).update(withdrawn_at=None)
    Summary.objects.bulk_create(added)


@transaction.atomic
def withdraw_summaries(summaries: Iterable[Summary], by: Member | None, *, voiding: bool = False) -> None:
    """Takes texts out of judging and scoring. Those with marks go only if the caller has shown what that voids."""
    current = Summary.objects.current().filter(pk__in=[summary.pk for summary in summaries])
    locked = list(current.select_for_update().defer("text"))
    if not voiding and (marked := [summary for summary in locked if summary.is_marked]):
        raise TextInUseError(marked)
    current.update(withdrawn_at=timezone.now())
    for summary in locked:
        record(summary, by, "withdraw")


def note_marked(summaries: Iterable[Summary]) -> None:
    """Call in the transaction that stores a judgment or a mark: from then on the text cannot change unasked."""
    ids = {summary.pk for summary in summaries}
    if Summary.objects.current().filter(pk__in=ids).update(is_marked=True) < len(ids):
        raise InputError("This summary has been replaced. Reload the page.")


@transaction.atomic
def fill_left_out_topics(campaign: Campaign) -> None:
    """Gives every run an empty summary for each topic that it skipped, so that skipping never pays."""
    campaign.lock()
    present = set(Summary.objects.of(campaign).values_list("topic", "summarizer"))
    runs = list(campaign.summarizers.filter(is_human=False, is_withdrawn=False))
    topics = campaign.topics.approved()
    gaps = [(topic, run) for topic in topics for run in runs if (topic.pk, run.pk) not in present]
    store_summaries([NewText(topic, run, "", is_left_out=True) for topic, run in gaps], by=None)


@transaction.atomic
def human_summarizer(member: Member) -> Summarizer:
    """The letter under which a member's references appear."""
    campaign = member.campaign
    campaign.lock()
    if summarizer := campaign.summarizers.filter(member=member).first():
        return summarizer
    taken = set(campaign.summarizers.values_list("code", flat=True))
    code = member.code if is_letter(member.code) and member.code not in taken else free_letter(campaign, taken)
    return campaign.summarizers.create(code=code, is_human=True, member=member)
