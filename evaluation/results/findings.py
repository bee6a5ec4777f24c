"""The SCUs found and missed, arranged for the pages."""

from collections import Counter
from typing import Any

from annotation.formats.names import code_order
from annotation.formats.records import ScuRecord
from annotation.pyramids.passages import parts_by_text, wordings
from annotation.summaries.models import Summarizer
from evaluation.measures.pyramid import average_scu_count, ideal_weight
from evaluation.pyramids.peers import Reading, ScoredSummary
from evaluation.results.details import TopicDetails


def grid_of(details: TopicDetails, summarizers: list[Summarizer]) -> dict[str, Any]:
    """The pyramid's references first, then the peers from the best."""
    marked = {pk: summary.pyramid for pk, summary in details.summaries.items() if summary.pyramid}
    columns = [(each, marked[each.pk]) for each in summarizers if each.pk in marked]
    columns.sort(
        key=lambda pair: (not pair[1].is_in_pyramid, -pair[1].scores.get("modified", 0), code_order(pair[0].code))
    )
    tallies = [
        (Counter(uid for each in summary.readings for uid in found_by(each)), len(summary.readings))
        for _, summary in columns
    ]
    rows = [(scu, "".join(sign(tally[scu.uid], readings) for tally, readings in tallies)) for scu in details.scus]
    return {"columns": columns, "rows": rows}


def found_by(reading: Reading) -> set[int | None]:
    return {mark.scu for mark in reading.marks}


def sign(finders: int, annotators: int) -> str:
    return "●" if finders == annotators else "◐" if finders else "·"


def findings_of(details: TopicDetails, summary: ScoredSummary) -> dict[str, Any]:
    rows = [scu_row(scu, summary.readings) for scu in [*details.scus, None]]
    weights = [scu.weight for scu in details.scus]
    average = average_scu_count(weights, details.pyramid_references)
    return {
        "matched": [row for row in rows if row["is_found"]],
        "missed": [row for row in rows[:-1] if not row["is_found"]],
        "weights_found": [
            sum(scu.weight for scu in details.scus if scu.uid in found) for found in map(found_by, summary.readings)
        ],
        "average": average,
        "ideal": ideal_weight(weights, average),
    }


def scu_row(scu: ScuRecord | None, readings: list[Reading]) -> dict[str, Any]:
    """For None, the row of the non-matching units."""
    sides = [[mark for mark in each.marks if mark.scu == (scu.uid if scu else None)] for each in readings]
    paired = list(zip(sides, readings, strict=True))
    return {
        "scu": scu,
        "is_found": any(sides),
        "parts": parts_by_text(sides),
        "missed_by": [reading.annotator or "one annotator" for side, reading in paired if not side],
        "wordings": dict.fromkeys(wording for side, reading in paired for wording in wordings(side, reading.text)),
    }
