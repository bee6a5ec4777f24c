"""What a board's items amount to, and the items that stand for a file's records."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from annotation.formats.records import ContributorRecord, MarkRecord, PyramidRecord, PyramidText, ScuRecord, Span
from annotation.pyramids.coverage import covers
from annotation.pyramids.models import Item, Items, PeerAnnotation, Pyramid


@dataclass
class Scu:
    id: str
    label: str
    stated_weight: int | None  # in a pyramid without spans
    contributors: list[Item] = field(default_factory=list)
    comments: list[Item] = field(default_factory=list)

    @property
    def weight(self) -> int:
        return len({contributor["reference"] for contributor in self.contributors}) or self.stated_weight or 0


def of_kind(items: Items, kind: str) -> Items:
    return {item_id: item for item_id, item in items.items() if item["kind"] == kind}


def heirs(items: Items) -> dict[str, str]:
    """For each SCU, the one that it has ended up in after any merges. SCUs merged in a circle are left out."""
    scus = of_kind(items, "scu")
    found = {scu_id: scu_id for scu_id, scu in scus.items() if "into" not in scu}
    merged: dict[str, list[str]] = {}
    for scu_id, scu in scus.items():
        if "into" in scu:
            merged.setdefault(scu["into"], []).append(scu_id)
    waiting = list(found)
    while waiting:
        target = waiting.pop()
        found |= dict.fromkeys(merged.get(target, []), found[target])
        waiting += merged.get(target, [])
    return found


def scus_of(pyramid: Pyramid) -> list[Scu]:
    """The SCUs that stand, heaviest first and then in the order of the text."""
    items, heir = pyramid.items, heirs(pyramid.items)
    places = {reference.place for reference in pyramid.used_references}
    scus = {each: Scu(each, items[each]["label"], items[each].get("weight")) for each in set(heir.values())}
    for contributor in sorted(of_kind(items, "contributor").values(), key=position):
        if contributor["reference"] in places:
            scus[heir[contributor["scu"]]].contributors.append(contributor)
    for comment in sorted(of_kind(items, "comment").values(), key=lambda comment: (comment["at"], comment["text"])):
        if comment["scu"] is not None:
            scus[heir[comment["scu"]]].comments.append(comment)
    standing = [scu for scu in scus.values() if scu.contributors or scu.stated_weight is not None]
    return sorted(standing, key=lambda scu: (-scu.weight, list(map(position, scu.contributors[:1])), scu.id))


def position(passage: Item) -> tuple[Any, ...]:
    return passage.get("reference", 0), passage["parts"], passage.get("comment", "")


def open_comment_count(pyramid: Pyramid) -> int:
    general = [comment for comment in of_kind(pyramid.items, "comment").values() if comment["scu"] is None]
    comments = general + [comment for scu in scus_of(pyramid) for comment in scu.comments]
    return sum(not comment["settled"] for comment in comments)


def spans(passage: Item) -> tuple[Span, ...]:
    return tuple((start, end) for start, end in passage["parts"])


class FrozenPyramid:
    """A frozen pyramid as records, and the way from a peer's marks to its SCU numbers."""

    def __init__(self, pyramid: Pyramid) -> None:
        self.row = pyramid
        self.references = pyramid.used_references
        index_of = {reference.place: index for index, reference in enumerate(self.references)}
        scus = scus_of(pyramid)
        records = (scu_record(scu, pyramid.numbers[scu.id], index_of) for scu in scus)
        self.record = PyramidRecord(
            topic=pyramid.topic.identifier,
            scus=tuple(sorted(records, key=lambda scu: scu.uid)),
            references=tuple(PyramidText(summarizer=r.summary.summarizer.code, text=r.text) for r in self.references),
        )
        standing = {scu.id for scu in scus}
        self.number_of = {
            each: pyramid.numbers[heir] for each, heir in heirs(pyramid.items).items() if heir in standing
        }

    def marks_of(self, annotation: PeerAnnotation) -> tuple[MarkRecord, ...]:
        """Marks follow a merged SCU. Those of a deleted one turn non-matching, where such units were marked."""
        items = sorted(of_kind(annotation.items, "mark").values(), key=position)
        marks = [
            MarkRecord(scu=self.number_of.get(item["scu"]), parts=spans(item), comment=item.get("comment", ""))
            for item in items
        ]
        if not annotation.has_spans:
            return tuple(MarkRecord(scu=uid) for uid in sorted({mark.scu for mark in marks if mark.scu is not None}))
        matched = [mark for mark in marks if mark.scu is not None]
        if len(matched) == len(marks) or any(item["scu"] is None for item in items):
            return in_file_order(marks)
        return in_file_order(marks if self.are_all_units(marks, annotation.text) else matched)

    def are_all_units(self, marks: Iterable[MarkRecord], text: str) -> bool:
        """Whether a peer has no non-matching unit because its marks left no room for one."""
        return self.row.topic.campaign.marks_non_matching and covers(marks, text)


def in_file_order(marks: Iterable[MarkRecord]) -> tuple[MarkRecord, ...]:
    return tuple(sorted(marks, key=lambda mark: (mark.scu is None, mark.scu or 0, mark.parts, mark.comment)))


def scu_record(scu: Scu, number: int, index_of: dict[int, int]) -> ScuRecord:
    contributors = tuple(
        ContributorRecord(reference=index_of[each["reference"]], parts=spans(each), comment=each.get("comment", ""))
        for each in scu.contributors
    )
    comment = " / ".join(each["text"] for each in scu.comments)
    return ScuRecord(uid=number, label=scu.label, weight=scu.weight, comment=comment, contributors=contributors)


def passage_fields(passage: ContributorRecord | MarkRecord) -> Item:
    return {
        "parts": [list(part) for part in passage.parts],
        **({"comment": passage.comment} if passage.comment else {}),
    }


def pyramid_items(record: PyramidRecord) -> Items:
    items: Items = {}
    for scu in record.scus:
        scu_id = str(scu.uid)
        items[scu_id] = {"kind": "scu", "label": scu.label, **({} if record.references else {"weight": scu.weight})}
        for index, each in enumerate(scu.contributors):
            contributor = {"kind": "contributor", "scu": scu_id, "reference": each.reference}
            items[f"{scu_id}-{index}"] = contributor | passage_fields(each)
        if scu.comment:
            comment = {"kind": "comment", "scu": scu_id, "text": scu.comment, "author": "", "at": 0, "settled": True}
            items[f"{scu_id}-comment"] = comment
    return items


def finished_items(marks: Sequence[MarkRecord], pyramid: Pyramid) -> Items:
    id_of = {number: scu_id for scu_id, number in pyramid.numbers.items()}
    items = {
        str(index): {"kind": "mark", "scu": id_of.get(mark.scu), **passage_fields(mark)}
        for index, mark in enumerate(marks)
    }
    return items | {"finish": {"kind": "finish", "upTo": pyramid.last_number}}
