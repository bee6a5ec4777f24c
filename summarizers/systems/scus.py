"""A pyramid as the learned systems take it."""

from collections import defaultdict
from collections.abc import Iterable

from annotation.formats.records import PeerMarksRecord, PyramidRecord, Span
from summarizers.systems.cluster import Scu


def scus_of(pyramid: PyramidRecord, peers: Iterable[PeerMarksRecord]) -> list[Scu]:
    phrasings: dict[int | None, list[str]] = defaultdict(list)
    for scu in pyramid.scus:
        phrasings[scu.uid] += [
            words_at(pyramid.references[each.reference].text, each.parts) for each in scu.contributors
        ]
    for peer in peers:
        for mark in peer.marks:
            phrasings[mark.scu].append(words_at(peer.text or "", mark.parts))
    return [Scu(scu.weight, scu.label, list(dict.fromkeys(filter(None, phrasings[scu.uid])))) for scu in pyramid.scus]


def words_at(text: str, parts: Iterable[Span]) -> str:
    return " ".join(word for start, end in parts for word in text[start:end].split())
