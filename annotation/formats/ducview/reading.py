"""DUCView's pyramids (.pyr) and peer annotations (.pan), read as they are found."""

import re
from bisect import bisect_right
from collections import Counter
from dataclasses import dataclass, field

from annotation.formats import fields, xml_files
from annotation.formats.ducview.text import LabelFinder, Section, find_sections, is_own_pattern
from annotation.formats.errors import FormatError, Origin
from annotation.formats.limits import LARGEST_DUCVIEW_FILE, LARGEST_NUMBER, MOST_REFERENCES
from annotation.formats.names import DUC_TOPIC, SummaryName, is_letter, match_key
from annotation.formats.records import (
    ContributorRecord,
    MarkRecord,
    Notice,
    PeerMarksRecord,
    PyramidRecord,
    PyramidText,
    ScuRecord,
    Span,
)
from annotation.formats.xml_files import Node

NON_MATCHING = 0
TOPIC_AND_AUTHORS = re.compile(r"(D[0-9]+[A-Z]?(?:-[A-Z])?)[-_.][A-Z]{2,}", re.IGNORECASE | re.ASCII)


def read_pyramid(name: str, text: str) -> tuple[PyramidRecord, list[Notice]]:
    root = xml_files.parse(name, text)
    if root.tag != "pyramid":
        raise FormatError(root.origin, "this is not a DUCView pyramid, which starts with <pyramid>")
    notices: list[Notice] = []
    return _pyramid(root, _topic_in_name(_stem(name)), notices), notices


def read_peer_marks(name: str, text: str) -> tuple[PeerMarksRecord, list[Notice]]:
    """The summarizer is empty where the file's name does not give it."""
    root = xml_files.parse(name, text)
    if root.tag != "peerannotation":
        raise FormatError(root.origin, "this is not a DUCView peer annotation, which starts with <peerAnnotation>")
    origin, named = Origin(name), SummaryName.parse(_stem(name))
    notices: list[Notice] = []
    pyramid = _pyramid(root.child("pyramid"), named.topic.split(".", 1)[-1] if named else _stem(name), notices)
    annotator, topic = "", pyramid.topic
    if named and match_key(named.topic) != match_key(topic):
        annotator, _, topic = named.topic.rpartition(".")
        if match_key(topic) != match_key(pyramid.topic):
            cause = f"the file is named for the topic {fields.shown(topic)}, but holds the pyramid of {pyramid.topic}"
            raise FormatError(origin, cause)
    annotation = root.child("annotation")
    peer = _Parts(fields.summary(_text_of(annotation), origin), notices)
    record = PeerMarksRecord(
        origin=origin,
        topic=topic,
        summarizer=fields.summarizer(named.summarizer, origin) if named else "",
        annotator=annotator and fields.assessor(annotator, origin),
        text=peer.finder.text,
        marks=_marks(annotation, peer, {scu.uid for scu in pyramid.scus}),
        pyramid=pyramid,
    )
    if peer.finder.text.strip() and not record.marks:
        message = "the peer has text but no mark at all, so it scores 0; leave the file out if it is unfinished"
        notices.append(Notice(origin=origin, message=message))
    return record, notices


def _stem(name: str) -> str:
    return re.sub(r"(?i)(\.(pyr|pan|xml|txt))+$", "", name.rpartition("/")[2])


def _topic_in_name(stem: str) -> str:
    with_authors = TOPIC_AND_AUTHORS.fullmatch(stem)
    return with_authors[1] if with_authors else stem


def _text_of(node: Node) -> str:
    return "\n".join("".join(line.itertext()) for line in node.child("text").nodes("line"))


