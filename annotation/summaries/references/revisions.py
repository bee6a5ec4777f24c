"""Which of the texts that autosave sends are kept: enough to undo any loss, few enough to read through."""

from collections import Counter
from datetime import timedelta

from django.utils import timezone

from annotation.summaries.references.models import Draft, DraftRevision
from annotation.text.words import count_words

Kind = DraftRevision.Kind

KEEP_EVERY = timedelta(minutes=10)
LARGE_DELETION = 8  # words
MOST_UNKEPT_WORDS = 25


def words_missing(text: str, other: str) -> int:
    """How many of the text's words the other one lacks."""
    return (Counter(text.split()) - Counter(other.split())).total()


def is_large_deletion(old: str, new: str) -> bool:
    return words_missing(old, new) >= LARGE_DELETION or not new.strip()


def keep_if_worthwhile(draft: Draft, new: str) -> None:
    """Call before typing replaces the draft's text."""
    last = draft.revisions.first()
    unkept = words_missing(draft.text, last.text if last else "")
    # Holding Backspace deletes a little at a time, so with much at stake the first missing word is enough.
    starts_shrinking = unkept >= MOST_UNKEPT_WORDS and count_words(new) < count_words(draft.text)
    is_due = (timezone.now() - last.kept_at >= KEEP_EVERY) if last else (unkept >= MOST_UNKEPT_WORDS)
    if starts_shrinking or (unkept and is_large_deletion(draft.text, new)):
        keep(draft, Kind.BEFORE_CUT)
    elif is_due:
        keep(draft, Kind.EARLIER)


def keep(draft: Draft, kind: Kind) -> None:
    """Keeps the draft's present text, unless it is empty or kept already."""
    if draft.text.strip() and not draft.revisions.filter(text=draft.text).exists():
        draft.revisions.create(kind=kind, text=draft.text, written_at=draft.written_at)


def set_aside(draft: Draft, text: str, kind: Kind, *, version: str, base: str) -> None:
    """Keeps a text that cannot become the draft. A tab that types on extends its one entry."""
    begun = draft.revisions.filter(version=base).first() if base else None
    if begun and is_large_deletion(begun.text, text):
        draft.revisions.filter(pk=begun.pk).update(awaits_choice=False)
        begun = None
    revision = begun or DraftRevision(draft=draft)
    revision.kind, revision.awaits_choice = kind, kind == Kind.OTHER_TAB
    revision.text, revision.version, revision.written_at = text, version, timezone.now()
    revision.save()
