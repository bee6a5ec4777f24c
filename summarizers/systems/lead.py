"""NIST's baseline: the opening sentences of the newest document, up to the word limit."""

import datetime

from summarizers.systems.interface import Cluster, Line, Setup, System, extracted
from summarizers.systems.preparation.sentences import story_of


def lead(cluster: Cluster, setup: Setup) -> list[Line]:
    # The sort is stable, so an undated cluster gives its first document.
    newest_first = sorted(cluster.documents, key=lambda document: document.date or datetime.date.min, reverse=True)
    for document in newest_first:
        if sentences := story_of(document, cluster.language):
            return extracted(sentences)
    return extracted(cluster.sentences)


LEAD = System(lead, "NIST’s baseline: the opening of the newest document.")
