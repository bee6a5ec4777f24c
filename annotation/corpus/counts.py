"""How often each document holds a term. The index is slow to list a common term's documents, so those are tallied."""

import zlib
from collections import Counter
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from annotation.corpus.catalogue import Catalogue
from annotation.corpus.index import Phrase
from annotation.corpus.models import Document, Tally
from annotation.corpus.terms import REPEATS, Analyzer, repeat_term
from annotation.jobs.progress import Progress

Counts = NDArray[np.uint8]

# A term is tallied when this many documents hold it, and again when the corpus has grown by as many.
MANY_DOCUMENTS = 15_000
SAMPLED_DOCUMENTS = 900


# Typing on, paging and changing a filter all ask again for the same words.
@lru_cache(maxsize=64)
def term_counts(catalogue: Catalogue, term: str) -> Counts:
    counts = np.zeros(len(catalogue), dtype=np.uint8)
    tallied = read_tally(catalogue, term)
    counts[: len(tallied)] = tallied
    if len(tallied) < len(catalogue):
        entries: list[Phrase] = [(term,), *((repeat_term(term, repeats),) for repeats in REPEATS)]
        for count, places in zip((1, *REPEATS), catalogue.holding(entries, start=len(tallied)), strict=True):
            counts[places] = count
    return counts


@lru_cache(maxsize=16)
def phrase_counts(catalogue: Catalogue, phrase: Phrase) -> Counts:
    """The index does not count phrases, so a document is taken to hold one as often as the rarest of its long terms."""
    counts = np.zeros(len(catalogue), dtype=np.uint8)
    counts[catalogue.holding([phrase])[0]] = REPEATS[-1]
    for term in sorted(phrase, key=len)[-2:]:
        counts = np.minimum(counts, term_counts(catalogue, term))
    return counts


def counts_of(catalogue: Catalogue, phrase: Phrase) -> Counts:
    return term_counts(catalogue, phrase[0]) if len(phrase) == 1 else phrase_counts(catalogue, phrase)


def read_tally(catalogue: Catalogue, term: str) -> Counts:
    """Counts for the catalogue's first documents, if any are stored."""
    if len(catalogue) >= MANY_DOCUMENTS:
        tallies = Tally.objects.filter(campaign_id=catalogue.campaign_id, term=term, documents__lte=len(catalogue))
        for documents, last_id, packed in tallies.values_list("documents", "last_id", "counts"):
            if catalogue.ids[documents - 1] == last_id:
                return np.frombuffer(zlib.decompress(packed), dtype=np.uint8)
    return np.zeros(0, dtype=np.uint8)


def tally_common_terms(catalogue: Catalogue, progress: Progress) -> None:
    """Only makes searches faster: they give the same results whether or not this ran to its end."""
    if len(catalogue) < MANY_DOCUMENTS:
        return
    tallies = Tally.objects.filter(campaign_id=catalogue.campaign_id)
    recent = set(tallies.filter(documents__gt=len(catalogue) - MANY_DOCUMENTS).values_list("term", flat=True))
    terms = [term for term in common_terms(catalogue) if term not in recent]
    for done, term in enumerate(terms):
        progress("Preparing the search for common words", done, len(terms))
        packed = zlib.compress(term_counts(catalogue, term).tobytes(), level=1)
        tally = {"documents": len(catalogue), "last_id": int(catalogue.ids[-1]), "counts": packed}
        Tally.objects.update_or_create(campaign_id=catalogue.campaign_id, term=term, defaults=tally)


def common_terms(catalogue: Catalogue) -> list[str]:
    stride = len(catalogue) // SAMPLED_DOCUMENTS + 1
    texts = Document.objects.filter(pk__in=catalogue.ids[::stride].tolist()).values_list("text", flat=True)
    analyzer = Analyzer(catalogue.language)
    holders = Counter(term for text in texts.iterator(chunk_size=50) for term in set(analyzer.terms(text)))
    return [term for term, count in holders.most_common() if count * stride >= MANY_DOCUMENTS]
