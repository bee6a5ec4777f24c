import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from django.utils.text import slugify

from annotation.campaigns.models import Campaign
from annotation.formats.ducview import write_peer_marks, write_pyramid
from annotation.formats.names import code_order, topic_key
from annotation.formats.nuggets import write_nuggets
from annotation.formats.records import PeerMarksRecord
from annotation.formats.tables import write_presence, write_scus
from annotation.pyramids.content import FrozenPyramid
from annotation.pyramids.queries import counting_annotations, frozen_pyramids, unmarked_empty_peers, with_references
from annotation.summaries.models import digest_of


class FrozenWork(NamedTuple):
    """The frozen pyramids and the annotations that count."""

    pyramids: dict[int, FrozenPyramid]  # by topic
    peers: list[tuple[FrozenPyramid, PeerMarksRecord]]


def frozen_work(campaign: Campaign) -> FrozenWork:
    pyramids = {row.topic_id: FrozenPyramid(row) for row in with_references(frozen_pyramids(campaign))}
    return FrozenWork(pyramids, list(peer_records(campaign, pyramids)))


def pyramid_files(work: FrozenWork) -> dict[str, str]:
    """By their path in the export's `pyramids` folder."""
    pyramids, peers = work
    if not pyramids:
        return {}
    files, checklists = {}, []
    for pyramid in pyramids.values():
        if pyramid.row.has_spans:
            files[f"{pyramid.row.topic.key}.pyr"] = write_pyramid(pyramid.record, headers(pyramid))
    for pyramid, peer in sorted(peers, key=lambda pair: peer_order(pair[1])):
        if peer.text is None:
            checklists.append(peer)
        else:
            files[pan_name(pyramid, peer)] = write_peer_marks(peer, headers(pyramid))
    if without_spans := [pyramid.record for pyramid in pyramids.values() if not pyramid.row.has_spans]:
        files["scus.csv"] = write_scus(without_spans)
    if checklists:
        files["presence.csv"] = write_presence(checklists)
    topics = [pyramid.row.topic for pyramid in pyramids.values()]
    queries = {topic.identifier: topic.narrative or topic.title for topic in topics}
    return files | {"nuggets.jsonl": write_nuggets([pyramid.record for pyramid in pyramids.values()], queries)}


def headers(pyramid: FrozenPyramid) -> list[str]:
    return [pyramid.row.topic.file_name(reference.summarizer) for reference in pyramid.record.references]


def pan_name(pyramid: FrozenPyramid, peer: PeerMarksRecord) -> str:
    """As in DUC 2006, the annotator comes first."""
    annotator = peer.annotator
    if not re.fullmatch(r"[\w-]*", annotator, re.ASCII):
        annotator = f"{slugify(annotator)[:40]}-{digest_of(annotator)[:8]}"
    return f"{annotator}.{pyramid.row.topic.file_name(peer.summarizer)}.pan".removeprefix(".")


def peer_order(peer: PeerMarksRecord) -> tuple[object, ...]:
    return topic_key(peer.topic), code_order(peer.summarizer), peer.annotator


def peer_records(
    campaign: Campaign, pyramids: dict[int, FrozenPyramid]
) -> Iterator[tuple[FrozenPyramid, PeerMarksRecord]]:
    def unmarked(pyramid: FrozenPyramid, summarizer: str) -> PeerMarksRecord:
        text = "" if pyramid.row.has_spans else None
        record = pyramid.record
        return PeerMarksRecord(topic=record.topic, summarizer=summarizer, marks=(), text=text, pyramid=record)

    annotations = counting_annotations(campaign).filter(summary__topic__in=pyramids)
    for each in annotations.select_related("summary__summarizer", "annotator").defer("summary__text"):
        pyramid = pyramids[each.summary.topic_id]
        yield (
            pyramid,
            replace(
                unmarked(pyramid, each.summary.summarizer.code),
                marks=pyramid.marks_of(each),
                annotator=each.annotator.public_code if each.annotator else "",
                text=each.text if each.has_spans else None,
            ),
        )
    # Written out, so that whoever reads the files gives them their 0 too.
    for topic, code in (
        unmarked_empty_peers(campaign).filter(topic__in=pyramids).values_list("topic", "summarizer__code")
    ):
        yield pyramids[topic], unmarked(pyramids[topic], code)
