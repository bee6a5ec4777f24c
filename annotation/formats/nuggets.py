"""Pyramids as the nuggets of TREC's RAG track."""

import json
from collections.abc import Iterable, Mapping

from annotation.formats.records import PyramidRecord


def write_nuggets(pyramids: Iterable[PyramidRecord], queries: Mapping[str, str]) -> str:
    """One line for each pyramid. `queries` gives the question of each topic, by the pyramid's own spelling."""
    return "".join(json.dumps(_topic(pyramid, queries.get(pyramid.topic, ""))) + "\n" for pyramid in pyramids)


def _topic(pyramid: PyramidRecord, query: str) -> dict[str, object]:
    # A pyramid without spans does not list its references, but has at least as many as its top weight.
    references = len(pyramid.references) or max((scu.weight for scu in pyramid.scus), default=0)
    nuggets = [
        {"text": scu.label, "importance": "vital" if 2 * scu.weight >= references else "okay"} for scu in pyramid.scus
    ]
    return {"qid": pyramid.topic, "query": query, "nuggets": nuggets}
