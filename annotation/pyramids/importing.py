"""Stores pyramids and peer annotations that were read from files. The same again adds nothing."""

from collections.abc import Sequence
from dataclasses import replace

from django.db import transaction

from annotation.campaigns.models import Member
from annotation.formats.errors import FormatError
from annotation.formats.records import MarkRecord, PeerMarksRecord, PyramidRecord
from annotation.history.actions import record as note_change
from annotation.pyramids.content import FrozenPyramid, finished_items, in_file_order, pyramid_items
from annotation.pyramids.lapsing import check_adjudications
from annotation.pyramids.models import PeerAnnotation, Pyramid, PyramidReference
from annotation.pyramids.queries import with_references
from annotation.summaries.actions import note_marked
from annotation.summaries.models import Summary
from annotation.topics.models import Topic


@transaction.atomic
def store_pyramid(topic: Topic, record: PyramidRecord, references: Sequence[Summary]) -> bool:
    """Stores it frozen, and says whether it is new. `references` are the summaries behind `record.references`."""
    pyramid, _ = Pyramid.objects.select_for_update().get_or_create(topic=topic)
    if pyramid.items:
        difference = pyramid_difference(pyramid, record) or span_difference(pyramid, record)
        if difference:
            raise FormatError(record.origin, f"topic {topic.identifier} already has another pyramid: {difference}")
        return False
    pyramid.set_items(pyramid_items(record))
    pyramid.numbers = {str(scu.uid): scu.uid for scu in record.scus}
    pyramid.stage, pyramid.is_imported, pyramid.has_spans = Pyramid.Stage.FROZEN, True, bool(record.references)
    pyramid.scu_count, pyramid.version = len(record.scus), pyramid.digest
    pyramid.save()
    pyramid.references.all().delete()
    PyramidReference.objects.bulk_create(
        PyramidReference(pyramid=pyramid, summary=summary, place=place, text=copy.text)
        for place, (summary, copy) in enumerate(zip(references, record.references, strict=True))
    )
    note_marked(references)
    note_change(pyramid, None, "import", file=record.origin.file)
    return True


def pyramid_difference(pyramid: Pyramid, record: PyramidRecord) -> str:
    if not pyramid.is_frozen:
        return "the stored one is still being built"
    return scu_difference(FrozenPyramid(pyramid).record, record)


def scu_difference(stored: PyramidRecord, given: PyramidRecord) -> str:
    ours, theirs = ({scu.uid: scu for scu in each.scus if scu.weight} for each in (stored, given))
    for uid in sorted(ours.keys() | theirs.keys()):
        if uid not in ours or uid not in theirs:
            return f"SCU {uid} is only in {'the stored one' if uid in ours else 'this file'}"
        if ours[uid].weight != theirs[uid].weight:
            return f"SCU {uid} has weight {theirs[uid].weight} here and {ours[uid].weight} in the stored one"
        if ours[uid].label != theirs[uid].label and ours[uid].label.split() != theirs[uid].label.split():
            return f"SCU {uid} is “{theirs[uid].label}” here and “{ours[uid].label}” in the stored one"
    return ""


def span_difference(pyramid: Pyramid, record: PyramidRecord) -> str:
    def passages(source: PyramidRecord) -> set[tuple[int, str]]:
        return {
            (scu.uid, " ".join(source.references[each.reference].text[start:end] for start, end in each.parts))
            for scu in source.scus
            for each in scu.contributors
        }

    differing = passages(FrozenPyramid(pyramid).record) ^ passages(record) if record.references else set()
    return f"SCU {min(differing)[0]} has other contributors in the stored one" if differing else ""


@transaction.atomic
def store_peer_marks(rows: Sequence[tuple[PeerMarksRecord, Summary, Member | None]]) -> int:
    """Stores each record as a finished annotation of its summary by its annotator, and counts the new ones."""
    topics = {summary.topic_id for _, summary, _ in rows}
    frozen = with_references(Pyramid.objects.filter(topic__in=topics, stage=Pyramid.Stage.FROZEN))
    pyramids = {pyramid.topic_id: FrozenPyramid(pyramid) for pyramid in frozen}
    known: dict[int, dict[int | None, PeerAnnotation]] = {}
    for each in PeerAnnotation.objects.filter(pyramid__topic__in=topics):
        known.setdefault(each.summary_id, {})[each.annotator_id] = each

    added = []
    for record, summary, annotator in rows:
        pyramid = pyramid_for(record, pyramids.get(summary.topic_id))
        annotation = PeerAnnotation(pyramid=pyramid.row, summary=summary, annotator=annotator)
        annotation.has_spans = record.text is not None and pyramid.row.has_spans
        annotation.text = summary.text if record.text is None else record.text
        annotation.set_items(finished_items(in_file_order(record.marks), pyramid.row))
        others = known.setdefault(summary.pk, {})
        if is_new(annotation, others, pyramid, record):
            others[annotation.annotator_id] = annotation
            added.append(annotation)
    PeerAnnotation.objects.bulk_create(added, batch_size=500)
    note_marked(annotation.summary for annotation in added)
    check_adjudications({each.summary_id for each in added if len(known[each.summary_id]) > 1})
    return len(added)


def pyramid_for(record: PeerMarksRecord, pyramid: FrozenPyramid | None) -> FrozenPyramid:
    if pyramid is None:
        raise FormatError(record.origin, f"topic {record.topic} has no frozen pyramid: import or freeze it first")
    if record.pyramid and (difference := scu_difference(pyramid.record, record.pyramid)):
        raise FormatError(record.origin, f"its pyramid is not that of topic {record.topic}: {difference}")
    if unknown := {mark.scu for mark in record.marks if mark.scu is not None} - set(pyramid.row.numbers.values()):
        raise FormatError(record.origin, f"the pyramid of topic {record.topic} has no SCU {min(unknown)}")
    return pyramid


def is_new(
    annotation: PeerAnnotation,
    others: dict[int | None, PeerAnnotation],
    pyramid: FrozenPyramid,
    record: PeerMarksRecord,
) -> bool:
    def marks(of: PeerAnnotation) -> set[MarkRecord]:
        found = pyramid.marks_of(of)
        if annotation.has_spans:
            return {replace(mark, comment="") for mark in found}
        return {MarkRecord(scu=mark.scu) for mark in found if mark.scu is not None}

    earlier = others.get(annotation.annotator_id)
    if earlier and marks(earlier) != marks(annotation):
        by = f"by {annotation.annotator}" if annotation.annotator else "with no annotator named"
        raise FormatError(
            record.origin, f"peer {record.summarizer} of topic {record.topic} already has other marks {by}"
        )
    # A file that names nobody, or an exported adjudication, may be a copy of what is stored under a name.
    copies = (other for other in others.values() if annotation.annotator is None or other.is_adjudication)
    return not earlier and not any(marks(other) == marks(annotation) for other in copies)