class _Parts:
    """Reads contributors' parts as spans of one text, and notes those that it cannot confirm."""

    def __init__(self, text: str, notices: list[Notice]) -> None:
        self.finder, self.notices, self.covered = LabelFinder(text), notices, 0

    def spans(self, contributor: Node) -> list[Span]:
        if not (spans := [self._span(part) for part in contributor.nodes("part")]):
            raise FormatError(contributor.origin, "<contributor> has no <part>")
        # Labels repeat the text that they cover, so no true file covers more than it holds.
        self.covered += sum(end - start for start, end in spans)
        if self.covered > LARGEST_DUCVIEW_FILE:
            raise FormatError(contributor.origin, f"the parts cover more than {LARGEST_DUCVIEW_FILE:,} characters")
        return spans

    def _span(self, part: Node) -> Span:
        start, end = (
            fields.integer(part.required(key).strip(), f"offset '{key}'", part.origin, -LARGEST_NUMBER)
            for key in ("start", "end")
        )
        label, length = part.get("label", ""), len(self.finder.text)
        if found := self.finder.locate(label, start, end):
            return found
        first = min(max(start, 0), length)
        last = min(max(end, first), length)
        if label.strip() or (first, last) != (start, end):
            outcome = "its offsets were kept" if first < last else "it counts, but marks no text"
            message = f"the part {fields.shown(label)} is not at {start}-{end}, nor clearly nearby; {outcome}"
            self.notices.append(Notice(origin=part.origin, message=message))
        return first, last


@dataclass(slots=True)
class _References:
    sections: list[Section]
    notices: list[Notice]
    starts: list[int] = field(init=False)

    def __post_init__(self) -> None:
        self.starts = [section.start for section in self.sections]

    def contributor(self, node: Node, spans: list[Span]) -> ContributorRecord:
        """A contributor belongs to the reference that holds most of it."""
        held: Counter[int] = Counter()
        for start, end in spans:
            for index in dict.fromkeys([self._index(start), self._index(max(start, end - 1))]):
                first, last = self._within(index, start, end)
                held[index] += max(0, last - first)
        (index, _), *others = held.most_common()
        parts = tuple(part for span in spans if (part := self._within(index, *span))[0] < part[1])
        if any(length for _, length in others):
            message = f"this contributor runs over several references; its parts in reference {index + 1} were kept"
            self.notices.append(Notice(origin=node.origin, message=message))
        elif not parts and any(start < end for start, end in spans):
            message = f"this contributor lies in a header; it counts for reference {index + 1}, but marks no text"
            self.notices.append(Notice(origin=node.origin, message=message))
        return ContributorRecord(reference=index, parts=parts, comment=node.get("comment", ""))

    def _index(self, offset: int) -> int:
        return max(0, bisect_right(self.starts, offset) - 1)

    def _within(self, index: int, start: int, end: int) -> Span:
        section = self.sections[index]
        return max(start, section.start) - section.start, min(end, section.end) - section.start


def _pyramid(node: Node, named_topic: str, notices: list[Notice]) -> PyramidRecord:
    text = _text_of(node)
    pattern = node.findtext("startdocumentregex", "")
    parts = _Parts(text, notices)
    spans = {each: parts.spans(each) for scu in node.nodes("scu") for each in scu.nodes("contributor")}
    preamble_end, sections = _reference_sections(node, text, pattern, spans)
    references = _References(sections, notices)
    for each in [each for each, found in spans.items() if all(start < end <= preamble_end for start, end in found)]:
        message = "this contributor lies before the first header, in no reference; it was left out"
        notices.append(Notice(origin=each.origin, message=message))
        del spans[each]
    scus: dict[int, ScuRecord] = {}
    for scu in node.nodes("scu"):
        found = (references.contributor(each, spans[each]) for each in scu.nodes("contributor") if each in spans)
        # Their order means nothing, so it must not reach the scores' signature.
        contributors = tuple(sorted(found, key=lambda each: (each.reference, each.parts, each.comment)))
        record = _scu(scu, contributors, is_own_pattern(pattern), notices)
        if scus.setdefault(record.uid, record) is not record:
            raise FormatError(scu.origin, f"an earlier SCU has the uid {record.uid} too")
    names = [SummaryName.parse(_stem(section.name)) for section in references.sections]
    origin = Origin(node.origin.file)
    return PyramidRecord(
        origin=origin,
        topic=fields.topic(_topic(names, named_topic), origin),
        scus=tuple(scus.values()),
        references=tuple(
            PyramidText(summarizer=author, text=fields.summary(text[section.start : section.end], origin))
            for section, author in zip(references.sections, _authors(references.sections, names, origin), strict=True)
        ),
    )


