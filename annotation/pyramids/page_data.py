"""What the workbench's scripts are given. None of it tells who wrote a summary."""

from collections import defaultdict
from typing import Any

from django.urls import reverse

from annotation.campaigns.models import Member
from annotation.pyramids.building import signature_of
from annotation.pyramids.edits import histories
from annotation.pyramids.marking import peers_for
from annotation.pyramids.models import Board, PeerAnnotation, Pyramid
from annotation.pyramids.queries import is_checklist
from annotation.pyramids.suggesting.background import news, stored
from annotation.pyramids.suggesting.subjects import Subjects
from annotation.pyramids.touching import marks_in_force
from annotation.summaries.blindness import in_blind_order
from annotation.topics.models import Task

Data = dict[str, Any]


def board_data(board: Board) -> Data:
    return {"version": board.version, "items": board.items}


def pyramid_data(pyramid: Pyramid) -> Data:
    # A page whose frame has changed is loaded anew.
    frame = f"{pyramid.stage} {[reference.place for reference in pyramid.used_references]}"
    return board_data(pyramid) | {"frame": frame}


def reference_data(pyramid: Pyramid) -> list[Data]:
    return [
        {"place": each.place, "text": each.text, "isWithdrawn": each.summary.withdrawn_at is not None}
        for each in pyramid.used_references
    ]


def building_data(pyramid: Pyramid, member: Member) -> Data:
    arguments = [member.campaign.slug, pyramid.topic_id]
    urls = {"editUrl": reverse("pyramid-edit", args=arguments), "stateUrl": reverse("pyramid-state", args=arguments)}
    can_edit = not member.is_organizer and not pyramid.is_frozen
    return {
        "pyramid": pyramid_data(pyramid) | histories([pyramid], member)[pyramid.pk] | urls,
        "references": reference_data(pyramid),
        "numbers": pyramid.numbers,
        "peerMarks": peer_marks(pyramid, member) if can_edit else [],
        "canEdit": can_edit,
        "author": signature_of(member),
        "suggestions": suggestion_data(pyramid, member) if can_edit else None,
    }


def suggestion_data(pyramid: Pyramid, member: Member) -> Data | None:
    """What has been computed so far, and where to ask for more."""
    source = Subjects(pyramid, member)
    if not source.plan.suggests:
        return None
    name = "marking-suggestions" if pyramid.is_frozen else "pyramid-suggestions"
    url = reverse(name, args=[member.campaign.slug, pyramid.topic_id])
    return news(source, source.all, stored(pyramid, source.all)) | {"url": url}


def peer_marks(pyramid: Pyramid, member: Member) -> list[Data]:
    """The marks that a change to their SCU would touch, each with the number of peers that have that SCU.

    Whoever marks this topic is shown neither the others' passages nor which peers they lie in.
    """
    is_marker = member.assignments.filter(topic=pyramid.topic_id, task=Task.MARKING).exists()
    peers, marks = defaultdict(set), []
    for annotation, mark in marks_in_force(pyramid):
        parts = [] if is_marker and annotation.annotator_id != member.pk else mark["parts"]
        marks.append((mark["scu"], " … ".join(annotation.text[start:end] for start, end in parts)))
        peers[mark["scu"]].add(annotation.summary_id)
    return [{"scu": scu, "passage": passage, "peers": len(peers[scu])} for scu, passage in sorted(marks)]


def marking_data(pyramid: Pyramid, member: Member) -> Data:
    own = {each.summary_id: each for each in pyramid.annotations.filter(annotator=member, is_adjudication=False)}
    history = histories(own.values(), member)
    has_spans = not is_checklist(pyramid)
    arguments = [member.campaign.slug, pyramid.topic_id]
    peers = []
    for peer in in_blind_order(peers_for(member, pyramid.topic), member, Task.MARKING):
        annotation = own.get(peer.pk) or PeerAnnotation(text=peer.blind_text, has_spans=has_spans)
        described = {
            "token": peer.token,
            "text": annotation.text,
            "hasSpans": annotation.has_spans,
            "editUrl": reverse("marking-edit", args=[*arguments, peer.token]),
            "stateUrl": reverse("marking-state", args=[*arguments, peer.token]),
        }
        peers.append(described | board_data(annotation) | history.get(annotation.pk, {"done": [], "undone": []}))
    return {
        "items": {item_id: item for item_id, item in pyramid.items.items() if item.get("settled", True)},
        "references": reference_data(pyramid),
        "numbers": pyramid.numbers,
        "marksNonMatching": member.campaign.marks_non_matching,
        "peers": peers,
        "suggestions": suggestion_data(pyramid, member),
    }
