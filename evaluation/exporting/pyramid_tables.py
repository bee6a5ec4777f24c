"""NIST's tables of pyramid scores: those of DUC 2005, DUC 2007 and TAC 2008. Each has one row for a summary."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from statistics import fmean

from annotation.formats.names import topic_key
from annotation.formats.nist_tables import QUALITY_KEYS
from annotation.formats.records import PeerMarksRecord
from annotation.pyramids.content import FrozenPyramid
from evaluation.exporting import Results

MISSING = "NA"
PEER_LAYOUTS = {
    "processed_pans.txt": ("number", "summarizer", "original", "modified", "scus", "repeats"),
    "modified_scores.txt": ("topic", "summarizer", "modified", "scus", "repeats", *QUALITY_KEYS, "content"),
    "manual.peer": (
        "topic",
        "summarizer",
        "modified",
        "scus",
        "repeats",
        "annotator",
        "jackknifed",
        "quality",
        "overall",
    ),
}
MODEL_LAYOUT = ("topic", "summarizer", "scus", "annotator", "jackknifed", "quality", "overall")

Cells = dict[str, str]


def pyramid_tables(
    results: Results, pyramids: Iterable[FrozenPyramid], peers: Iterable[PeerMarksRecord]
) -> dict[str, str]:
    annotations = defaultdict(list)
    for peer in peers:
        annotations[peer.topic, peer.summarizer].append(peer)
    expressed = {summary: count for pyramid in pyramids for summary, count in scus_of_references(pyramid).items()}
    peer_rows, model_rows = [], []
    for summary, scores in results.summaries.items():
        if "pyramid-modified" in scores:
            peer_rows.append(score_cells(*summary, scores) | annotation_cells(annotations[summary]))
        if "pyramid-jackknifed" in scores and summary in expressed:
            model_rows.append(score_cells(*summary, scores) | {"scus": str(expressed[summary])})
    tables = {name: table(layout, peer_rows) for name, layout in PEER_LAYOUTS.items()}
    tables["manual.model"] = table(MODEL_LAYOUT, model_rows)
    return {name: content for name, content in tables.items() if content}


def table(layout: Sequence[str], rows: Iterable[Cells]) -> str:
    return "".join("\t".join(row.get(column) or MISSING for column in layout) + "\n" for row in rows)


def scus_of_references(pyramid: FrozenPyramid) -> dict[tuple[str, str], int]:
    record = pyramid.record
    places = [{contributor.reference for contributor in scu.contributors} for scu in record.scus]
    return {
        (record.topic, reference.summarizer): sum(place in found for found in places)
        for place, reference in enumerate(record.references)
        if pyramid.references[place].summary.withdrawn_at is None
    }


def score_cells(identifier: str, code: str, scores: Mapping[str, float]) -> Cells:
    key = topic_key(identifier)
    cells = {"topic": key, "number": re.sub(r"^D(?=[0-9]+(-[A-Z])?$)", "", key), "summarizer": code}
    for kind in ("modified", "original", "jackknifed"):
        if (score := scores.get(f"pyramid-{kind}")) is not None:
            cells[kind] = f"{score:.4f}"
    grades = {key: scores[key] for key in (*QUALITY_KEYS, "content", "overall", "quality") if key in scores}
    if all(key in grades for key in QUALITY_KEYS):  # TAC asked one question in the place of DUC's five
        grades.setdefault("quality", fmean(grades[key] for key in QUALITY_KEYS))
    return cells | {key: plain(grade) for key, grade in grades.items()}


def annotation_cells(annotations: Sequence[PeerMarksRecord]) -> Cells:
    """Means over the annotations, like the scores. Readers part the columns at any whitespace."""
    matches = [[mark.scu for mark in each.marks if mark.scu is not None] for each in annotations]
    return {
        "scus": plain(fmean(len(set(found)) for found in matches)),
        "repeats": plain(fmean(len(found) - len(set(found)) for found in matches)),
        "annotator": ",".join(sorted(re.sub(r"\s", "_", each.annotator) for each in annotations if each.annotator)),
    }


def plain(number: float) -> str:
    return f"{number:.4f}".rstrip("0").removesuffix(".")
