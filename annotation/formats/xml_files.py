"""XML, read without expanding or fetching entities, and written so that any text survives."""

import re
from collections.abc import Iterator
from itertools import chain
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers.expat import ErrorString
from xml.sax.saxutils import escape

from defusedxml.common import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser, ParseError

from annotation.formats import fields
from annotation.formats.errors import FormatError, Origin
from annotation.formats.limits import MOST_XML_ELEMENTS

# XML cannot hold these in any spelling. Each is written as a private-use character, so that offsets still hold,
# and an instruction at the top of the file says which.
FORBIDDEN = re.compile("[\x01-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
STAND_INS = re.compile(r"<\?duclab stand-ins((?: [0-9a-f]{4,5}=[0-9a-f]{1,4}){1,40})\?>")
DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'


class Node(Element):
    """An element that knows its place. Its tag and the names of its attributes are in lower case."""

    origin: Origin

    def nodes(self, tag: str | None = None) -> Iterator["Node"]:
        return (child for child in self if isinstance(child, Node) and tag in (None, child.tag))

    def child(self, tag: str) -> "Node":
        for node in self.nodes(tag):
            return node
        raise FormatError(self.origin, f"<{self.tag}> has no <{tag}>")

    def required(self, attribute: str) -> str:
        if attribute not in self.attrib:
            raise FormatError(self.origin, f"<{self.tag}> has no attribute {attribute}")
        return self.attrib[attribute]


def parse(name: str, text: str) -> Node:
    content = text.lstrip()
    lines_above = text.count("\n", 0, len(text) - len(content))
    nodes: list[Node] = []

    def make_node(tag: str, attributes: dict[str, str]) -> Node:
        node = Node(tag.rpartition("}")[2].lower(), {key.lower(): value for key, value in attributes.items()})
        node.origin = Origin(name, lines_above + expat.CurrentLineNumber)
        nodes.append(node)
        if len(nodes) > MOST_XML_ELEMENTS:
            raise FormatError(node.origin, f"the file has more than {MOST_XML_ELEMENTS:,} elements")
        return node

    parser = DefusedXMLParser(target=TreeBuilder(element_factory=make_node))
    expat = parser.parser
    expat.specified_attributes = True  # a DTD's defaults would be copied into every element
    try:
        parser.feed(content)
        parser.close()
    except DefusedXmlException:
        origin = Origin(name, lines_above + expat.CurrentLineNumber)
        raise FormatError(origin, "the file declares an entity; write its text out instead") from None
    except ParseError as error:
        cause = f"this is not well-formed XML ({ErrorString(error.code)}); in text, write & as &amp; and < as &lt;"
        raise FormatError(Origin(name, lines_above + expat.ErrorLineNumber), cause) from None
    if listed := STAND_INS.match(content, len(DECLARATION)):
        _restore(nodes, listed[1])
    return nodes[0]


def _restore(nodes: list[Node], listing: str) -> None:
    pairs = (pair.split("=") for pair in listing.split())
    table = {int(stand_in, 16): chr(int(original, 16)) for stand_in, original in pairs}
    fields.storable("".join(table.values()), nodes[0].origin)
    for node in nodes:
        node.text = node.text and node.text.translate(table)
        node.attrib = {key: value.translate(table) for key, value in node.attrib.items()}


def as_content(text: str) -> str:
    return escape(text, {"\r": "&#13;"})


def as_attribute(text: str) -> str:
    return '"' + escape(text, {'"': "&quot;", "\n": "&#10;", "\r": "&#13;", "\t": "&#9;"}) + '"'


def as_file(markup: str) -> str:
    """The markup under its declaration, with stand-ins for the characters that XML forbids."""
    if not (forbidden := sorted(set(FORBIDDEN.findall(markup)))):
        return DECLARATION + markup
    used = set(markup)
    free = (code for code in chain(range(0xE000, 0xF900), range(0xF0000, 0xFFFFE)) if chr(code) not in used)
    table = dict(zip(map(ord, forbidden), free, strict=False))
    listing = " ".join(f"{stand_in:x}={original:x}" for original, stand_in in table.items())
    return f"{DECLARATION}<?duclab stand-ins {listing}?>\n{markup.translate(table)}"
