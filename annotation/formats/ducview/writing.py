"""DUCView's files, valid against the DTD that each carries."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from annotation.formats.ducview.reading import NON_MATCHING
from annotation.formats.ducview.text import own_pattern
from annotation.formats.records import PeerMarksRecord, PyramidRecord, Span
from annotation.formats.xml_files import as_attribute, as_content, as_file
from annotation.text.words import normalize_whitespace

LABELLED = "label CDATA #REQUIRED comment CDATA #IMPLIED"
PYRAMID_DTD = f"""\
 <!ELEMENT pyramid (startDocumentRegEx?, text, scu*)>
 <!ELEMENT startDocumentRegEx (#PCDATA)>
 <!ELEMENT text (line*)>
 <!ELEMENT line (#PCDATA)>
 <!ELEMENT scu (contributor+)>
 <!ATTLIST scu uid CDATA #REQUIRED {LABELLED}>
 <!ELEMENT contributor (part+)>
 <!ATTLIST contributor {LABELLED}>
 <!ELEMENT part EMPTY>
 <!ATTLIST part label CDATA #REQUIRED start CDATA #REQUIRED end CDATA #REQUIRED>
"""
PEER_DTD = f"""\
 <!ELEMENT peerAnnotation (pyramid, annotation)>
 <!ELEMENT annotation (text, peerscu+)>
 <!ELEMENT peerscu (contributor*)>
 <!ATTLIST peerscu uid CDATA #REQUIRED {LABELLED}>
{PYRAMID_DTD}"""


def write_pyramid(record: PyramidRecord, file_names: Sequence[str]) -> str:
    """`file_names` head the references. The format has no place for an SCU without contributors."""
    return as_file("\n".join([f"<!DOCTYPE pyramid [\n{PYRAMID_DTD}]>", *_pyramid(record, file_names), ""]))


def write_peer_marks(record: PeerMarksRecord, file_names: Sequence[str]) -> str:
    if record.pyramid is None or record.text is None:
        raise ValueError("A .pan file needs the peer's text and its pyramid.")
    marks = defaultdict(list)
    for mark in record.marks:
        marks[NON_MATCHING if mark.scu is None else mark.scu].append(mark)
    labels = {scu.uid: f"({scu.weight}) {scu.label}" for scu in record.pyramid.scus if scu.contributors}
    lines = [f"<!DOCTYPE peerAnnotation [\n{PEER_DTD}]>", "<peerAnnotation>", *_pyramid(record.pyramid, file_names)]
    lines += ["<annotation>", *_text(record.text)]
    for uid, label in (labels | {NON_MATCHING: "All non-matching SCUs go here"}).items():
        lines.append(f' <peerscu uid="{uid}"{_labelled(label, "")}>')
        for mark in marks[uid]:
            lines += _contributor(record.text, 0, mark.parts, mark.comment)
        lines.append(" </peerscu>")
    return as_file("\n".join([*lines, "</annotation>", "</peerAnnotation>", ""]))


def _pyramid(record: PyramidRecord, file_names: Sequence[str]) -> Iterator[str]:
    names = [normalize_whitespace(name) for name in file_names]
    # Longer than any dashes in the texts, so that nothing in them can pass for a header.
    dashes = re.findall("-+", "\n".join([*names, *(reference.text for reference in record.references)]))
    rule = "-" * max([10, *(len(run) + 1 for run in dashes)])
    text, starts = "", []
    for name, reference in zip(names, record.references, strict=True):
        text += ("\n" if text else "") + f"{rule}\n{name}\n{rule}\n"
        starts.append(len(text))
        text += reference.text
    yield "<pyramid>"
    yield f"<startDocumentRegEx><![CDATA[{own_pattern(rule)}]]></startDocumentRegEx>"
    yield from _text(text)
    for scu in record.scus:
        if scu.contributors:
            yield f' <scu uid="{scu.uid}"{_labelled(scu.label, scu.comment)}>'
            for each in scu.contributors:
                yield from _contributor(text, starts[each.reference], each.parts, each.comment)
            yield " </scu>"
    yield "</pyramid>"


def _text(text: str) -> list[str]:
    return [" <text>", *(f"  <line>{as_content(line)}</line>" for line in text.split("\n")), " </text>"]


def _contributor(text: str, base: int, parts: Sequence[Span], comment: str) -> Iterator[str]:
    # The DTD wants a part, so a mark without a span gets an empty one.
    spans = [(base + start, base + end) for start, end in parts or [(0, 0)]]
    yield f"  <contributor{_labelled('...'.join(text[start:end] for start, end in spans), comment)}>"
    for start, end in spans:
        yield f'   <part label={as_attribute(text[start:end])} start="{start}" end="{end}"/>'
    yield "  </contributor>"


def _labelled(label: str, comment: str) -> str:
    return f" label={as_attribute(label)}" + (f" comment={as_attribute(comment)}" if comment else "")