def _reference_sections(
    node: Node, text: str, pattern: str, spans: dict[Node, list[Span]]
) -> tuple[int, list[Section]]:
    """Where the text that precedes all references ends, and the references."""
    marked = sorted(start for each in spans.values() for start, end in each if start < end)
    before, *sections = find_sections(text, pattern, marked)
    if not sections and any(len(scu) > 1 for scu in node.nodes("scu")):
        cause = "the references cannot be told apart; put a line of --- above each, or correct startDocumentRegEx"
        raise FormatError(node.origin, cause)
    if not is_own_pattern(pattern):
        sections = [section for section in sections if section.name or section.start < section.end]
    preamble_end = before.end
    if not sections or (marked and marked[0] < before.end and _could_be_reference(before, sections, text)):
        preamble_end, sections = 0, [before, *sections]
    if len(sections) > MOST_REFERENCES:
        raise FormatError(node.origin, f"the pyramid has more than {MOST_REFERENCES:,} references")
    return preamble_end, sections


def _could_be_reference(before: Section, sections: list[Section], text: str) -> bool:
    """Plain rules may stand only between references. Above named ones, it takes more text than a count or a title."""
    if all(section.name for section in sections):
        return 2 * (before.end - before.start) >= min(section.end - section.start for section in sections)
    return any(map(str.isalpha, text[before.start : before.end]))


def _scu(node: Node, contributors: tuple[ContributorRecord, ...], is_own: bool, notices: list[Notice]) -> ScuRecord:
    uid = fields.integer(node.required("uid").strip(), "uid", node.origin)
    weight = len({contributor.reference for contributor in contributors})
    label = node.required("label")
    if not is_own:
        label = label.replace("&quot;", '"')
        if weight < len(contributors):
            message = (
                f"SCU {uid} has {len(contributors)} contributors, but a reference counts once: its weight is {weight}"
            )
            notices.append(Notice(origin=node.origin, message=message))
    return ScuRecord(uid=uid, label=label, weight=weight, comment=node.get("comment", ""), contributors=contributors)


def _topic(names: list[SummaryName | None], named_topic: str) -> str:
    """What the headers agree on, since files get renamed; else what the file's name says."""
    topics = {match_key(name.topic): name.topic for name in names if name}
    if len(topics) != 1:
        return named_topic
    (topic,) = topics.values()
    # TAC's update sets share their number: only the file's name may say which this is.
    is_subset = DUC_TOPIC.fullmatch(named_topic) and match_key(named_topic)[:-2] == match_key(topic)
    return named_topic if is_subset and "-" in named_topic else topic


def _authors(sections: list[Section], names: list[SummaryName | None], origin: Origin) -> list[str]:
    authors = [
        fields.summarizer(name.summarizer, origin) if name else section.name if is_letter(section.name) else ""
        for section, name in zip(sections, names, strict=True)
    ]
    if repeated := [author for author, count in Counter(authors).items() if author and count > 1]:
        raise FormatError(origin, f"two references of the pyramid are headed as written by {repeated[0]}")
    return authors


def _marks(annotation: Node, peer: _Parts, uids: set[int]) -> tuple[MarkRecord, ...]:
    marks = []
    for node in annotation.nodes("peerscu"):
        uid = fields.integer(node.required("uid").strip(), "uid", node.origin)
        for contributor in node.nodes("contributor"):
            if uid not in uids and uid != NON_MATCHING:
                raise FormatError(node.origin, f"the peer is marked with SCU {uid}, which its pyramid does not have")
            parts = tuple((start, end) for start, end in peer.spans(contributor) if start < end)
            comment = contributor.get("comment") or node.get("comment", "")
            marks.append(MarkRecord(scu=uid if uid in uids else None, parts=parts, comment=comment))
    return tuple(marks)
