"""Marking a pyramid's SCUs in the peers."""

from django.db import transaction
from django.db.models import QuerySet

from annotation.campaigns.models import Member
from annotation.errors import InputError
from annotation.pyramids.edits import Edit, keep
from annotation.pyramids.items import check_peer_item
from annotation.pyramids.lapsing import check_adjudications
from annotation.pyramids.models import MarkingPlan, PeerAnnotation, Pyramid
from annotation.pyramids.queries import peers_to_mark
from annotation.summaries.actions import note_marked
from annotation.summaries.models import Summary
from annotation.topics.models import Topic


def peers_for(member: Member, topic: Topic) -> QuerySet[Summary]:
    return peers_to_mark([topic.pk]).exclude(summarizer__member=member).select_related("topic__campaign")


@transaction.atomic
def edit_marks(pyramid: Pyramid, peer: Summary, edit: Edit, by: Member, *, has_spans: bool) -> str:
    """Applies the edit to the member's annotation of the peer, and returns the version that it had before.

    Marks that were made before the pyramid was unfrozen may arrive after. They are kept, and follow its changes.
    """
    if not pyramid.numbers:
        raise InputError("Peers can be marked once the pyramid is frozen.")
    note_marked([peer])
    annotation, _ = PeerAnnotation.objects.select_for_update().get_or_create(
        summary=peer,
        annotator=by,
        is_adjudication=False,
        defaults={
            "pyramid": pyramid,
            "text": peer.blind_text,
            "has_spans": has_spans and pyramid.has_spans,
            "is_held_back": not edit.is_assisted and MarkingPlan.of(by.campaign).holds_back(peer),
        },
    )
    for item_id, item in edit.written.items():
        check_peer_item(item_id, item, annotation, pyramid)
    earlier_version = annotation.version
    annotation.set_items(edit.applied_to(annotation.items))
    keep(annotation, edit, by)
    check_adjudications([peer.pk])
    return earlier_version
