"""An extract's sentences, each inside the paragraph that it came from."""

from typing import Any, NamedTuple

from annotation.corpus.models import Document
from annotation.text.words import normalize_whitespace
from summarizers.models import Extract

CONTEXT = 160  # characters on each side


class Origin(NamedTuple):
    document: Document
    paragraph: int
    before: str
    sentence: str
    after: str


def traced_lines(extract: Extract) -> list[tuple[str, list[Origin]]]:
    numbers = {source["document"] for line in extract.lines for source in line["sources"]}
    documents = {document.number: document for document in extract.topic.documents().filter(number__in=numbers)}
    return [
        (
            line["text"],
            [origin_of(documents[each["document"]], each) for each in line["sources"] if each["document"] in documents],
        )
        for line in extract.lines
    ]


def origin_of(document: Document, source: dict[str, Any]) -> Origin:
    paragraph = normalize_whitespace(" ".join(document.paragraphs[source["paragraph"] - 1 : source["paragraph"]]))
    before, _, after = paragraph.partition(source["sentence"])
    if len(before) > CONTEXT:
        before = f"… {before[-CONTEXT:].split(' ', 1)[-1]}"
    if len(after) > CONTEXT:
        after = f"{after[:CONTEXT].rsplit(' ', 1)[0]} …"
    return Origin(document, source["paragraph"], before, source["sentence"], after)
