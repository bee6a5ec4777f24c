"""TREC's SGML, which is not XML: no root, bare `&` and `<`, tags in either case. Every pattern here is linear."""

import html
import re
import sys
from collections.abc import Iterable, Iterator
from html.entities import html5

from annotation.formats.errors import FormatError, Origin
from annotation.formats.limits import LONGEST_DOCUMENT, MIB
from annotation.text.words import normalize_whitespace

ATTRIBUTES = r"""(?:\s++[\w:.-]++\s*+=\s*+(?:"[^"<>]*+"|'[^'<>]*+'|[^\s<>]++))*+\s*+/?"""
TAG = re.compile(rf"<(?:/?[A-Za-z][\w:.-]*+{ATTRIBUTES}|!--[^<>]*+)>")
ENTITY = re.compile(r"&(?:#([0-9]{1,7})|#[xX]([0-9a-fA-F]{1,6})|([A-Za-z][A-Za-z0-9]{1,31}));")
CDATA_START, CDATA_END = "<![CDATA[", "]]>"
# AQUAINT's entities for the typesetter: quad left, upper rail, a control character and so on.
TYPESETTING = re.compile(r"&(?:Q[LCR]|[UL]R|HT|Cx[0-9a-fA-F]{2});")
LONGEST_TAG = 1_000


def blocks(name: str, pieces: Iterable[str], tag: str) -> Iterator[tuple[Origin, str, str]]:
    """The place, attributes and content of each `<tag>`, holding no more than one in memory."""
    pattern = re.compile(rf"<(/?){tag}(\s[^<>]{{0,{LONGEST_TAG}}}+)?>", re.IGNORECASE)
    held, line, has_block = "", 1, False
    for piece in pieces:
        text, counted, done, opening = held + piece, 0, 0, None
        for found in pattern.finditer(text):
            if opening and not found[1]:
                raise FormatError(Origin(name, line), f"<{tag}> is not closed before the next one starts")
            if opening:
                yield Origin(name, line), opening[2] or "", text[opening.end() : found.start()]
                opening, done, has_block = None, found.end(), True
                continue
            line, counted = line + text.count("\n", counted, found.start()), found.start()
            if found[1]:
                raise FormatError(Origin(name, line), f"</{tag}> has no <{tag}> before it")
            opening = found
        kept = opening.start() if opening else max(done, len(text) - 2 * LONGEST_TAG)
        line, held = line + text.count("\n", counted, kept), text[kept:]
        if len(held) > LONGEST_DOCUMENT:
            raise FormatError(Origin(name, line), f"<{tag}> is not closed within {LONGEST_DOCUMENT // MIB} MiB")
    if unclosed := pattern.search(held):
        raise FormatError(Origin(name, line + held.count("\n", 0, unclosed.start())), f"<{tag}> is never closed")
    if not has_block:
        raise FormatError(Origin(name, 1), f"no <{tag}> encloses the fields")


def field_pattern(*tags: str) -> re.Pattern[str]:
    return re.compile(rf"<(/?)({'|'.join(tags)})(?:\s[^<>]*+)?(?<!/)>", re.IGNORECASE | re.ASCII)


def closed_fields(block: str, pattern: re.Pattern[str], origin: Origin) -> dict[str, list[str]]:
    """The content of each field, by its tag in capitals. A field's tag inside another field is part of that one."""
    contents: dict[str, list[str]] = {}
    tag, start = "", 0
    for found in pattern.finditer(block):
        if not tag:
            if not found[1]:
                tag, start = found[2].upper(), found.end()
        elif found[1] and found[2].upper() == tag:
            contents.setdefault(tag, []).append(block[start : found.start()])
            tag = ""
    if tag:
        line = (origin.line or 1) + block.count("\n", 0, start)
        raise FormatError(Origin(origin.file, line), f"<{tag}> is never closed")
    return contents


def without_cdata(markup: str) -> str:
    """The same content, with what CDATA sections protect written as entities."""
    if CDATA_START not in markup:
        return markup
    before, *sections = markup.split(CDATA_START)
    parted = (section.partition(CDATA_END) for section in sections)
    return before + "".join(html.escape(inside, quote=False) + after for inside, _, after in parted)


def without_markup(content: str) -> str:
    if "<" in content:
        content = TAG.sub("", content)
    return TYPESETTING.sub(" ", content) if "&" in content else content


def unescape(text: str) -> str:
    """Unlike `html.unescape`, this needs the semicolon, so that `?a=1&copy=2` stays, and keeps control characters."""
    return ENTITY.sub(_character, text) if "&" in text else text


def _character(entity: re.Match[str]) -> str:
    if entity[3]:
        return html5.get(entity[3] + ";", entity[0])
    code = int(entity[1]) if entity[1] else int(entity[2], 16)
    if code == 0 or code > sys.maxunicode or 0xD800 <= code <= 0xDFFF:
        return "\N{REPLACEMENT CHARACTER}"
    return chr(code) if chr(code).isspace() or code < 128 else html.unescape(entity[0]) or chr(code)


def line_of(content: str) -> str:
    """A field's text on one line."""
    return unescape(normalize_whitespace(without_markup(content)))


def escape(text: str) -> str:
    """The inverse of stripping, then `unescape`."""
    return re.sub(r"\A\s|\s\Z|\r", _reference, html.escape(text, quote=False))


def escape_line(text: str) -> str:
    """The inverse of `line_of`."""
    return re.sub(r"[^\S ]|(?<= ) ", _reference, escape(text))


def _reference(character: re.Match[str]) -> str:
    return f"&#{ord(character[0])};"
