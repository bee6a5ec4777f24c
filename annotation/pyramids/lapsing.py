"""An adjudication counts only while the marks that it settled are as they were."""

from collections.abc import Collection, Iterable

from annotation.pyramids.content import of_kind, position
from annotation.pyramids.models import PeerAnnotation
from annotation.summaries.models import Summary, digest_of


def marks_digest(annotations: Iterable[PeerAnnotation]) -> str:
    """Finishing again with the same marks leaves it as it is."""

    def marks(annotation: PeerAnnotation) -> list[tuple[object, ...]]:
        return sorted((mark["scu"] or "", position(mark)) for mark in of_kind(annotation.items, "mark").values())

    return digest_of(repr(sorted((each.pk, marks(each)) for each in annotations)))


def check_adjudications(peers: Collection[int]) -> None:
    """Call it in the transaction that changed these peers' annotations. A lapsed adjudication is left unfinished."""
    # Of an edit and an adjudication that arrive together, the second then sees the first.
    locked = Summary.objects.select_for_update(no_key=True).filter(pk__in=peers).order_by("pk")
    annotations = PeerAnnotation.objects.filter(summary__in=list(locked.values_list("pk", flat=True)))
    for settled in annotations.filter(is_adjudication=True):
        finished = PeerAnnotation.objects.filter(summary=settled.summary_id, is_adjudication=False)
        stands = settled.settles == marks_digest(finished.exclude(checked_up_to=None))
        settled.checked_up_to = settled.items["finish"]["upTo"] if stands else None
        settled.save(update_fields=["checked_up_to"])
