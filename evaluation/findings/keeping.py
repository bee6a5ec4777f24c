"""Works a finding out once, and keeps the latest few under a hash of all that they were made from."""

import hashlib
import threading
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from typing import Any, TypeVar, cast

from django.utils.module_loading import import_string

from annotation.version import __version__
from evaluation.findings.inquiry import Inquiry
from evaluation.findings.pages import Page
from evaluation.findings.parts import Finding, Note
from evaluation.stats.errors import TooLittleData
from evaluation.table import automatic_apart

T = TypeVar("T")
MOST_KEPT = 64
UNOFFICIAL = "No assessor made the automatic scores, and they are not official."


class Slot:
    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.value: Any = None


@lru_cache(MOST_KEPT)
def slot_of(key: str) -> Slot:
    return Slot()


def kept(key: str, make: Callable[[], T]) -> T:
    """Whoever asks while it is being made waits for that result."""
    slot = slot_of(key)
    with slot.lock:
        if slot.value is None:
            slot.value = make()
    return cast(T, slot.value)


def at_once(page: Page, inquiry: Inquiry, version: str) -> Finding:
    """It may be unfinished, and is then not kept."""
    finding = built(page, replace(inquiry, is_urgent=True))
    return finding if finding.unfinished else kept(version, lambda: finding)


def is_kept(key: str) -> bool:
    return slot_of(key).value is not None


def version_of(page: Page, inquiry: Inquiry) -> str:
    """It covers names as this reader knows them, so nobody is handed what was made for one who knows more."""
    edition = inquiry.edition
    inputs = (
        (__version__, page.slug, sorted(inquiry.query.items())),
        (inquiry.campaign.pk, inquiry.campaign.language, edition.url, edition.columns),
        (edition.signatures, edition.stale, edition.stale_automatic, sorted(edition.references.items())),
        [(each.pk, each.code, each.name, each.system, each.is_human) for each in edition.summarizers],
        [(each.pk, each.identifier, each.title, each.narrative, each.granularity) for each in edition.topics],
        page.fingerprint and import_string(page.fingerprint)(inquiry.campaign),
    )
    return hashlib.sha256(repr(inputs).encode()).hexdigest()[:24]


def built(page: Page, inquiry: Inquiry) -> Finding:
    finding: Finding
    try:
        finding = import_string(page.build)(inquiry)
    except TooLittleData as lack:
        finding = Finding("", [Note(str(lack), "Too little data")])
    if automatic := automatic_apart(inquiry.columns)[1]:
        explained = (f"{column.label}: {column.explanation}." for column in automatic)
        finding.parts.insert(0, Note(" ".join([UNOFFICIAL, *explained])))
    finding.choices = [choice for choice in inquiry.choices if len(choice.options) > 1]
    return finding
