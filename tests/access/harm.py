"""Finds planted text that has become more than text."""

import csv
import io
import re
from html.parser import HTMLParser
from xml.etree import ElementTree

POLICY = {"default-src": {"'self'"}, "base-uri": {"'none'"}, "form-action": {"'self'"}, "frame-ancestors": {"'none'"}}
# A picture may style itself, as it can neither run nor fetch anything.
PICTURE_POLICY = {"default-src": {"'none'"}, "style-src": {"'unsafe-inline'"}, "img-src": {"data:"}}
SUSPECT = re.compile(r"<zqtag|[\"'] zqattribute|=\W?javascript:")
SAFE_PATH = re.compile(r"(/[\w\[][\w\[\].%=-]*|/_rels/\.rels)+", re.ASCII)
NUMBER = re.compile(r"[-+]?[0-9.]+(e[-+]?[0-9]+)?")


def faults_in(answer):
    for response in answer.responses:
        if response.status_code >= 500:
            yield f"a crash on {response.exc_info and repr(response.exc_info[1])}"
        yield from harm_in_headers(response)
    for file in answer.files:
        yield from harm_in_file(*file)


def harm_in_headers(response):
    directives = map(str.split, response.get("Content-Security-Policy", "none").split(";"))
    policy = {name: set(sources) for name, *sources in directives}
    is_download = response.get("Content-Disposition", "").startswith("attachment")
    if policy != POLICY and not (is_download and policy == PICTURE_POLICY):
        yield f"the policy {policy}"
    if response.get("X-Content-Type-Options") != "nosniff":
        yield "a type that browsers may guess"
    yield from (f"the header {name}" for name, value in response.items() if not value.isprintable())
    if re.search(r"[/\\]|%[01][0-9A-F]|%5C", response.get("Content-Disposition", "")):
        yield f"the file name in {response['Content-Disposition']}"


def harm_in_file(name, content_type, content):
    if name and not SAFE_PATH.fullmatch(name):
        yield f"the path {name!r}"
    kind = name.rpartition(".")[2] if name else re.split("[/;+]", content_type + "/")[1]
    if check := CHECKS.get(kind):
        yield from (f"{each} in {name or 'the body'}" for each in check(content.decode()))


def in_html(text):
    found = []

    def note(tag, attributes):
        for name, value in [(tag, ""), *attributes]:
            if name.startswith("zq") or (name in ("href", "src", "action") and value.startswith("javascript:")):
                found.append(f"markup at <{tag} {name}>")

    if SUSPECT.search(text):
        parser = HTMLParser()
        parser.handle_starttag = note
        parser.feed(text)
    return found


def in_xml(text):
    try:
        elements = list(ElementTree.fromstring(text).iter())
    except ElementTree.ParseError as error:
        return [str(error)]
    names = {name.rpartition("}")[2] for element in elements for name in (element.tag, *element.attrib)}
    return names & {"zqtag", "zqattribute", "f"}  # the last is a workbook's formula


def in_csv(text):
    cells = (cell.strip() for row in csv.reader(io.StringIO(text, newline="")) for cell in row)
    return [f"the formula {cell!r}" for cell in cells if cell[:1] in tuple("=+-@") and not NUMBER.fullmatch(cell)]


CHECKS = {
    "html": in_html,
    "csv": in_csv,
    "sgml": lambda text: re.findall("<zqtag", text),
    "tex": lambda text: re.findall(r"\\zq|\{\{x|\x1b", text),
    **dict.fromkeys(["xml", "svg", "pyr", "pan", "in"], in_xml),
}
