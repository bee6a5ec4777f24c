"""The peer marks that a later change to a pyramid touches."""

from collections.abc import Iterator

from django.db.models import Q

from annotation.pyramids.content import heirs, of_kind, scus_of
from annotation.pyramids.models import Item, PeerAnnotation, Pyramid
from annotation.pyramids.queries import IS_IN_FORCE, standing_annotations
from annotation.text.phrases import counted


def marks_in_force(pyramid: Pyramid) -> Iterator[tuple[PeerAnnotation, Item]]:
    """The marks of SCUs, finished or not. An adjudication takes the place of the annotations that it settles."""
    lapsed = Q(is_adjudication=True, checked_up_to=None)
    for annotation in standing_annotations().filter(IS_IN_FORCE, pyramid=pyramid).exclude(lapsed):
        yield from ((annotation, mark) for mark in of_kind(annotation.items, "mark").values() if mark["scu"])


def weights_of(pyramid: Pyramid) -> dict[str, int]:
    return {scu.id: scu.weight for scu in scus_of(pyramid)}


def reweighted_marks(pyramid: Pyramid, earlier: dict[str, int]) -> str:
    """How many marks have another weight than they had, in words. Empty if none has."""
    weights, heir = weights_of(pyramid), heirs(pyramid.items)
    changed = {each for each, scu in heir.items() if weights.get(scu) != earlier.get(scu)}
    peers = [annotation.summary_id for annotation, mark in marks_in_force(pyramid) if mark["scu"] in changed]
    return f"{counted(len(peers), 'mark')} in {counted(len(set(peers)), 'peer')}" if peers else ""
